// A guided tour dims the page around one element, so it cannot use a plain background for that.
import type { LayoutPart } from "../../../../src/core/layout-facts.js";
import { alphaOf } from "../dom/colour.js";
import { elementAt } from "../dom/flat-tree.js";

/** A fainter colour does not dim anything. */
const MIN_ALPHA = 0.1;
const SHADOW = /(\w+\([^)]*\)) \S+px \S+px \S+px (\S+)px(?! inset)/g;

/** The shape of a drawing that takes the presses in a corner of the viewport. */
function shapeInCorner(drawing: Element): Element | undefined {
  const hits = [elementAt(1, 1), elementAt(innerWidth - 20, innerHeight - 20)];
  return hits.find((hit) => hit && hit !== drawing && drawing.contains(hit)) ?? undefined;
}

/** It has a shadow or a border that reaches across the viewport, or it is a drawing of the viewport with a hole. */
export function isSpotlight(part: LayoutPart, element: Element, style: CSSStyleDeclaration): boolean {
  const reach = Math.min(innerWidth, innerHeight) / 2;
  const dims = (colour = "", width = ""): boolean => Number.parseFloat(width) >= reach && alphaOf(colour) > MIN_ALPHA;
  if (part.shadow && [...style.boxShadow.matchAll(SHADOW)].some(([, colour, spread]) => dims(colour, spread)))
    return true;
  // A border of one side is a slanted edge of a section.
  if (part.borders?.length === 4 && dims(style.borderTopColor, style.borderTopWidth)) return true;
  const shape = part.tag === "svg" && part.box.height >= 2 * reach - 20 && shapeInCorner(element);
  if (!shape) return false;
  const { fill, opacity } = getComputedStyle(shape);
  return (
    /fixed/.test(`${style.position} ${getComputedStyle(element.parentElement ?? element).position}`) &&
    fill !== "none" &&
    alphaOf(fill) * Number(opacity) > MIN_ALPHA
  );
}
