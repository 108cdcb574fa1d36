// What an export is made from, whatever its format.
import { type Action, isAssertion, onlyLooks } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import type { Finding } from "../../core/finding.js";
import type { Outcome } from "../../core/outcome.js";
import type { Walk } from "../../run/graph/walks.js";

export interface FlowStep {
  action: Action;
  /** What came of this step in the run, where the journal has it. */
  outcome?: Outcome;
}

/** The way to a finding, or a walk from one fresh start. */
export interface Flow {
  name: string;
  target: string;
  conditions?: Conditions;
  steps: FlowStep[];
  finding?: Finding;
  /** The finding's screen has iframes, so its elements may be in one. */
  framed?: boolean;
}

/** Thrown for a step that the format cannot express. */
export class UnsupportedStep extends Error {}

/** These left the app as it was, so a test has nothing to repeat. */
const NOT_MADE = /^(not_found|stale|ambiguous|intercepted|rejected|not_delivered|no_effect)$/;

/** The finding is a case that fails, so its last step is all that a test of it has to assert. */
export function endsInAssertion({ finding, steps }: Pick<Flow, "finding" | "steps">): boolean {
  const last = steps.at(-1)?.action;
  return finding?.assertion !== undefined && last !== undefined && isAssertion(last);
}

/** A journey's steps, each with the outcome that the same step had in the run. */
export function withOutcomes(steps: readonly Action[], walks: readonly Walk[]): FlowStep[] {
  const keyOf = (action: Action): string => JSON.stringify(action, (_, value) => sorted(value));
  const outcomes = walks.flatMap((walk) => walk.steps.map(({ outcome }) => outcome)).reverse();
  const byStep = new Map(
    outcomes.flatMap((outcome) =>
      outcome.element || isAssertion(outcome.action)
        ? [outcome.replay, outcome.action].map((step) => [keyOf(step), outcome] as const)
        : [],
    ),
  );
  return steps.map((action) => ({ action, outcome: byStep.get(keyOf(action)) }));
}

function sorted(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)));
}

/** A run's walks, cut at each fresh start, with only the steps that did something. */
export function walksOf(walks: readonly Walk[], name: string): Flow[] {
  const flows = walks.flatMap(({ target, conditions, setup, steps }) => {
    const parts: FlowStep[][] = [[]];
    for (const { outcome, via } of steps) {
      const made =
        onlyLooks(outcome.action) || isAssertion(outcome.action)
          ? outcome.verdict === "satisfied"
          : !NOT_MADE.test(outcome.verdict);
      if (outcome.action.verb === "restart") parts.push([]);
      else if (made && via) parts.at(-1)?.push(...via.map((action) => ({ action })));
      else if (made) parts.at(-1)?.push({ action: outcome.replay, outcome });
    }
    const begun = (part: FlowStep[]): FlowStep[] => [...setup.map((action) => ({ action })), ...part];
    return parts.filter((part) => part.length > 0).map((part) => ({ name, target, conditions, steps: begun(part) }));
  });
  return flows.length > 1 ? flows.map((flow, index) => ({ ...flow, name: `${name}, walk ${index + 1}` })) : flows;
}
