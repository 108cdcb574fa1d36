// Makes the steps of a case. Testing, confirming and rechecking all do it this way.
import { type Action, isAssertion } from "../../core/action.js";
import { ProofwalkError } from "../../core/errors.js";
import { didNotHold, letsStepsGoOn, type Outcome } from "../../core/outcome.js";
import type { RequestRules } from "../../core/requests.js";
import type { Actor } from "../../run/actors.js";
import { closeAlerts } from "../../run/page-state.js";
import type { Run } from "../../run/run.js";

export interface Performed {
  outcomes: Outcome[];
  /** The step that ended it early. It `failed` if it is an assertion that does not hold. */
  stop?: { index: number; failed: boolean; seen: string; hint?: string };
}

export interface CaseStepOptions {
  /** Who makes the step at this place. By default the user, whom no guard holds back. */
  actorOf?(index: number): Actor;
  requests?: RequestRules;
  /** Is asked after each step. */
  givesUp?(): boolean;
}

/** The app's server or its process is gone, so no other case can be made either. */
class AppLost extends ProofwalkError {}

/** What an assertion that does not hold saw. */
export const seenIn = ({ summary }: Outcome): string => summary.replace(/ after [\d.]+ s$/, "");

/** Input that arrived and changed nothing may be the very defect, so a later assertion decides. */
const leftToAssertion = ({ verdict }: Outcome, later: readonly Action[]): boolean =>
  verdict === "no_effect" && later.some(isAssertion);

async function stepPastAlerts(run: Run, action: Action, actor: Actor, requests?: RequestRules) {
  const taken = await run.step(action, actor, { travel: true, requests });
  const underAlert =
    /^(intercepted|unverified)$/.test(taken.outcome.verdict) && taken.before.dialog && action.verb !== "dialog";
  return underAlert && (await closeAlerts(run.driver, run.options.signal))
    ? run.step(action, actor, { travel: true, requests })
    : taken;
}

export async function performCase(
  run: Run,
  steps: readonly Action[],
  options: CaseStepOptions = {},
): Promise<Performed> {
  const outcomes: Outcome[] = [];
  const stopped = (index: number, seen: string, more = {}): Performed => ({
    outcomes,
    stop: { index, failed: false, seen, ...more },
  });
  for (const [index, action] of steps.entries()) {
    const taken = await stepPastAlerts(run, action, options.actorOf?.(index) ?? "userReplay", options.requests).catch(
      (error) => {
        if (run.options.signal?.aborted || !(error instanceof ProofwalkError)) throw error;
        return error.message;
      },
    );
    if (typeof taken === "string") return stopped(index, taken);
    const { outcome, ending, loaded } = taken;
    outcomes.push(outcome);
    if (ending?.status === "error") throw new AppLost(ending.reason);
    if (ending || !loaded) return stopped(index, ending?.reason ?? "the next page did not finish loading");
    if (outcome.discard || options.givesUp?.()) return stopped(index, "a request that it made was held back");
    const { verdict, summary, hint } = outcome;
    if (didNotHold(outcome)) return stopped(index, seenIn(outcome), { failed: true, hint });
    if (!letsStepsGoOn(outcome) && !leftToAssertion(outcome, steps.slice(index + 1)))
      return stopped(index, `${verdict}: ${summary}`, { hint });
    // Whatever should be absent is absent from a page that has crashed.
    const { nodes, dialog } = await run.driver.latest();
    const isBlank = !dialog && !nodes.some(({ name, actionable }) => name || actionable);
    if (isAssertion(action) && isBlank) return stopped(index, "the page is blank, so the assertion proves nothing");
  }
  return { outcomes };
}
