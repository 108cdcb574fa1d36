// Finds a point at which a press reaches an element, scrolling if need be.

import { area, type Box, centre, contains, intersect, type Point } from "../../../../src/core/geometry.js";
import { type AimRequest, type AimResult, type ElementMotion, type Refusal, STALE } from "../../messages.js";
import { runningAnimations, timeLeft } from "../dom/animations.js";
import { areaOf } from "../dom/areas.js";
import { textLines } from "../dom/boxes.js";
import { closest, elementAt, isText, isWithin, parentOf } from "../dom/flat-tree.js";
import { elementOf, nodeOf } from "../dom/handles.js";
import { listensForPress } from "../dom/listeners.js";
import { roleOf } from "../dom/role.js";
import { viewOf } from "../dom/scroll.js";
import { TemporaryChanges } from "../dom/temporary.js";
import { elementsIn, matches } from "../dom/unshadowed.js";
import { noteBeforeHover } from "../effect/hover-preview.js";
import { finishStyling } from "../effect/styles.js";
import { isControl, standInFor } from "../tree/clickable.js";
import { reaches, spotsIn } from "../tree/cover.js";
import { native, nextFrame } from "../watch/patch.js";
import { describeCover } from "./describe.js";

const GRID = [0.5, 0.3, 0.7, 0.1, 0.9, 0.02, 0.98];
const PLACES: ScrollLogicalPosition[] = ["center", "end", "start"];
/** How long a moving element, or a cover that is on its way out, is waited for. */
const MOVING_MS = 1000;

const isPressable = (element: Element): boolean => isControl(element, roleOf(element));

/** Text and icons often leave the pointer to the element around them. */
export function takesPressFor(hit: Element, element: Element): boolean {
  if (reaches(hit, element)) return true;
  return !isPressable(element) && isWithin(element, hit) && getComputedStyle(element).pointerEvents === "none";
}

/** A placeholder or an icon that a field's own widget draws over it. */
function isTrimming(hit: Element, field: Element): boolean {
  const widget = field.parentElement?.parentElement;
  const low = (element: Element) => element.getBoundingClientRect().height <= field.getBoundingClientRect().height * 3;
  return Boolean(widget && isWithin(hit, widget) && low(widget));
}

const LIVE =
  "[role=status], [role=alert], [aria-live=polite], [aria-live=assertive], [role=region][aria-label*=notif i]";

/** A toast, or the stack of them, lies over a control and does not keep the keyboard from it. */
function isToast(hit: Element): boolean {
  const holder = closest(hit, (at) => getComputedStyle(at).position === "fixed");
  if (!holder || area(holder.getBoundingClientRect()) > area(viewOf().box) / 4) return false;
  return closest(hit, (at) => matches(at, LIVE)) !== undefined || [...hit.children].some((at) => matches(at, LIVE));
}

function rectsOf(node: Node, element: Element): Box[] {
  if (isText(node)) return textLines(node);
  const mapped = areaOf(element);
  if (mapped) return [mapped.box];
  const own = [...element.getClientRects()].filter(({ width, height }) => width > 1 && height > 1);
  const label = standInFor(element);
  const inner = own.length > 0 ? [] : elementsIn(element).map((child) => child.getBoundingClientRect());
  return [...own, ...(label?.getClientRects() ?? []), ...inner, ...(own.length > 0 ? [] : element.getClientRects())];
}

function* pointsIn(boxes: Box[]): Generator<Point> {
  for (const box of boxes) yield* spotsIn(box);
  for (const { x, y, width, height } of boxes) {
    for (const down of GRID) for (const across of GRID) yield { x: x + width * across, y: y + height * down };
  }
}

/** A point on the element itself is better than one on another control inside it. */
function search(node: Node, element: Element, forFocus?: boolean): { point?: Point; cover?: Element } {
  const view = viewOf().box;
  const boxes = rectsOf(node, element).flatMap((rect) => intersect(rect, view) ?? []);
  let [second, cover]: [Point?, Element?] = [];
  for (const point of pointsIn(boxes.slice(0, 4))) {
    const hit = elementAt(point.x, point.y);
    if (!hit) continue;
    if (takesPressFor(hit, element) || (forFocus && (isTrimming(hit, element) || isToast(hit)))) {
      const inner = closest(
        hit,
        (at) => at === element || matches(at, "label") || isPressable(at) || listensForPress(at),
      );
      if (forFocus || !inner || isWithin(element, inner) || (inner as HTMLLabelElement).control === element)
        return { point };
      second ??= point;
    } else if (!isWithin(element, hit) || matches(hit, "dialog")) cover ??= hit;
  }
  return { point: second, cover };
}

function refusalFor(element: Element, cover?: Element): Refusal {
  if (cover) {
    const detail = `${describeCover(cover, element)} covers it, so nothing was sent`;
    return { status: "intercepted", detail, hint: "Close or dismiss that first." };
  }
  if (getComputedStyle(element).pointerEvents === "none" || closest(element, (at) => (at as HTMLElement).inert)) {
    return { status: "rejected", guard: "disabled", detail: "it is disabled: the page lets no pointer reach it" };
  }
  const hint = "Open whatever holds it first, then take a new snapshot.";
  return { status: "not_delivered", detail: "it is not shown, and scrolling does not bring it into view", hint };
}

const isAnimating = (element: Element, endless = false): boolean =>
  runningAnimations().some(({ target, endTime }) => Number.isFinite(endTime) !== endless && isWithin(element, target));

/** Runs what moves an element, and would be over while it is waited for, to its end. */
function finishMoving(element: Element): void {
  for (const each of runningAnimations())
    if (timeLeft(each) <= MOVING_MS && isWithin(element, each.target)) each.animation.finish();
}

const placeOf = (element: Element): string => JSON.stringify(element.getBoundingClientRect());

let aimed: { place: string; running: Set<Animation> } | undefined;

export async function aim({ handle, point, forFocus, centred }: AimRequest): Promise<AimResult> {
  const [node, element] = [nodeOf(handle), elementOf(handle)];
  if (!node || !element) return STALE;
  const clear = (at: Point, scrolled: boolean): AimResult => {
    if (!forFocus) noteBeforeHover(element);
    aimed = { place: placeOf(element), running: new Set(document.getAnimations()) };
    return { status: "clear", point: at, scrolled };
  };
  if (point) {
    const hit = contains(viewOf().box, point) ? elementAt(point.x, point.y) : undefined;
    return hit && takesPressFor(hit, element) ? clear(point, false) : refusalFor(element, hit);
  }
  let found = centred ? {} : search(node, element, forFocus);
  if (found.point) return clear(found.point, false);
  // At the edge of the view, a sticky bar covers it as well.
  let cover: Element | undefined;
  const scrolling = new TemporaryChanges();
  for (let at = parentOf(element); at; at = parentOf(at)) scrolling.keepScroll(at);
  const drawn =
    element.getBoundingClientRect().width > 1 ? element : (areaOf(element)?.image ?? standInFor(element) ?? element);
  for (const block of PLACES) {
    drawn.scrollIntoView({ block, inline: block === "center" ? "nearest" : "center", behavior: "instant" });
    await nextFrame();
    const deadline = native.now() + MOVING_MS;
    for (found = search(node, element, forFocus); !found.point && native.now() < deadline; ) {
      if (!isAnimating(found.cover ?? element) && !isAnimating(element)) break;
      for (const each of [element, found.cover ?? element]) finishMoving(each);
      await nextFrame();
      found = search(node, element, forFocus);
    }
    if (!element.isConnected) return STALE;
    if (found.point) return clear(found.point, true);
    cover ??= found.cover;
  }
  scrolling.undo();
  return refusalFor(element, cover);
}

const moving = new WeakSet<Element>();

/** Whether it kept moving when the pointer last came to it. */
export const keepsMoving = (element: Element): boolean => moving.has(element);

/** Called with the pointer on the element. One that is on its way somewhere is given time to get there. */
export async function motionOf({ handle, point }: { handle?: string; point: Point }): Promise<ElementMotion> {
  if (aimed) finishStyling(aimed.running);
  const element = handle ? elementOf(handle) : undefined;
  if (!element) return handle === undefined ? "still" : "moved";
  moving.delete(element);
  const reached = (): boolean => {
    const hit = elementAt(point.x, point.y);
    return hit !== undefined && takesPressFor(hit, element);
  };
  let place = placeOf(element);
  if (place === aimed?.place && reached()) return "still";
  for (const deadline = native.now() + MOVING_MS; native.now() < deadline; place = placeOf(element)) {
    finishMoving(element);
    await nextFrame();
    if (place === placeOf(element)) return reached() ? "still" : "moved";
    if (isAnimating(element, true) && !isAnimating(element)) break;
  }
  moving.add(element);
  return "moving";
}

/** The middle of what shows of an element, whatever lies over it: where a drag ends. */
export async function middleOf({ handle, scroll }: { handle: string; scroll: boolean }): Promise<Point | null> {
  const element = elementOf(handle);
  const shown = () => element && intersect(element.getBoundingClientRect(), viewOf().box);
  if (scroll) {
    element?.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    await nextFrame();
  }
  const box = shown();
  const hit = box && elementAt(centre(box).x, centre(box).y);
  return box && element && (scroll || (hit && !isWithin(element, hit)) || hit === element) ? centre(box) : null;
}
