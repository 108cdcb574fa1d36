// Where elements and texts are drawn, in the viewport of their document.
import type { Box } from "../../../../src/core/geometry.js";
import { areaOf } from "./areas.js";

/** A line that is thinner than this draws nothing. */
const MIN_LINE_SIDE = 0.5;

/** Sixty-fourths are the browser's own unit, and they add up without rounding errors. */
const snap = (length: number): number => Math.round(length * 64) / 64;

function toBox({ x, y, width, height }: Box): Box {
  return { x: snap(x), y: snap(y), width: snap(width), height: snap(height) };
}

export const rectOf = (element: Element): Box => toBox(areaOf(element)?.box ?? element.getBoundingClientRect());

export const viewportBox = (): Box => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

/** An element's box within its border and padding. `zoom` is how much a transform has scaled it. */
export function contentBox(element: Element, style: CSSStyleDeclaration, zoom = 1): Box {
  const { x, y, width, height } = rectOf(element);
  const length = (property: string): number => Number.parseFloat(style.getPropertyValue(property)) || 0;
  const [left = 0, top = 0, right = 0, bottom = 0] = ["left", "top", "right", "bottom"].map(
    (side) => (length(`padding-${side}`) + length(`border-${side}-width`)) * zoom,
  );
  return { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
}

let range: Range | undefined;

/** The boxes of the lines of a text, or of a part of it. By default the white space at its ends is left out. */
export function textLines(text: Text, from = text.data.search(/\S/), to = text.data.trimEnd().length): Box[] {
  if (from < 0) return [];
  range ??= document.createRange();
  range.setStart(text, from);
  range.setEnd(text, to);
  return [...range.getClientRects()].filter(({ width, height }) => Math.min(width, height) > MIN_LINE_SIDE).map(toBox);
}
