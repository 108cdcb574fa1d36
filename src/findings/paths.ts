import type { Action } from "../core/action.js";
import type { ScreenGraph } from "../run/graph/graph.js";
import { reproPaths } from "../run/graph/repro-paths.js";
import type { Sighted } from "./sightings.js";

/** The steps to a sighting where no replay has shortened them. Of a run by hand, that is all that was done. */
export function pathTo(graph: ScreenGraph, { moment, byStep, scenario }: Sighted, byHand = false): Action[] {
  if (scenario) return [...scenario.path, ...scenario.steps];
  return reproPaths(graph, moment, byStep)[byHand ? "history" : "known"];
}
