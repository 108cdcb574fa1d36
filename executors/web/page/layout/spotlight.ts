// A guided tour dims the page around one element, so it cannot use a plain background for that.
import type { LayoutPart } from "../../../../src/core/layout-facts.js";
import { alphaOf } from "../dom/colour.js";
import { elementAt } from "../dom/flat-tree.js";

/** A fainter colour does not dim anything. */
const MIN_ALPHA = 0.1;
/** Pseudo-elements are read only from this z-index on, since that costs a call for each element. */
const RAISED = 100;
const SHADOW = /(\w+\([^)]*\)) \S+px \S+px \S+px (\S+)px(?! inset)/g;

/** The shape of a drawing that takes the presses in a corner of the viewport. */
function shapeInCorner(drawing: Element): Element | undefined {
  const hits = [elementAt(1, 1), elementAt(innerWidth - 20, innerHeight - 20)];
  return hits.find((hit) => hit && hit !== drawing && drawing.contains(hit)) ?? undefined;
}

/** Its shadow, or a border all around it, reaches across the viewport. A border of one side is a slanted edge. */
function isRing({ boxShadow, borderColor, borderWidth }: CSSStyleDeclaration): boolean {
  const reach = Math.min(innerWidth, innerHeight) / 2;
  const dims = (colour = "", width = ""): boolean => Number.parseFloat(width) >= reach && alphaOf(colour) > MIN_ALPHA;
  const shadows = [...boxShadow.matchAll(SHADOW)];
  return (
    shadows.some(([, colour, spread]) => dims(colour, spread)) ||
    (!borderWidth.includes(" ") && dims(borderColor, borderWidth))
  );
}

/** It is raised above the page, and it or one of its pseudo-elements is such a ring. */
export function drawsRing(element: Element): boolean {
  const style = getComputedStyle(element);
  if (!(Number(style.zIndex) >= RAISED)) return false;
  const sides = ["::before", "::after"].map((side) => getComputedStyle(element, side));
  return [style, ...sides.filter(({ content }) => content !== "none")].some(isRing);
}

/** It draws such a ring, or it is a fixed drawing of the viewport with a hole. */
export function isSpotlight(part: LayoutPart, element: Element, style: CSSStyleDeclaration): boolean {
  if (((part.shadow || part.borders) && isRing(style)) || (part.z && drawsRing(element))) return true;
  const shape = part.tag === "svg" && part.box.height >= innerHeight - 20 && shapeInCorner(element);
  if (!shape) return false;
  const { fill, opacity } = getComputedStyle(shape);
  return (
    /fixed/.test(`${style.position} ${getComputedStyle(element.parentElement ?? element).position}`) &&
    fill !== "none" &&
    alphaOf(fill) * Number(opacity) > MIN_ALPHA
  );
}
