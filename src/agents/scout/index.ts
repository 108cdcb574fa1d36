import type { Planner } from "../../core/planner.js";
import { Atlas } from "../../run/frontier/frontier.js";
import { Scout } from "./scout.js";

/** Scouts that share one frontier. They follow no link to the `elsewhere` addresses, which other walks start from. */
export function createScouts(workers = 1, elsewhere: readonly string[] = []): Planner[] {
  const atlas = new Atlas(elsewhere);
  return Array.from({ length: workers }, () => new Scout(atlas));
}
