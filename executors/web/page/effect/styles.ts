// Tells whether the action changed how something looks, where the tree says the same as before.

import { alphaOf } from "../dom/colour.js";
import { closest, focusedElement, isShape, isWithin, isWords } from "../dom/flat-tree.js";
import { matches } from "../dom/unshadowed.js";
import type { Scan } from "../tree/entry.js";
import type { Attribution } from "./attribution.js";

interface ElementStyle {
  /** Empty for an element that puts no ink on the page. */
  ink: string;
  place: string;
}

const PICTURES = /^(img|video|canvas|iframe|input|select|textarea|progress|meter)$/;
const SHAPE_ATTRIBUTES = ["d", "points", "href", "xlink:href"];
/** Hover and focus transitions no longer than this are run to their end at once. */
const STYLING_MS = 1000;

export function inkOf(element: Element): string {
  const style = getComputedStyle(element);
  if (isShape(element) || element instanceof SVGUseElement) {
    const shape = SHAPE_ATTRIBUTES.map((name) => element.getAttribute(name)?.slice(0, 300));
    return [style.fill, style.stroke, style.opacity, style.transform, ...shape].join();
  }
  const { backgroundColor, backgroundImage, borderWidth, boxShadow, opacity, filter, transform } = style;
  const ink: unknown[] = [];
  if (alphaOf(backgroundColor) > 0) ink.push(backgroundColor);
  if (backgroundImage !== "none") ink.push(backgroundImage.slice(-300), style.backgroundPosition);
  if (borderWidth !== "0px") ink.push(borderWidth, style.borderColor, style.borderRadius);
  if (boxShadow !== "none") ink.push(boxShadow);
  if (opacity !== "1" || filter !== "none" || transform !== "none") ink.push(opacity, filter, transform);
  if (element instanceof SVGElement) {
    ink.push(style.fill, style.stroke);
  } else if (PICTURES.test(element.localName)) {
    ink.push(style.color, (element as HTMLImageElement).currentSrc?.slice(-300), (element as HTMLInputElement).type);
  } else if ([...element.childNodes].some(isWords)) {
    ink.push(
      style.color,
      style.fontWeight,
      style.fontStyle,
      style.fontFamily,
      style.textDecorationLine,
      style.textAlign,
    );
  }
  if (element.childElementCount === 0 && element.hasAttribute("class")) {
    for (const pseudo of ["::before", "::after"]) {
      const drawn = getComputedStyle(element, pseudo);
      if (drawn.content !== "none") ink.push(drawn.content, drawn.color, drawn.backgroundColor, drawn.transform);
    }
  }
  if (style.outlineStyle !== "none" && element !== focusedElement()) ink.push(style.outline);
  return ink.join();
}

function styleOf(element: Element): ElementStyle {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { ink: inkOf(element), place: [x, y, width, height].map(Math.round).join() };
}

/** A person's pointer rests on a control for a moment, so its styling is complete by the time of the press. */
export function finishStyling(runningBefore: ReadonlySet<Animation>): void {
  for (const animation of document.getAnimations()) {
    if (runningBefore.has(animation) || !(animation instanceof CSSTransition)) continue;
    if (Number(animation.effect?.getComputedTiming().endTime) <= STYLING_MS) animation.finish();
  }
}

/** The wave that spreads from a press, in the control that was pressed. */
export function isRipple(element: Element, pressed?: Element): boolean {
  const control = pressed && (closest(pressed, (at) => matches(at, "a,button,[role],[tabindex]")) ?? pressed);
  if (!control || element === control || !isWithin(element, control) || element.textContent) return false;
  return (
    closest(
      element,
      (at) =>
        at !== control &&
        /ripple|(?<![a-z])(waves?|ink)(?![a-z])/i.test(at.getAttribute("class") ?? "") &&
        isWithin(at, control),
    ) !== undefined
  );
}

export class StyleSnapshot {
  private readonly before = new Map<Element, ElementStyle>();
  private readonly focusedBefore = focusedElement();

  constructor(scan: Scan) {
    for (const element of scan.drawn) this.before.set(element, styleOf(element));
  }

  private followsFocus(element: Element): boolean {
    if (element === document.body || element === document.documentElement) return false;
    return [this.focusedBefore, focusedElement()].some((at) => at && (isWithin(at, element) || isWithin(element, at)));
  }

  /** Takes the styling of the focus into the baseline, once the focus has moved and before the app has answered. */
  refocus(): void {
    if (this.focusedBefore === focusedElement()) return;
    for (const element of this.before.keys())
      if (this.followsFocus(element)) this.before.set(element, styleOf(element));
  }

  private isOwn(element: Element, attribution: Attribution, restyledOnly: boolean): boolean {
    const { own, other } = attribution;
    if (other.restyled.has(element) && !own.restyled.has(element)) return false;
    const near = [element, element.parentElement, element.parentElement?.parentElement];
    if (near.some((at) => at && at !== document.body && at !== document.documentElement && own.restyled.has(at)))
      return true;
    if (own.wrote(element) && !this.before.has(element)) return true;
    if (attribution.scope.kind !== "none" && this.followsFocus(element)) return false;
    // Text that changes by itself pushes its neighbours about.
    return restyledOnly ? attribution.sourceOfNodes([element]) === "own" : other.count === 0;
  }

  /** The first element that the action has made look different. One that was drawn anew as it was does not count. */
  firstChanged(scan: Scan, attribution: Attribution, pressed?: Element): Element | undefined {
    const key = ({ ink, place }: ElementStyle): string => `${ink} ${place}`;
    const drawn = new Set(scan.drawn);
    const gone = new Map<string, Element>();
    for (const [element, look] of this.before) {
      const left =
        !element.isConnected || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      if (left && look.ink && !drawn.has(element)) gone.set(key(look), element);
    }
    const twins = new Set<string>();
    for (const element of drawn) {
      const [was, now] = [this.before.get(element), styleOf(element)];
      if (was ? key(was) === key(now) || was.ink + now.ink === "" : !now.ink) continue;
      if (!was && gone.has(key(now))) twins.add(key(now));
      else if (!isRipple(element, pressed) && this.isOwn(element, attribution, was?.ink !== now.ink)) return element;
    }
    for (const [look, element] of gone) {
      if (!twins.has(look) && !isRipple(element, pressed) && attribution.sourceOfNodes([element]) === "own")
        return element;
    }
    return undefined;
  }
}
