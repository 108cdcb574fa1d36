import type { AppEvent } from "../core/events.js";
import type { Sighting } from "../core/finding.js";
import type { Observation } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";

/** One step with the screens around it, or the first load with its events. */
export type StepFacts =
  { outcome: Outcome; before: Observation; after: Observation } | { events: readonly AppEvent[]; after: Observation };

/** What a step or the first load shows to be broken. Boxes are in the space of the screen before the step. */
export function judgeStep(_step: StepFacts): Sighting[] {
  return [];
}
