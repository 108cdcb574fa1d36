import { contains } from "../../core/geometry.js";
import type { PlannedStep, Turn, Viewer } from "../../core/planner.js";
import { treeOf } from "../../snapshot/tree.js";
import { markAt, type View } from "./view.js";

/**
 * A model takes seconds to answer, and the app may have moved on since the picture. If the control that it pointed at
 * has left that point, the step names the control, so that it cannot land on whatever took its place.
 */
export async function retargetIfMoved(step: PlannedStep, view: View, viewer: Viewer): Promise<PlannedStep> {
  const { action } = step;
  if (action.verb !== "press" && action.verb !== "set" && action.verb !== "hover") return step;
  const point = action.target;
  if (typeof point === "string" || !("x" in point)) return step;
  const seen = markAt(view, point);
  if (!seen) return step;
  const now = treeOf(await viewer.observe()).get(seen.node.handle);
  const inPlace = now?.visibility === "visible" && contains(now.box, point);
  return inPlace ? step : { ...step, action: { ...action, target: `mark:${seen.mark}` } };
}

/** A desktop app that lists no controls may take a click only from the real pointer, which the user must allow. */
export function withCursor(step: PlannedStep, { policy, observation, viewer }: Turn): PlannedStep {
  const { action } = step;
  const isBlind = observation.degenerate && viewer.executor.capabilities.verbs.includes("cursorclick");
  if (!isBlind || !policy.allowCursor || action.verb !== "press") return step;
  const { target, button = "left", count = 1, holdMs, modifiers = [] } = action;
  const isPlain = button === "left" && count === 1 && !holdMs && modifiers.length === 0;
  return isPlain ? { ...step, action: { verb: "cursorclick", target } } : step;
}
