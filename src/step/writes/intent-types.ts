import type { Observation, UiNode } from "../../core/observation.js";
import type { Risk } from "../../snapshot/risk.js";
import type { EnteredValues } from "./entered.js";

export interface Intent {
  /** `fill` enters a value in a field that held none. `change` is whatever is not known to be one of the others. */
  kind: "navigate" | "fill" | "create" | "change";
  /** For `create`, what a request must show where the screen leaves a doubt: a value that was entered, or no record's id. */
  needs?: "entered value" | "no id";
  /** It would save a form that holds stored values. */
  edits?: boolean;
  /** The record that it acts on bears the run's mark. */
  own?: boolean;
  /** The first text of its form began empty, whatever the others held. */
  beganEmpty?: boolean;
  risk?: Risk;
  control?: UiNode;
}

export interface IntentContext {
  screen: Observation;
  entered: EnteredValues;
  userFiles: boolean;
  signedIn?: boolean;
  /** Of the step before, which may have opened the dialog that this one answers. */
  previous?: Intent;
}
