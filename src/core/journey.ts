import type { Action } from "./action.js";
import type { Conditions } from "./conditions.js";
import { stringsIn } from "./template.js";

/** A journey as proofwalk writes it. One that a person writes may also give steps as `verb:argument` strings. */
export interface Journey {
  /** Version 2 can hold literal braces, and has none of the app's left unescaped. */
  schema_version: 1 | 2;
  target: string;
  /** How the app must be shown for the steps to lead to the same place. */
  conditions?: Conditions;
  steps: Action[];
}

/** Steps without braces mean the same in both versions, so an older proofwalk may still read those. */
export function journeyWith<Parts extends Omit<Journey, "schema_version">>(parts: Parts): Journey & Parts {
  const braces = stringsIn(parts.steps).some((text) => text.includes("{{"));
  return { schema_version: braces ? 2 : 1, ...parts };
}
