import type { Action } from "../../core/action.js";
import type { Outcome } from "../../core/outcome.js";
import type { ScreenVisit } from "../../journal/entries.js";
import type { Moment, WalkStep } from "./walks.js";

/** Steps that belong together: one that leads somewhere, and the filling in that came just before it. */
export interface Transition {
  from?: ScreenVisit;
  to?: ScreenVisit;
  steps: WalkStep[];
}

const FIELDS = /^(textbox|searchbox|spinbutton|checkbox|radio|combobox|listbox|option|slider)$/;

function fillsIn({ action, element }: Outcome): boolean {
  if (action.verb === "key") return !/Enter|Escape/.test(action.keys);
  return ["set", "type", "upload"].includes(action.verb) || FIELDS.test(element?.role ?? "");
}

/** A press on a bare point may count without showing, as a calculator's "+" does. */
const hadEffect = ({ verdict, rawPoint }: Outcome): boolean =>
  ["changed", "satisfied", "unverified"].includes(verdict) || (verdict === "no_effect" && rawPoint !== undefined);

export const actionsOf = (transitions: readonly Transition[]): Action[] =>
  transitions.flatMap((transition) => transition.steps.flatMap((step) => step.via ?? step.outcome.replay));

export const lastOutcome = (transition: Transition): Outcome | undefined => transition.steps.at(-1)?.outcome;

export const isRestart = (transition: Transition): boolean => lastOutcome(transition)?.action.verb === "restart";

/** Going back leads elsewhere after another path. */
export const dependsOnHistory = (transition: Transition): boolean =>
  /^(restart|back|forward)$/.test(lastOutcome(transition)?.action.verb ?? "");

/** A walk up to a moment, without the steps that did nothing. With `keepLast`, the last step stays whatever it did. */
export function transitionsUpTo({ walk, taken }: Moment, keepLast = false): Transition[] {
  const transitions: Transition[] = [];
  let open: Transition | undefined;
  for (const [position, step] of walk.steps.slice(0, taken).entries()) {
    if (!hadEffect(step.outcome) && !(keepLast && position === taken - 1)) continue;
    const leavesFields = ["open", "restart", "back"].includes(step.outcome.action.verb);
    if (!open || leavesFields) {
      open = { from: step.from, steps: [] };
      transitions.push(open);
    }
    open.steps.push(step);
    open.to = step.to;
    if (step.to && !fillsIn(step.outcome)) open = undefined;
  }
  return transitions;
}

/** How likely a transition is to have changed what the app holds, as adding to a cart does. Zero for mere moving about. */
export function stateChangeScore(transition: Transition): number {
  const outcome = lastOutcome(transition);
  if (!outcome || !["press", "key", "set", "dialog", "drag"].includes(outcome.action.verb)) return 0;
  const wrote = outcome.events.some((event) => event.type === "request" && event.method !== "GET");
  if (!wrote && /^(link|tab)$/.test(outcome.element?.role ?? "")) return 0;
  const lines = outcome.diff?.lines ?? [];
  const counted = lines.length < 12 && lines.some((line) => /"[^"]*\d/.test(line));
  return 1 + Number(wrote) * 2 + Number(counted) * 2 + Number(transition.steps.length > 1);
}
