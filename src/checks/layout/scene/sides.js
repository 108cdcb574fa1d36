import { bottom, right } from "../../../core/geometry.js";
export const SIDES = ["right", "bottom", "left", "top"];
export const isAcross = (side) => side === "left" || side === "right";
export const outward = (side) => (side === "right" || side === "bottom" ? 1 : -1);
export function sideOf(box, side) {
    if (side === "left" || side === "top")
        return side === "left" ? box.x : box.y;
    return side === "right" ? right(box) : bottom(box);
}
/** How far a box reaches past an edge. Negative when it stays inside. */
export const beyond = (box, { side, at }) => (sideOf(box, side) - at) * outward(side);
/** The strip along an edge that is as long as the box, and reaches so far inside and outside. */
export function strip(box, { side, at }, inside, outside) {
    const from = at - (outward(side) > 0 ? inside : outside);
    return isAcross(side) ? { ...box, x: from, width: inside + outside } : { ...box, y: from, height: inside + outside };
}
