import type { Action } from "./action.js";
import type { Conditions } from "./conditions.js";

/** A journey as proofwalk writes it. One that a person writes may also give steps as `verb:argument` strings. */
export interface Journey {
  schema_version: 1;
  target: string;
  /** How the app must be shown for the steps to lead to the same place. */
  conditions?: Conditions;
  steps: Action[];
}
