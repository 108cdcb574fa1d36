// Who makes a step decides which guards apply to it, and what the Run does around it.
import { type Action, isAssertion, onlyLooks } from "../core/action.js";
import type { Driver, Policy, StepOptions } from "../core/driver.js";
import type { Sighting } from "../core/finding.js";
import type { Observation } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";
import type { PlannedStep } from "../core/planner.js";
import { quote } from "../core/text.js";
import type { Ending } from "../journal/entries.js";
import { actionText } from "../snapshot/action-text.js";

interface ActorRules {
  /** The policy and the write rules apply, and so does a time limit. */
  guarded?: boolean;
  /** The step is journalled as part of the walk, with what it shows to be broken. */
  inWalk?: boolean;
  /** The step checks judge it. Otherwise what the app does counts as done outside any step. */
  judged?: boolean;
  /** A page that the step began to load is waited for. */
  awaitsPage?: boolean;
  /** A step that meets a lost login is `intercepted`. */
  watchesLogin?: boolean;
}

export type Actor = "user" | "setup" | "planner" | "scenario" | "replay" | "userReplay";

export const ACTORS: Record<Actor, ActorRules> = {
  user: { inWalk: true, judged: true },
  /** A fresh start, and the steps that a user wrote to follow it. */
  setup: {},
  /** After its restart, a lost login or a held write, the Run brings the app back to where the walk began. */
  planner: { guarded: true, inWalk: true, judged: true, awaitsPage: true, watchesLogin: true },
  scenario: { guarded: true, judged: true, awaitsPage: true, watchesLogin: true },
  replay: { guarded: true, judged: true, awaitsPage: true },
  /** A replay of a step that a user wrote. */
  userReplay: { judged: true, awaitsPage: true },
};

export type RunStepOptions = Omit<PlannedStep, "action"> & Omit<StepOptions, "policy">;

export interface StepTaken {
  outcome: Outcome;
  before: Observation;
  /** What the step checks found. */
  sightings: Sighting[];
  /** False if the next page did not finish loading. */
  loaded: boolean;
  /** Set if the app or its server is gone. */
  ending?: Ending;
  /** What showed that the login was lost. */
  lostLogin?: string;
  /** The restart with which the Run discarded a page whose write was held. */
  restart?: Outcome;
}

/** These leave no doubt that the step was not made. */
export function wasNotMade({ verdict, action }: Outcome): boolean {
  if (action.verb !== "pause" && (onlyLooks(action) || isAssertion(action))) return verdict !== "satisfied";
  return /^(not_found|stale|ambiguous|intercepted|rejected|not_delivered)$/.test(verdict);
}

/** A provider's safety question is answered by a person. Without a yes, this gives the outcome of the step. */
export async function refusalOf(
  driver: Driver,
  action: Action,
  policy: Policy,
  { question, snap }: RunStepOptions,
): Promise<Outcome | undefined> {
  if (question === undefined) return undefined;
  const { element, action: replay } = await driver.preview(action, { policy, snap });
  const asked = driver.secrets.redact(quote(question, 400));
  const allowed = await policy.confirm?.(`Before it would ${actionText(replay)}, the provider asks: ${asked} Go on?`);
  if (allowed) return undefined;
  const answer = policy.confirm ? "the answer was no" : "there is no terminal on which a person could say yes";
  const summary = `the provider asked ${asked}, and ${answer}`;
  return { action, replay, element, verdict: "rejected", guard: "safety", summary, events: [], ms: 0 };
}

/** The step did not get through to the app, so it may be tried again. */
export const withLostLogin = (made: Outcome, sign: string): Outcome => ({
  ...made,
  verdict: "intercepted",
  summary: `the login was lost: ${sign}`,
  guard: undefined,
  hint: undefined,
});
