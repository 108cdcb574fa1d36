import type { AppEvent } from "../../core/events.js";
import type { Sighting } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import { controlLabel } from "../control-label.js";
import type { HeldEvent } from "../held-back.js";

/** A step, or a stretch of time without one, as its checks see it. */
export interface Step {
  outcome?: Outcome;
  before: Observation;
  after: Observation;
  events: readonly AppEvent[];
  /** What was held back from the present document, in this step or earlier. */
  held: HeldEvent[];
}

/** Such as `Pressing the button "Save"`, to begin a sentence with. Undefined for what no control set off. */
export function trigger({ outcome }: Step): string | undefined {
  if (!outcome?.element) return undefined;
  return `${outcome.action.verb === "press" ? "Pressing" : "Using"} the ${controlLabel(outcome.element)}`;
}

/** What a check says of a step, as a sighting on the element that was acted on. */
export function sightingOf(step: Step, claim: Omit<Sighting, "source" | "elements" | "viewport">): Sighting {
  const acted = step.outcome?.element;
  const elements = acted ? [acted].map(({ ref: _ref, ...element }) => element) : [];
  return { ...claim, source: "measured", elements, viewport: step.before.viewport };
}
