import type { LayoutCandidate } from "./faults.js";
import type { Item } from "./geometry/layout.js";

export const MOVES = ["transform", "translate", "top", "left", "right", "bottom", "inset", "margin", "position"];
export const MOVES_ACROSS = ["transform", "translate", "left", "right", "inset"];
export const WIDENS = ["min-width", "white-space", "text-wrap", "width", "grid-template-columns", "flex", "margin-x"];
export const NARROWS = ["max-width", "width"];
export const SHORTENS = ["max-height", "height"];

/** Names the properties of an item that may be behind a fault. A run of text stands for the element around it. */
export function blame(item: Item | undefined, properties: string[]): LayoutCandidate["blame"] {
  const element = item?.text === undefined ? item : item.parent;
  return element ? [{ handle: element.handle, properties }] : [];
}
