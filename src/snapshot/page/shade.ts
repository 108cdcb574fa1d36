import type { Observation } from "../../core/observation.js";

const FEWEST_COVERED = 5;

/** Whether something that is no dialog, such as a tour, lies over most of the controls in view. */
export function isShaded({ nodes }: Observation): boolean {
  const count = (state: string) => nodes.filter((node) => node.actionable && node.visibility === state).length;
  return count("covered") >= Math.max(FEWEST_COVERED, 2 * count("visible"));
}
