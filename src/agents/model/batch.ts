import { isDeepStrictEqual } from "node:util";
import { ZodError } from "zod";
import type { Action } from "../../core/action.js";
import { type Outcome, succeeded } from "../../core/outcome.js";
import type { PlannedStep } from "../../core/planner.js";
import { oneLine, quote } from "../../core/text.js";
import { issuesText } from "../../models/json-reply.js";
import { quotedData } from "../../models/quoted.js";
import { outcomeText } from "../../snapshot/outcome-text.js";
import type { Call, Result } from "./conversation.js";
import { Hands, type Reach } from "./hands.js";
import { Misstep } from "./misstep.js";

/** One call, and what was made of it. */
export interface Entry<C extends Call = Call> extends Pick<Hands, "steps" | "notes" | "remarks"> {
  call: C;
  /** Why it, or the rest of it, could not be translated. */
  error?: string;
  /** It came after a call that could not be performed. */
  dropped?: boolean;
}

const RESULT_ROOM = 1200;
const DROPPED = "Not performed, because an earlier action of this turn failed.";

function translateCall<C extends Call>(call: C, reach: Reach): Entry<C> {
  const hands = new Hands(reach);
  const { steps, notes, remarks } = hands;
  try {
    call.act(hands);
    return { call, steps, notes, remarks };
  } catch (error) {
    if (!(error instanceof Misstep || error instanceof ZodError)) throw error;
    const why = error instanceof ZodError ? `Wrong arguments for ${call.name}: ${issuesText(error)}.` : error.message;
    return { call, steps, notes, remarks, error: why };
  }
}

/** Moving the pointer to where it then acts is one gesture. As a step of its own it would have no effect. */
function leadsUpTo(action: Action, next: Action | undefined): boolean {
  if (action.verb !== "hover" || !next || !("target" in next)) return false;
  return isDeepStrictEqual(action.target, next.target);
}

/** Translates the calls of one reply, up to the first that cannot be performed. */
export function translate<C extends Call>(calls: readonly C[], reach: Reach, said: string): Entry<C>[] {
  let stopped = false;
  const entries = calls.map((call): Entry<C> => {
    if (call.blocked !== undefined) stopped = true;
    const entry = translateCall(call, reach);
    // A note is about the picture that the model saw, so it holds whatever became of the actions.
    if (stopped) return entry.notes.length > 0 ? entry : { call, steps: [], notes: [], remarks: [], dropped: true };
    stopped = entry.error !== undefined;
    return entry;
  });
  const all = entries.flatMap((entry) => entry.steps);
  return entries.map((entry) => {
    const { question, intent = said } = entry.call;
    const steps: PlannedStep[] = entry.steps
      .filter((step) => !leadsUpTo(step.action, all[all.indexOf(step) + 1]?.action))
      .map((step) => ({ ...step, intent: oneLine(intent, 300) || undefined }));
    if (question === undefined || entry.dropped || (entry.error && steps.length === 0)) return { ...entry, steps };
    // A question about a mere look still needs a step, for a person to say yes to.
    const [first = { action: { verb: "pause", seconds: 0 } }, ...rest] = steps;
    const more = rest.length > 0 ? ` (a yes covers ${steps.length} actions)` : "";
    return { ...entry, steps: [{ ...first, question: `${oneLine(question, 400)}${more}` }, ...rest] };
  });
}

export interface Review<C extends Call> {
  results: Result<C>[];
  /** A safety question that a person did not say yes to. */
  refused?: string;
  /** A safety question was never put, and its call cannot be answered without a yes. */
  unanswerable: boolean;
}

/** The answer to each call, from the verdicts of its steps. */
export function review<C extends Call>(entries: readonly Entry<C>[], outcomes: readonly Outcome[]): Review<C> {
  const left = [...outcomes];
  const found: Review<C> = { results: [], unanswerable: false };
  let stopped = false;
  for (const { call, steps, notes, remarks, error, dropped } of entries) {
    const own = left.splice(0, steps.length);
    const skipped = dropped || own.length < steps.length || (stopped && own.length + notes.length === 0);
    if (call.question !== undefined) {
      if (!own[0]) found.unanswerable = true;
      else if (own[0].guard === "safety") found.refused = quote(call.question, 200);
    }
    const verdicts = own.map((outcome) => quotedData("result", [outcomeText(outcome, RESULT_ROOM)]));
    const ending = own.length > 0 ? "The rest was not performed." : DROPPED;
    const lines = [...verdicts, ...(skipped ? [ending] : [...remarks, ...(error ? [`Error: ${error}`] : [])])];
    const failed = skipped || error !== undefined || own.some(({ verdict }) => !succeeded(verdict));
    found.results.push({ call, failed, text: lines.join("\n") || "Done." });
    if (failed) stopped = true;
  }
  return found;
}
