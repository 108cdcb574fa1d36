import { isDeepStrictEqual } from "node:util";
import { ZodError } from "zod";
import type { Action } from "../../core/action.js";
import { type Outcome, succeeded } from "../../core/outcome.js";
import type { PlannedStep } from "../../core/planner.js";
import { oneLine, quote } from "../../core/text.js";
import { issuesText } from "../../models/json-reply.js";
import { quotedData } from "../../models/quoted.js";
import { outcomeText } from "../../snapshot/outcome-text.js";
import type { ToolCall, ToolResult } from "./conversation.js";
import { InvalidCall } from "./invalid-call.js";
import { type CallContext, StepBuilder } from "./step-builder.js";

/** One tool call, with the steps and notes that it was translated into. */
export interface TranslatedCall<C extends ToolCall = ToolCall>
  extends Pick<StepBuilder, "steps" | "notes" | "remarks"> {
  call: C;
  /** Why it, or the rest of it, could not be translated. */
  error?: string;
  /** It came after a call that could not be performed. */
  dropped?: boolean;
}

const MAX_RESULT_CHARS = 1200;

/** These are the words that Anthropic's toolset prescribes. The other providers prescribe none. */
const notExecuted = ({ builtIn }: ToolCall): string =>
  `Not executed: an earlier ${builtIn ? "computer " : ""}action in this turn failed.`;

function translateCall<C extends ToolCall>(call: C, context: CallContext): TranslatedCall<C> {
  const builder = new StepBuilder(context);
  const { steps, notes, remarks } = builder;
  try {
    call.act(builder);
    return { call, steps, notes, remarks };
  } catch (error) {
    if (!(error instanceof InvalidCall || error instanceof ZodError)) throw error;
    const why = error instanceof ZodError ? `Wrong arguments for ${call.name}: ${issuesText(error)}.` : error.message;
    return { call, steps, notes, remarks, error: why };
  }
}

/** Moving the pointer to where it then acts is one gesture. As a step of its own it would have no effect. */
function isMoveToNextTarget(action: Action, next: Action | undefined): boolean {
  if (action.verb !== "hover" || !next || !("target" in next)) return false;
  return isDeepStrictEqual(action.target, next.target);
}

/** Translates the calls of one reply, up to the first that cannot be performed. */
export function translateCalls<C extends ToolCall>(
  calls: readonly C[],
  context: CallContext,
  said: string,
): TranslatedCall<C>[] {
  let stopped = false;
  const entries = calls.map((call): TranslatedCall<C> => {
    if (call.blocked !== undefined) stopped = true;
    const entry = translateCall(call, context);
    // A note is about the picture that the model saw, so it holds whatever became of the actions.
    if (stopped) return entry.notes.length > 0 ? entry : { call, steps: [], notes: [], remarks: [], dropped: true };
    stopped = entry.error !== undefined;
    return entry;
  });
  const all = entries.flatMap((entry) => entry.steps);
  return entries.map((entry) => {
    const { question, intent = said } = entry.call;
    const steps: PlannedStep[] = entry.steps
      .filter((step) => !isMoveToNextTarget(step.action, all[all.indexOf(step) + 1]?.action))
      .map((step) => ({ ...step, intent: oneLine(intent, 300) || undefined }));
    if (question === undefined || entry.dropped || (entry.error && steps.length === 0)) return { ...entry, steps };
    // A safety question about a screenshot still needs a step for a person to approve.
    const [first = { action: { verb: "pause", seconds: 0 } }, ...rest] = steps;
    const more = rest.length > 0 ? ` (a yes covers ${steps.length} actions)` : "";
    return { ...entry, steps: [{ ...first, question: `${oneLine(question, 400)}${more}` }, ...rest] };
  });
}

interface CallResults<C extends ToolCall> {
  results: ToolResult<C>[];
  /** A safety question that no person approved. */
  refused?: string;
  /** A safety question was never asked, and the provider accepts no result for its call without an approval. */
  unanswerable: boolean;
}

/** The answer to each call, from the verdicts of its steps. */
export function resultsOf<C extends ToolCall>(
  entries: readonly TranslatedCall<C>[],
  outcomes: readonly Outcome[],
): CallResults<C> {
  const left = [...outcomes];
  const found: CallResults<C> = { results: [], unanswerable: false };
  let stopped = false;
  for (const { call, steps, notes, remarks, error, dropped } of entries) {
    const own = left.splice(0, steps.length);
    const skipped = dropped || own.length < steps.length || (stopped && own.length + notes.length === 0);
    if (call.question !== undefined) {
      if (!own[0]) found.unanswerable = true;
      else if (own[0].guard === "safety") found.refused = quote(call.question, 200);
    }
    const verdicts = own.map((outcome) => quotedData("result", [outcomeText(outcome, MAX_RESULT_CHARS)]));
    const ending = own.length > 0 ? "The rest was not executed." : notExecuted(call);
    const lines = [...verdicts, ...(skipped ? [ending] : [...remarks, ...(error ? [`Error: ${error}`] : [])])];
    const failed = skipped || error !== undefined || own.some(({ verdict }) => !succeeded(verdict));
    found.results.push({ call, failed, text: lines.join("\n") || "Done." });
    if (failed) stopped = true;
  }
  return found;
}
