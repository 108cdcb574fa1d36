import type { AppEvent } from "../core/events.js";
import type { Sighting } from "../core/finding.js";
import type { Observation } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";
import { isHeld } from "./held-back.js";
import { findingId } from "./keys.js";
import { crash } from "./step/crash.js";
import { deadControl } from "./step/dead-control.js";
import type { Step } from "./step/facts.js";
import { failedRequest } from "./step/failed-request.js";
import { pageError } from "./step/page-error.js";

/** One step with the screens around it, or what the app did outside any step, as when it first loaded. */
export type StepFacts = ({ outcome: Outcome; before: Observation } | { events: readonly AppEvent[] }) & {
  after: Observation;
  /** The requests that were held back from the present document before now. */
  held?: readonly AppEvent[];
};

/** What a step or the first load shows to be broken. Boxes are in the space of the screen before the step. */
export function judgeStep(facts: StepFacts): Sighting[] {
  const { after, held = [] } = facts;
  const own = "outcome" in facts ? { ...facts, events: facts.outcome.events } : { ...facts, before: after };
  const step: Step = { ...own, held: [...held, ...own.events].filter(isHeld) };
  const sightings = [crash, pageError, failedRequest, deadControl].flatMap((check) => check(step));
  return [...new Map(sightings.map((sighting) => [findingId(sighting), sighting])).values()];
}
