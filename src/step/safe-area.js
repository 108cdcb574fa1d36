import { boxOf, centre, contains, inset, intersect } from "../core/geometry.js";
import { rejected } from "./ruling.js";
/** A drag to the right that starts this near the left edge is the back-swipe. */
const BACK_SWIPE = 20;
const pointOf = (aim) => aim?.point ?? (aim?.node && centre(aim.node.box));
/** Moves the aim at an element whose middle is in the system's margins onto the part of it that is not. */
export function aimInsideSafeArea(aim, { insets, viewport }) {
    if (!insets || aim.point || aim.node?.visibility !== "visible")
        return aim;
    const safe = inset(boxOf(viewport), insets);
    const part = intersect(aim.node.box, safe);
    return part && !contains(safe, centre(aim.node.box)) ? { ...aim, point: centre(part) } : aim;
}
/** A touch in the system's margins would go to the system, so it is never sent. */
export function guardSafeArea(action, observation, aim, to) {
    const { insets, viewport } = observation;
    const touches = action.verb === "press" || action.verb === "drag" || (action.verb === "swipe" && aim?.point);
    if (!insets || !touches || action.edge || aim?.node?.visibility === "offscreen")
        return undefined;
    const [start, end] = [pointOf(aim), pointOf(to)];
    const rightwards = action.verb === "swipe" ? action.direction === "right" : start && end && end.x > start.x + BACK_SWIPE;
    const safe = inset(boxOf(viewport), insets);
    const path = [start, ...(action.verb === "drag" ? (action.via ?? []) : []), end];
    // The back-swipe may start in the side margin, and no more than that.
    if (start && rightwards && start.x <= Math.max(BACK_SWIPE, insets.left))
        path[0] = { x: safe.x, y: start.y };
    const outside = path.find((point) => point && !contains(safe, point));
    if (!outside)
        return undefined;
    const margins = `top ${insets.top}, right ${insets.right}, bottom ${insets.bottom}, left ${insets.left}`;
    const summary = `${Math.round(outside.x)},${Math.round(outside.y)} is outside the safe area (${margins}), so nothing was sent`;
    return rejected("safe-area", summary, "Scroll it further in, or add --edge if the system's margin is meant.");
}
