// The guards that bind every planner before its step is made. A step that a user wrote does not pass through here.

import type { Action } from "../core/action.js";
import type { Policy } from "../core/driver.js";
import type { Capabilities } from "../core/executor.js";
import type { Observation, UiNode } from "../core/observation.js";
import { liftingHint } from "../core/requests.js";
import { isLoopback } from "../core/target.js";
import { quote } from "../core/text.js";
import type { Risk } from "../snapshot/risk.js";
import { treeOf } from "../snapshot/tree.js";
import { type ActionResult, rejected } from "./action-result.js";
import { excluded, excludedPath } from "./exclude.js";
import type { OpenApp } from "./open-app.js";
import { holdFor, mayChange, standingRisk } from "./writes/decide.js";
import { controlSetOff } from "./writes/intent.js";
import { WriteGuard } from "./writes/write-guard.js";

/** All that is done outside loopback by a browser that cannot hold a request back. */
const ONLY_LOOKS = /^(open|back|forward|restart|scroll|reveal|viewport|window)$/;

const guards = new WeakMap<OpenApp, WriteGuard>();

export function writeGuardOf(app: OpenApp): WriteGuard {
  const guard = guards.get(app) ?? new WriteGuard(app.executor.capabilities);
  guards.set(app, guard);
  return guard;
}

/** The policy as far as this executor can carry it out. */
export function policyFor(policy: Policy, { intercepts, throwaway }: Capabilities): Policy {
  const safe = Boolean(intercepts && throwaway && policy.throwaway !== false);
  return { ...policy, throwaway: safe, trials: safe && policy.trials };
}

export const holdsWrites = (policy: Policy | undefined, { url }: Observation): boolean =>
  policy !== undefined && !policy.allowWrites && url !== undefined && /^https?:/.test(url) && !isLoopback(url);

/**
 * Whether a risky control may be pressed all the same, with every request held. A sign-out needs no request to lose
 * the login, and a link that is held shows nothing.
 */
export const mayTry = (risk: Risk, control: UiNode | undefined, policy: Policy): boolean =>
  policy.trials === true && risk.sort !== "sign out" && !risk.inAddress && !control?.href?.match(/^https?:[^#]*$/);

function guardOrigin(address: string | undefined, policy: Policy): ActionResult | undefined {
  if (address === undefined || /^javascript:/i.test(address)) return undefined;
  const origin = URL.canParse(address) ? new URL(address).origin : "null";
  if (origin !== "null" && policy.origins.includes(origin)) return undefined;
  const hint = origin === "null" ? undefined : "Add it with --allow-origin.";
  return rejected("origin", `${quote(address)} is outside the app`, hint);
}

/** `node` is the element that the action is aimed at, if any. */
export function guardPolicy(
  app: OpenApp,
  action: Action,
  node: UiNode | undefined,
  screen: Observation,
  given: Policy,
): ActionResult | undefined {
  const { capabilities } = app.executor;
  const policy = policyFor(given, capabilities);
  if (action.verb === "cursorclick" && !policy.allowCursor) {
    return rejected("cursor", "it would move the real pointer", "Use press, or allow it with --allow-cursor.");
  }
  if (action.verb === "open" && /^\s*javascript:/i.test(action.url))
    return rejected("origin", "a script is no address");
  const touched = controlSetOff(action, node, screen);
  const control = touched && (treeOf(screen).controlOf(touched) ?? touched);
  // A download that the page made itself, or a link inside a native app, leads to no other origin.
  const inPage = capabilities.surface === "browser" && !/^(blob|data):/.test(control?.href ?? "");
  const away = guardOrigin(action.verb === "open" ? action.url : inPage ? control?.href : undefined, policy);
  if (away) return away;
  const entry = excludedPath(action.verb === "open" ? action.url : control?.href, policy);
  if (entry) return excluded(entry);

  const remote = holdsWrites(policy, screen);
  if (remote && (touched?.submits || control?.submits) && control?.form !== undefined) {
    return rejected("writes", "it would submit a form outside loopback", "Allow that with --allow-writes.");
  }
  const intent = writeGuardOf(app).intentOf(action, node, screen, policy);
  const dismisses = action.verb === "dialog" && (action.answer === "dismiss" || screen.dialog?.type === "alert");
  const risk = dismisses ? undefined : standingRisk(intent, policy);
  if (risk && !mayTry(risk, control, policy)) {
    const hint = liftingHint(holdFor(risk));
    return rejected("irreversible", `it looks irreversible (${quote(risk.word, 40)})`, hint);
  }
  if (capabilities.intercepts || dismisses) return undefined;
  if (remote && !ONLY_LOOKS.test(action.verb)) {
    const summary = "this driver cannot hold back a writing request, and the site is outside loopback";
    return rejected("writes", summary, "Allow writes with --allow-writes.");
  }
  // With no way to see the request, the form that would be saved is all there is to go by.
  if (!control || !intent.edits || intent.own || mayChange(policy)) return undefined;
  return rejected("changes", "it would save a form that holds stored values", liftingHint("change"));
}
