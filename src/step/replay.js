import { area } from "../core/geometry.js";
import { describeElement } from "../screen/describe.js";
import { treeOf } from "../screen/tree.js";
import { mapLocators } from "./expand.js";
/** Where on such an element a point lies matters, so a replay keeps the point. */
const isSurface = (node, { viewport }) => ["canvas", "slider", "iframe", "img"].includes(node.role) || area(node.box) > area(viewport) / 8;
function lasting(asked, aim, action, screen) {
    if (!aim)
        return asked;
    const { node, point } = aim;
    const byPoint = typeof asked === "string" ? /\d\s*,\s*-?[\d.]+\s*$/.test(asked) : "x" in asked;
    const placed = ["drag", "swipe", "scroll"].includes(action.verb) || !node || (isSurface(node, screen) && !node.editable);
    if (point && byPoint && placed)
        return { x: Math.round(point.x), y: Math.round(point.y) };
    return node && treeOf(screen).get(node.handle) ? describeElement(node, screen) : asked;
}
export function replayOf(asked, { aim, to }, screen) {
    const replay = { ...asked };
    if ("target" in replay && replay.target !== undefined)
        replay.target = lasting(replay.target, aim, asked, screen);
    if (replay.verb === "drag")
        replay.to = lasting(replay.to, to, asked, screen);
    return replay;
}
/** Refs, marks and handles mean one element of one screen. Other locators are looked up anew each time. */
export const isBound = (locator) => typeof locator === "string" ? /^\s*(e\d+|mark:\d+)\s*$/.test(locator) : "handle" in locator;
/** For a wait or a search, which ends on an element that was not known at its start. */
export function replayEndingOn(replay, node, screen) {
    if (replay.verb === "wait" && replay.any.length + (replay.fail?.length ?? 0) > 1)
        return replay;
    return mapLocators(replay, (locator) => (isBound(locator) ? describeElement(node, screen) : locator));
}
