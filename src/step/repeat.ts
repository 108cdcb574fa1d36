// A key that is pressed many times over, as one step with one diff.
import type { StepOptions } from "../core/driver.js";
import { succeeded } from "../core/outcome.js";
import { attempt, type PlannedInput } from "./attempt.js";
import type { OpenApp } from "./open-app.js";

/** Each press gets a result of its own, and the first that changes nothing is the last. */
export async function repeat(
  app: OpenApp,
  plan: PlannedInput,
  times: number,
  options: StepOptions,
): ReturnType<typeof attempt> {
  const first = await attempt(app, plan, options);
  const events = [...(first.events ?? [])];
  let [last, made] = [first, 1];
  // Only the first press is aimed: the others go to wherever it left the focus.
  const again = {
    action: { ...plan.action, target: undefined },
    exact: { ...plan.exact, target: undefined },
  } as PlannedInput;
  for (; made < times && last.verdict === "changed" && !app.lastSeen?.dialog; made++) {
    options.signal?.throwIfAborted();
    last = await attempt(app, again, options);
    events.push(...(last.events ?? []));
  }
  if (made === 1 && (times === 1 || first.verdict !== "changed")) return first;
  const whole = { ...last, events, before: first.before, change: undefined };
  if (last.verdict === "changed") {
    const sent = made < times ? `only ${made} of them were sent; ` : "";
    return { ...whole, summary: `${sent}at the last press, ${last.summary}` };
  }
  if (last.verdict !== "no_effect" && !succeeded(last.verdict))
    return { ...whole, summary: `at press ${made}, ${last.summary}` };
  const summary = `only ${made - 1} of them changed anything, and it stopped at the next`;
  return { ...whole, verdict: "changed", summary, hint: undefined };
}
