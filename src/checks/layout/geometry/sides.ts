import { type Box, bottom, right } from "../../../core/geometry.js";
import type { Side } from "../../../core/layout-facts.js";

export const SIDES: readonly Side[] = ["right", "bottom", "left", "top"];

/** A straight border, with the inside towards the opposite side. */
export interface Edge {
  side: Side;
  at: number;
}

export const isAcross = (side: Side): boolean => side === "left" || side === "right";
export const outward = (side: Side): 1 | -1 => (side === "right" || side === "bottom" ? 1 : -1);

export function sideOf(box: Box, side: Side): number {
  if (side === "left" || side === "top") return side === "left" ? box.x : box.y;
  return side === "right" ? right(box) : bottom(box);
}

/** How far a box reaches past an edge. Negative when it stays inside. */
export const beyond = (box: Box, { side, at }: Edge): number => (sideOf(box, side) - at) * outward(side);

/** The strip along an edge that is as long as the box, and reaches so far inside and outside. */
export function strip(box: Box, { side, at }: Edge, inside: number, outside: number): Box {
  const from = at - (outward(side) > 0 ? inside : outside);
  return isAcross(side) ? { ...box, x: from, width: inside + outside } : { ...box, y: from, height: inside + outside };
}
