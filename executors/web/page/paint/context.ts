// What an element takes over from its ancestors: what is behind it, and what it is a part of.

import { blend, type Rgb } from "../../../../src/core/colour.js";
import { type Box, intersect } from "../../../../src/core/geometry.js";
import type { ClipRegion } from "../dom/clip.js";
import { colourOf } from "../dom/colour.js";
import { handleOf } from "../dom/handles.js";
import { matches } from "../dom/unshadowed.js";
import type { StyledElement } from "../dom/walk.js";

export interface PaintContext {
  at: StyledElement;
  style: CSSStyleDeclaration;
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

/** Below this, paint cannot be seen. */
export const MIN_ALPHA = 0.02;
/** A box shows if these shares of it do, or this many pixels of a side. */
const SHOWING = { width: 0.5, height: 0.7, pixels: 40 };
const MAX_LOGO_HEIGHT = 200;
const LITERAL_TAG = /^(code|pre|kbd|samp|var|tt|xmp)$/;
const LITERAL_CLASS = /(^|\s)(CodeMirror|cm-editor|monaco-editor|ace_editor|hljs)(\s|$)/;
/** A class that ends in one of these words, unless it says what the element has or is not, as `has-logo` does. */
const endingIn = (words: string): RegExp =>
  new RegExp(`(^|\\s)(?!(has|with|no|not|non)-)([\\w-]*[_-])?(${words})(\\s|$)`, "i");
const DISABLED_CLASS = endingIn("disabled");
const LOGO = endingIn("logo|logotype|wordmark");

export type InheritedPaint = Omit<PaintContext, "at" | "style">;

/** What lies outside the root element. */
export const BLANK_PAGE: InheritedPaint = { opacity: 1, backdrop: [255, 255, 255], onScreen: (paint) => paint };

function spanOf(gradient: string, { span, backdrop, onScreen }: PaintContext): PaintContext["span"] {
  const stops = (gradient.match(/\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g) ?? []).map(colourOf);
  const colours = stops.flatMap(({ rgb, alpha }) =>
    (span ?? [backdrop]).map((under) => blend(onScreen(rgb), under, alpha)),
  );
  const extreme = (pick: typeof Math.min): Rgb =>
    [0, 1, 2].map((channel) => pick(...colours.map((colour) => colour[channel] ?? 0))) as Rgb;
  return colours.length > 0 ? [extreme(Math.min), extreme(Math.max)] : undefined;
}

function addPaint(context: PaintContext, parent: InheritedPaint): void {
  const { style } = context;
  const opacity = Number(style.opacity);
  if (opacity < 1) {
    context.opacity *= opacity;
    context.onScreen = (paint) => blend(parent.onScreen(paint), parent.backdrop, opacity);
  }
  const { rgb, alpha } = colourOf(style.backgroundColor);
  if (alpha > 0) {
    const over = (under: Rgb): Rgb => blend(context.onScreen(rgb), under, alpha);
    context.backdrop = over(parent.backdrop);
    context.span = alpha < 1 && parent.span ? [over(parent.span[0]), over(parent.span[1])] : undefined;
  }
  const { backgroundImage } = style;
  if (backgroundImage.includes("gradient(")) context.span = spanOf(backgroundImage, context);
  if (style.filter !== "none" || style.mixBlendMode !== "normal") context.filtered = true;
}

function addMeaning(element: Element, context: PaintContext): void {
  if (LITERAL_TAG.test(element.localName)) context.literal = "sample";
  if (element.localName === "textarea") context.literal = "editor";
  if (!element.hasAttributes()) return;
  const classes = element.getAttribute("class") ?? "";
  if (matches(element, ":disabled,[aria-disabled=true]") || DISABLED_CLASS.test(classes)) context.disabled = true;
  if (element.getAttribute("aria-hidden") === "true") context.unspoken = true;
  if (element.hasAttribute("inert")) context.inert = true;
  if (LITERAL_CLASS.test(classes)) context.literal = "sample";
  if ((element as HTMLElement).isContentEditable) context.literal ??= "editor";
  // A page's own classes, such as "custom-logo" on its body, do not make all of it a logo.
  if (LOGO.test(`${classes} ${element.getAttribute("id")}`) && element.clientHeight < MAX_LOGO_HEIGHT)
    context.logo = true;
}

export function contextOf(at: StyledElement, parent: InheritedPaint, changing: ReadonlySet<Element>): PaintContext {
  const { element, style } = at;
  const context: PaintContext = { ...parent, at, style };
  if (changing.has(element)) context.changing = true;
  if (at.position === "fixed" || (at.isOutOfFlow && element.firstElementChild)) context.layer = handleOf(element);
  addPaint(context, parent);
  addMeaning(element, context);
  return context;
}

/** Whether most of a box shows, could be scrolled into sight within the page, or neither. */
export function sightOf(box: Box, { shown, reach }: ClipRegion): "shown" | "tucked" | undefined {
  const mostlyIn = (clip: Box | undefined): boolean => {
    const part = clip && intersect(clip, box);
    const shows = (side: "width" | "height"): boolean =>
      !!part && part[side] >= Math.min(box[side] * SHOWING[side], SHOWING.pixels);
    return shows("width") && shows("height");
  };
  return mostlyIn(shown) ? "shown" : mostlyIn(reach) ? "tucked" : undefined;
}

export const isDrawn = ({ style, opacity }: PaintContext): boolean =>
  opacity > MIN_ALPHA && style.visibility === "visible";
