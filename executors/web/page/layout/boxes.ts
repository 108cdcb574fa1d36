import { type Box, type Point, union } from "../../../../src/core/geometry.js";
import { textLines } from "../dom/boxes.js";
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

export const linesOf = (text: Text, origin: Point): Box[] => textLines(text).map((line) => boxFrom(line, origin));

export function boxAround(node: Node, origin: Point): Box | undefined {
  if (!isText(node)) return boxFrom((node as Element).getBoundingClientRect(), origin);
  const lines = linesOf(node, origin);
  return lines.length > 0 ? lines.reduce(union) : undefined;
}
