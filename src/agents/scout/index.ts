import type { Planner } from "../../core/planner.js";
import type { Run } from "../../run/run.js";
import { Scout } from "./scout.js";
import { ScoutGroup } from "./scout-group.js";

/** One scout for each Run. They share the frontier of the graph that those Runs walk. */
export function createScouts(runs: readonly Run[]): Planner[] {
  const group = new ScoutGroup();
  return runs.map((run) => new Scout(run, group, run.options.sources?.focus));
}
