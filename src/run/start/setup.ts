import type { Action } from "../../core/action.js";
import type { Driver } from "../../core/driver.js";
import { ProofwalkError } from "../../core/errors.js";
import type { Observation } from "../../core/observation.js";
import { succeeded, type Verdict } from "../../core/outcome.js";
import { actionText } from "../../snapshot/action-text.js";
import { resembles } from "../../snapshot/identity.js";
import { loginFormOn } from "../../snapshot/login-form.js";
import type { StepTaken } from "../actors.js";
import { LoginAttempt } from "../login/login-attempt.js";
import { closeAlerts } from "../page-state.js";

export type SetupStep = (action: Action) => Promise<Pick<StepTaken, "outcome" | "before" | "ending">>;

/** What a set-up that worked has shown. */
export interface SetupResult {
  /** The screen that it began on, and the one that it led to. */
  before: Observation;
  after: Observation;
  /** The screen on which it entered a login, if it did. */
  loginScreen?: Observation;
}

interface SetupOptions {
  step: SetupStep;
  signal?: AbortSignal;
  /** How the same steps went before. */
  earlier?: SetupResult;
}

const LEAVES_PAGE = /^(open|reload|back|restart)$/;

/** A profile or a native app may keep its login over a restart, and then has no form to fill in. */
const isStillSignedIn = (now: Observation, { before, after, loginScreen }: SetupResult): boolean =>
  loginScreen !== undefined && !loginFormOn(now) && resembles(now, after) && !resembles(now, before);

/**
 * Performs steps that a user wrote. It throws at the first that fails, and when the login among them is refused. Where
 * the app is still signed in, it makes none and gives `earlier` back.
 */
export async function performSetup(
  driver: Driver,
  steps: readonly Action[],
  options: SetupOptions,
): Promise<SetupResult> {
  const { signal, earlier, step } = options;
  const first = await driver.latest();
  if (earlier && isStillSignedIn(first, earlier)) return earlier;
  const login = new LoginAttempt(driver, signal);
  const attempt = async (action: Action): Promise<{ verdict: Verdict; why?: string }> => {
    const { outcome, before, ending } = await step(action);
    const { verdict, summary, hint = "" } = outcome;
    const worked = succeeded(verdict) && !ending;
    if (outcome.element || worked) await login.noteStep(outcome, before);
    const result = ending?.reason ?? `${verdict}, ${summary.replace(/\.$/, "")}.`;
    return { verdict, why: worked ? undefined : `${result} ${hint}` };
  };
  for (const [index, action] of steps.entries()) {
    signal?.throwIfAborted();
    if (LEAVES_PAGE.test(action.verb)) await login.awaitAnswer();
    // An alert that greets the first page would keep the next from being opened.
    if (action.verb === "open") await closeAlerts(driver, signal);
    const wasSent = login.isSent;
    let { verdict, why } = await attempt(action);
    // Behind a step that fails just now may be a login that is refused, or only slow.
    if (why && login.isSent && /^(not_found|no_effect|unverified)$/.test(verdict)) {
      await login.awaitAnswer();
      if (!wasSent) why = undefined;
      else if (verdict === "not_found") ({ why } = await attempt(action));
    }
    if (why) throw new ProofwalkError(`Set-up step ${index + 1} (${actionText(action)}) failed: ${why}`);
  }
  await login.conclude();
  return { before: first, after: await driver.latest(), loginScreen: login.screen };
}
