import { contains } from "../../core/geometry.js";
import type { PlannedStep, Viewer } from "../../core/planner.js";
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
