import { EXIT } from "../../core/errors.js";
import type { AppEvent } from "../../core/events.js";
import { succeeded, VERDICT_EXIT } from "../../core/outcome.js";
import { count, oneLine } from "../../core/text.js";
import { eventText, outcomeText } from "../../snapshot/outcome-text.js";
import { clip, DEFAULT_CHARS, fitting, limitOf } from "../limit.js";
import type { StepResult, StepsResult } from "./perform.js";

/** The room that a step before the last gets at most, and the room below which it gets one line. */
const EARLIER_MOST = 1200;
const EARLIER_LEAST = 300;
/** The last step's share of the room. */
const LAST_SHARE = 0.6;

export function stepsExit({ steps, error }: StepsResult): number {
  return VERDICT_EXIT[steps.at(-1)?.verdict ?? "satisfied"] || (error?.exit ?? EXIT.ok);
}

function headline({ steps, total, error }: StepsResult): string {
  const verdict = steps.at(-1)?.verdict ?? "satisfied";
  const left = total > steps.length ? `; ${count(total - steps.length, "step")} not tried` : "";
  if (!succeeded(verdict)) return `${verdict}: stopped at step ${steps.length} of ${total}${left}`;
  if (error) return `error: after step ${steps.length} of ${total}${left}`;
  const overall = steps.some((step) => step.verdict === "changed") ? "changed" : "satisfied";
  return `${overall}: all ${count(total, "step")} done`;
}

function stepText(step: StepResult, limit: number, withDiff: boolean): string {
  const files = step.artifacts.map((file) => `\nSaved ${oneLine(file, 400)}`).join("");
  return outcomeText(withDiff ? step : { ...step, diff: undefined }, limit - files.length) + files;
}

/** The steps before the last, sharing `room`. If even one line each is too much, the first ones give way. */
function earlierText(steps: StepResult[], room: number, withDiff: boolean): string[] {
  const each = Math.min(room / steps.length, room > DEFAULT_CHARS ? room : EARLIER_MOST);
  const texts = steps.map((step, index) => {
    const text = stepText(step, each, withDiff);
    return `${index + 1}. ${each < EARLIER_LEAST ? oneLine(text.split("\n", 1)[0] ?? "", 160) : text}`;
  });
  const shown = fitting(texts.toReversed(), room, (text) => text).reverse();
  const hidden = steps.length - shown.length;
  return hidden > 0 ? [`… ${count(hidden, "earlier step")} succeeded, left out here; see --json.`, ...shown] : shown;
}

/** A request that is held back at every step is told once. */
function withoutRepeatedHolds(steps: StepResult[]): StepResult[] {
  const told = new Set<string>();
  const isNews = (event: AppEvent): boolean => event.type !== "held" || told.size < told.add(eventText(event)).size;
  return steps.map((step) => ({ ...step, events: step.events.filter(isNews) }));
}

/** The verdict first. The last step gets most of the room, since it tells where the app is now. */
export function stepsText(result: StepsResult, input: { maxChars?: number }): string {
  const { total, error, snapshot, picture } = result;
  const steps = withoutRepeatedHolds(result.steps);
  const limit = limitOf(input);
  const withDiff = snapshot === undefined;
  const tail = [error && `Error: ${oneLine(error.message, 600)}`, picture && `Saved ${picture}`, snapshot];
  const room = limit - tail.join("\n").length - 200;
  const last = steps.at(-1);
  const lastText = last && stepText(last, steps.length > 1 ? room * LAST_SHARE : room, withDiff);
  const earlier = earlierText(steps.slice(0, -1), room - (lastText?.length ?? 0), withDiff);
  const body = total === 1 ? [lastText] : [headline(result), ...earlier, last && `${steps.length}. ${lastText}`];
  return clip([...body, ...tail].filter(Boolean).join("\n"), limit);
}
