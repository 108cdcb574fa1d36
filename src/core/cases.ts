import type { Action } from "./action.js";
import type { Severity } from "./finding.js";

/** Steps that end in assertions of the right behaviour. */
export interface TestCase {
  name: string;
  /** What the specification asks for: its words, or its id. */
  requirement?: string;
  /** The case whose end this one begins at. */
  from?: string;
  severity: Severity;
  steps: Action[];
}

export interface CaseResult extends Pick<TestCase, "name" | "requirement" | "from"> {
  /** `fail`: an assertion did not hold. `blocked`: another step failed, which is the script's fault and no finding. */
  result: "pass" | "fail" | "blocked";
  /** How many assertions held. */
  held: number;
  /** The step at which it stopped, from 1, in words, and what was seen there. */
  step?: number;
  expected?: string;
  seen?: string;
  /** The nearest matches, or what the screen offers. */
  hint?: string;
  /** What limits the result, such as an assertion that held only on the second try. */
  remark?: string;
  /** The id of a failed case's finding. */
  finding?: string;
}

export interface Requirement {
  /** `R1`, `R2` and so on, in the order of the specification. Absent for one that only a case names. */
  id?: string;
  text: string;
}

export interface RequirementResult extends Requirement {
  /** It has passed when all of its cases have, and at least one assertion held. */
  result: "passed" | "failed" | "not_tested";
  /** The names of its cases. */
  cases: string[];
}
