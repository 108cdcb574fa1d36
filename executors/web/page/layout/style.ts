// Each computed property costs a call into the browser, so shorthands are read first and details only where they matter.

import { type LayoutPart, type Side, TOP_LAYER } from "../../../../src/core/layout-facts.js";
import { alphaOf } from "../dom/colour.js";

const SIDES: Side[] = ["top", "right", "bottom", "left"];
/** A sheet that blurs what is behind it counts as a tint of this strength. */
const FROSTED = 0.3;
const CLEAR_STOP = /(rgba\([^)]*,|\/) 0(\.[0-4]\d*)?\)/;
const TURNED = /^matrix\([^,]+, (?!0,)/;
const UNMOVED = /^(none|0px|matrix\(1, 0, 0, 1, 0, 0\))?$/;

/** Its background fades out. */
export function isFade(style: CSSStyleDeclaration): boolean {
  const picture = style.backgroundImage;
  return picture.includes("gradient") && CLEAR_STOP.test(picture) && alphaOf(style.backgroundColor) < 0.5;
}

/** Adds what an element draws of its own. */
export function readPaint(part: LayoutPart, style: CSSStyleDeclaration, opacity: number): void {
  const picture = style.backgroundImage;
  const fill = picture === "none" ? alphaOf(style.backgroundColor) : 1;
  if (fill > 0) part.fill = fill * opacity;
  if (picture !== "none" && isFade(style)) part.fades = true;
  if (style.borderWidth !== "0px") {
    const read = (side: Side, what: string) => style.getPropertyValue(`border-${side}-${what}`);
    const borders = SIDES.filter((side) => read(side, "width") !== "0px" && alphaOf(read(side, "color")) > 0);
    if (borders.length > 0) part.borders = borders;
  }
  const { boxShadow } = style;
  // Utility frameworks give many elements shadows that draw nothing.
  if (boxShadow !== "none" && /[1-9][\d.]*px/.test(boxShadow)) part.shadow = true;
}

function flowOf(style: CSSStyleDeclaration, display: string, parentDisplay: string): LayoutPart["flow"] {
  if (/flex|grid|box/.test(parentDisplay)) return "item";
  if (display.startsWith("inline")) return display === "inline" ? "inline" : "inline-block";
  return style.cssFloat === "none" ? undefined : "float";
}

function inTopLayer(element: Element): boolean {
  if (element instanceof HTMLDialogElement) return element.matches(":modal");
  return element.hasAttribute("popover");
}

/** The row of a grid system has equal negative margins at its sides, which only make up for the padding of its columns. */
function isPulled(part: LayoutPart, margin: string): boolean {
  if (!margin.includes("-")) return false;
  const [top = "", right = top, , left = right] = margin.split(" ");
  return !(left === right && left.startsWith("-") && !part.fill && !part.borders && !part.is);
}

/** Adds how an element came to its place, and where it is in the stack. What it draws is known by now. */
export function readPlacement(
  part: LayoutPart,
  element: Element,
  style: CSSStyleDeclaration,
  { display, opacity, parentDisplay }: { display: string; opacity: number; parentDisplay: string },
): void {
  const { position, transform, translate } = style;
  if (position !== "static") part.position = position as LayoutPart["position"];
  const pinned = position === "fixed" || position === "sticky";
  const flow = position === "fixed" || position === "absolute" ? undefined : flowOf(style, display, parentDisplay);
  if (flow) part.flow = flow;
  if (position === "fixed" && !part.ghost && style.backdropFilter?.includes("blur"))
    part.fill = Math.max(part.fill ?? 0, FROSTED);

  const transformed = transform !== "none" || (translate || "none") !== "none";
  if (transformed) part.anchors = true;
  const shifted =
    (transformed && !(UNMOVED.test(transform) && UNMOVED.test(translate ?? ""))) ||
    (position === "relative" && /[1-9]/.test(style.top + style.left)) ||
    (parentDisplay.includes("grid") && style.gridRowStart !== "auto") ||
    isPulled(part, style.margin);
  if (shifted) part.shifted = true;
  if (TURNED.test(transform)) part.turned = true;

  const z = part.position || flow === "item" ? Number.parseInt(style.zIndex, 10) : Number.NaN;
  if (part.position && inTopLayer(element)) part.z = TOP_LAYER;
  else if (!Number.isNaN(z)) part.z = z;
  else if (pinned || transformed || opacity < 1) part.z = 0;
  if (style.pointerEvents === "none") part.untouchable = true;
}
