import type { Action } from "../core/action.js";
import type { Outcome } from "../core/outcome.js";
import type { Moment, Place, TrailStep } from "./trail.js";

/** Steps that belong together: one that leads somewhere, and the filling in that came just before it. */
export interface Hop {
  from?: Place;
  to?: Place;
  steps: TrailStep[];
}

const FIELDS = /^(textbox|searchbox|spinbutton|checkbox|radio|combobox|listbox|option|slider)$/;

function fillsIn({ action, element }: Outcome): boolean {
  if (action.verb === "key") return !/Enter|Escape/.test(action.keys);
  return ["set", "type", "upload"].includes(action.verb) || FIELDS.test(element?.role ?? "");
}

const leftATrace = ({ verdict }: Outcome): boolean => ["changed", "satisfied", "unverified"].includes(verdict);

export const actionsOf = (hops: readonly Hop[]): Action[] =>
  hops.flatMap((hop) => hop.steps.flatMap((step) => step.via ?? step.outcome.replay));

export const lastOutcome = (hop: Hop): Outcome | undefined => hop.steps.at(-1)?.outcome;

export const isRestart = (hop: Hop): boolean => lastOutcome(hop)?.action.verb === "restart";

/** A walk up to a moment, without the steps that did nothing. With `keepLast`, the last step stays whatever it did. */
export function hopsUpTo({ trail, taken }: Moment, keepLast = false): Hop[] {
  const hops: Hop[] = [];
  let open: Hop | undefined;
  for (const [position, step] of trail.steps.slice(0, taken).entries()) {
    if (!leftATrace(step.outcome) && !(keepLast && position === taken - 1)) continue;
    const leavesFields = ["open", "restart", "back"].includes(step.outcome.action.verb);
    if (!open || leavesFields) {
      open = { from: step.from, steps: [] };
      hops.push(open);
    }
    open.steps.push(step);
    open.to = step.to;
    if (step.to && !fillsIn(step.outcome)) open = undefined;
  }
  return hops;
}

/** How likely a hop is to have changed what the app holds, as adding to a cart does. Zero for mere moving about. */
export function lastingness(hop: Hop): number {
  const outcome = lastOutcome(hop);
  if (!outcome || !["press", "key", "set", "dialog", "drag"].includes(outcome.action.verb)) return 0;
  const wrote = outcome.events.some((event) => event.type === "request" && event.method !== "GET");
  if (!wrote && /^(link|tab)$/.test(outcome.element?.role ?? "")) return 0;
  const lines = outcome.diff?.lines ?? [];
  const counted = lines.length < 12 && lines.some((line) => /"[^"]*\d/.test(line));
  return 1 + Number(wrote) * 2 + Number(counted) * 2 + Number(hop.steps.length > 1);
}
