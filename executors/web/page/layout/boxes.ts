import { type Box, type Point, union } from "../../../../src/core/geometry.js";
import { isText } from "../dom/flat-tree.js";

const tenth = (length: number): number => Math.round(length * 10) / 10;

/** `origin` is where the document's viewport lies in the page's. */
export function boxFrom(rect: Box, origin: Point): Box {
  return {
    x: tenth(rect.x + origin.x),
    y: tenth(rect.y + origin.y),
    width: tenth(rect.width),
    height: tenth(rect.height),
  };
}

let range: Range | undefined;

/** The boxes of a text's lines, without the white space at its ends. */
export function linesOf(text: Text, origin: Point): Box[] {
  const { data } = text;
  const start = data.search(/\S/);
  if (start < 0) return [];
  range ??= document.createRange();
  range.setStart(text, start);
  range.setEnd(text, data.trimEnd().length);
  const lines: Box[] = [];
  for (const rect of range.getClientRects())
    if (rect.width > 0.5 && rect.height > 0.5) lines.push(boxFrom(rect, origin));
  return lines;
}

export function boxAround(node: Node, origin: Point): Box | undefined {
  if (!isText(node)) return boxFrom((node as Element).getBoundingClientRect(), origin);
  const lines = linesOf(node, origin);
  return lines.length > 0 ? lines.reduce(union) : undefined;
}
