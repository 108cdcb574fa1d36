import type { AppEvent } from "../../core/events.js";
import type { Observation } from "../../core/observation.js";
import type { ElementRecord, Outcome } from "../../core/outcome.js";
import { nodeOf } from "../control-identity.js";
import { controlLabel } from "../control-label.js";
import type { HeldEvent } from "../held-back.js";

/** A step, or a stretch of time without one, as its checks see it. Boxes are those of the screen before it. */
export interface StepFacts {
  /** Absent for what the app did outside any step, as when it first loaded. */
  outcome?: Outcome;
  before: Observation;
  after: Observation;
  events: readonly AppEvent[];
  /** What was held back from the present document, in this step or earlier. */
  held: HeldEvent[];
  /** A model opened an address of its own making. */
  guessed?: boolean;
}

/** Such as `Pressing the button "Save"`, to begin a sentence with. Undefined for what no control set off. */
export function trigger({ outcome, before }: StepFacts): string | undefined {
  if (!outcome?.element) return undefined;
  const { element } = outcome;
  const named = element.name ? { ...element, description: nodeOf(before, element)?.description } : element;
  return `${outcome.action.verb === "press" ? "Pressing" : "Using"} the ${controlLabel(named)}`;
}

/** The element that the step acted on, as the `elements` of a failure. */
export function actedOn({ outcome }: StepFacts): ElementRecord[] {
  return outcome?.element ? [outcome.element].map(({ ref: _ref, ...element }) => element) : [];
}
