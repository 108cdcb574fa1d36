// What an element takes over from its ancestors: where it is cut off, what is behind it, and what it is a part of.

import { blend, type Rgb } from "../../../../src/core/colour.js";
import { type Box, intersect } from "../../../../src/core/geometry.js";
import { handleOf } from "../dom/handles.js";
import { matches } from "../dom/unshadowed.js";
import { tintOf } from "./colour.js";

interface Clip {
  /** What shows now, and what scrolling could show. */
  now?: Box;
  ever?: Box;
}

export interface Setting {
  style: CSSStyleDeclaration;
  /** The clips on the element itself, on its content, and on its absolutely positioned descendants. */
  own: Clip;
  inner: Clip;
  positioned: Clip;
  opacity: number;
  /** The colour on screen behind its content. */
  backdrop: Rgb;
  span?: [Rgb, Rgb];
  /** The colour on screen of opaque paint within it. */
  onScreen(paint: Rgb): Rgb;
  filtered?: boolean;
  /** It is fading or moving, so its look of the moment says nothing. */
  changing?: boolean;
  disabled?: boolean;
  unspoken?: boolean;
  inert?: boolean;
  /** It is in a code sample, or in an editor. */
  literal?: "sample" | "editor";
  logo?: boolean;
  /** The handle of the nearest ancestor that is out of the flow. */
  layer?: string;
}

const EVERYWHERE: Box = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };
const LITERAL_TAG = /^(code|pre|kbd|samp|var|tt|xmp)$/;
const LITERAL_CLASS = /(^|\s)(CodeMirror|cm-editor|monaco-editor|ace_editor|hljs)(\s|$)/;
/** A class that ends in one of these words, unless it says what the element has or is not, as `has-logo` does. */
const endingIn = (words: string): RegExp =>
  new RegExp(`(^|\\s)(?!(has|with|no|not|non)-)([\\w-]*[_-])?(${words})(\\s|$)`, "i");
const DISABLED_CLASS = endingIn("disabled");
const LOGO = endingIn("logo|logotype|wordmark");

export const boxOfRect = ({ x, y, width, height }: DOMRect): Box => ({ x, y, width, height });

/** The setting outside the root element. A frame shows only its viewport; a page is pictured whole. */
export function documentSetting(): Setting {
  const root = document.documentElement;
  const style = getComputedStyle(root);
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? root;
  const backwards = getComputedStyle(document.body ?? root).direction === "rtl";
  const x = -scrollX - (backwards ? scrollWidth - root.clientWidth : 0);
  const page = { x, y: -scrollY, width: scrollWidth, height: Math.max(scrollHeight, innerHeight) };
  const clip = { now: window === top ? page : viewportBox(), ever: page };
  const backdrop: Rgb = [255, 255, 255];
  return { style, own: clip, inner: clip, positioned: clip, opacity: 1, backdrop, onScreen: (paint) => paint };
}

export const viewportBox = (): Box => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

const cut = (box: Box | undefined, to: Box): Box | undefined => box && intersect(box, to);

function clipWithin(element: Element, style: CSSStyleDeclaration, own: Clip): Clip {
  const { overflow } = style;
  if (overflow === "visible" || /^(inline|contents)$/.test(style.display)) return own;
  // The root hands its overflow to the viewport, and so does the body unless the root has its own.
  if (element === document.documentElement) return own;
  if (element === document.body && getComputedStyle(document.documentElement).overflow === "visible") return own;
  const rect = boxOfRect(element.getBoundingClientRect());
  const [across, down = across] = overflow.split(" ");
  const along = (x: boolean, y: boolean): Box => ({
    ...EVERYWHERE,
    ...(x && { x: rect.x, width: rect.width }),
    ...(y && { y: rect.y, height: rect.height }),
  });
  const now = cut(own.now, along(across !== "visible", down !== "visible"));
  const ever = cut(own.ever, along(across !== "visible", down !== "visible"));
  const [scrollsX, scrollsY] = [across, down].map((value) => value === "auto" || value === "scroll");
  if (!ever || !(scrollsX || scrollsY)) return { now, ever };
  const { x, width } = scrollsX ? EVERYWHERE : ever;
  const { y, height } = scrollsY ? EVERYWHERE : ever;
  return { now, ever: { x, y, width, height } };
}

function addClips(element: Element, setting: Setting, parent: Setting): void {
  const { style } = setting;
  const { position } = style;
  if (position === "fixed") setting.own = { now: viewportBox(), ever: viewportBox() };
  else setting.own = position === "absolute" ? parent.positioned : parent.inner;
  if (position === "fixed" || position === "absolute") {
    const clippedAway = /^rect\([01]px,? [01]px,? [01]px/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath);
    if (clippedAway) setting.own = {};
    if (position === "fixed" || element.firstElementChild) setting.layer = handleOf(element);
  }
  setting.inner = clipWithin(element, style, setting.own);
  if (position !== "static") setting.positioned = setting.inner;
}

function spanOf(gradient: string, { span, backdrop, onScreen }: Setting): Setting["span"] {
  const stops = (gradient.match(/\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g) ?? []).map(tintOf);
  const colours = stops.flatMap(({ rgb, alpha }) =>
    (span ?? [backdrop]).map((under) => blend(onScreen(rgb), under, alpha)),
  );
  const extreme = (pick: typeof Math.min): Rgb =>
    [0, 1, 2].map((channel) => pick(...colours.map((colour) => colour[channel] ?? 0))) as Rgb;
  return colours.length > 0 ? [extreme(Math.min), extreme(Math.max)] : undefined;
}

function addPaint(setting: Setting, parent: Setting): void {
  const { style } = setting;
  const opacity = Number(style.opacity);
  if (opacity < 1) {
    setting.opacity *= opacity;
    setting.onScreen = (paint) => blend(parent.onScreen(paint), parent.backdrop, opacity);
  }
  const { rgb, alpha } = tintOf(style.backgroundColor);
  if (alpha > 0) {
    const over = (under: Rgb): Rgb => blend(setting.onScreen(rgb), under, alpha);
    setting.backdrop = over(parent.backdrop);
    setting.span = alpha < 1 && parent.span ? [over(parent.span[0]), over(parent.span[1])] : undefined;
  }
  const { backgroundImage } = style;
  if (backgroundImage.includes("gradient(")) setting.span = spanOf(backgroundImage, setting);
  if (style.filter !== "none" || style.mixBlendMode !== "normal") setting.filtered = true;
}

function addMeaning(element: Element, setting: Setting): void {
  if (LITERAL_TAG.test(element.localName)) setting.literal = "sample";
  if (element.localName === "textarea") setting.literal = "editor";
  if (!element.hasAttributes()) return;
  const classes = element.getAttribute("class") ?? "";
  if (matches(element, ":disabled,[aria-disabled=true]") || DISABLED_CLASS.test(classes)) setting.disabled = true;
  if (element.getAttribute("aria-hidden") === "true") setting.unspoken = true;
  if (element.hasAttribute("inert")) setting.inert = true;
  if (LITERAL_CLASS.test(classes)) setting.literal = "sample";
  if ((element as HTMLElement).isContentEditable) setting.literal ??= "editor";
  // A page's own classes, such as "custom-logo" on its body, do not make all of it a logo.
  if (LOGO.test(`${classes} ${element.getAttribute("id")}`) && element.clientHeight < 200) setting.logo = true;
}

/** Undefined for an element that is not drawn, and so has no content that is. */
export function settingOf(element: Element, parent: Setting, changing: ReadonlySet<Element>): Setting | undefined {
  const style = getComputedStyle(element);
  if (style.display === "none") return undefined;
  const setting: Setting = { ...parent, style };
  if (changing.has(element)) setting.changing = true;
  addClips(element, setting, parent);
  addPaint(setting, parent);
  addMeaning(element, setting);
  return setting;
}

/** Whether most of a box shows, could be scrolled into sight within the page, or neither. */
export function sightOf(box: Box, { now, ever }: Clip): "shown" | "tucked" | undefined {
  const mostlyIn = (clip: Box | undefined): boolean => {
    const part = cut(clip, box);
    return !!part && part.width >= Math.min(box.width / 2, 40) && part.height >= Math.min(box.height * 0.7, 40);
  };
  return mostlyIn(now) ? "shown" : mostlyIn(ever) ? "tucked" : undefined;
}

export const isDrawn = ({ style, opacity }: Setting): boolean => opacity > 0.02 && style.visibility === "visible";

/** An element's box within its border and padding. */
export function contentBox(element: Element, style: CSSStyleDeclaration): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  const [left = 0, top = 0, right = 0, bottom = 0] = ["left", "top", "right", "bottom"].map(
    (side) =>
      Number.parseFloat(style.getPropertyValue(`padding-${side}`)) +
      Number.parseFloat(style.getPropertyValue(`border-${side}-width`)),
  );
  return { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
}
