import type { Action } from "../core/action.js";
import { boxOf, centre, contains, inset, intersect, type Point } from "../core/geometry.js";
import type { Observation } from "../core/observation.js";
import { type ActionResult, type Located, rejected } from "./action-result.js";

/** A drag to the right that starts this near the left edge is the back-swipe. */
const BACK_SWIPE = 20;

const pointOf = (located: Located | undefined): Point | undefined =>
  located?.point ?? (located?.node && centre(located.node.box));

/** Moves the point on an element whose middle is in the system's margins onto the part of it that is not. */
export function insideSafeArea(located: Located, { insets, viewport }: Observation): Located {
  if (!insets || located.point || located.node?.visibility !== "visible") return located;
  const safe = inset(boxOf(viewport), insets);
  const part = intersect(located.node.box, safe);
  return part && !contains(safe, centre(located.node.box)) ? { ...located, point: centre(part) } : located;
}

/** A touch in the system's margins would go to the system, so it is never sent. */
export function guardSafeArea(
  action: Action,
  observation: Observation,
  located?: Located,
  to?: Located,
): ActionResult | undefined {
  const { insets, viewport } = observation;
  const touches = action.verb === "press" || action.verb === "drag" || (action.verb === "swipe" && located?.point);
  if (!insets || !touches || action.edge || located?.node?.visibility === "offscreen") return undefined;
  const [start, end] = [pointOf(located), pointOf(to)];
  const rightwards =
    action.verb === "swipe" ? action.direction === "right" : start && end && end.x > start.x + BACK_SWIPE;
  const safe = inset(boxOf(viewport), insets);
  const path = [start, ...(action.verb === "drag" ? (action.via ?? []) : []), end];
  // The back-swipe may start in the side margin, and no more than that.
  if (start && rightwards && start.x <= Math.max(BACK_SWIPE, insets.left)) path[0] = { x: safe.x, y: start.y };
  const outside = path.find((point) => point && !contains(safe, point));
  if (!outside) return undefined;
  const margins = `top ${insets.top}, right ${insets.right}, bottom ${insets.bottom}, left ${insets.left}`;
  const summary = `${Math.round(outside.x)},${Math.round(outside.y)} is outside the safe area (${margins}), so nothing was sent`;
  return rejected("safe-area", summary, "Scroll it further in, or add --edge if the system's margin is meant.");
}
