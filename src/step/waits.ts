// The steps that only look: they look again and again, until their condition is met or their time is up.
import { setTimeout as sleep } from "node:timers/promises";
import type { ActionOf, Locator, LookingStep } from "../core/action.js";
import type { Observation, UiNode } from "../core/observation.js";
import { locatorText } from "../snapshot/action-text.js";
import { nodeLabel } from "../snapshot/node-text.js";
import { treeOf } from "../snapshot/tree.js";
import type { ActionResult } from "./action-result.js";
import { absent, inDialog, judgeAssertion, met, unknown, type WaitState } from "./assertions.js";
import { crashResult } from "./guards.js";
import type { OpenApp } from "./open-app.js";
import { matchesOf, notFound } from "./resolve.js";
import { waitOutToast } from "./toasts.js";

const WAIT_SECONDS = 10;
export const ASSERTION_SECONDS = 2;

const inUse = (node: UiNode): boolean => node.visibility !== "hidden" && node.visibility !== "blocked";

async function waitFor(app: OpenApp, { any, fail = [] }: ActionOf<"wait">, screen: Observation): Promise<WaitState> {
  const matching = async (locator: Locator): Promise<UiNode[]> =>
    (await matchesOf(app, locator, screen)).all.filter(inUse);
  for (const locator of fail) {
    const [node] = await matching(locator);
    const seen = inDialog(locator, screen) ?? (node && `${nodeLabel(node, 300)} appeared`);
    if (seen) return { verdict: "rejected", summary: `${seen}, which the wait was to fail on`, node, final: true };
  }
  let disabled: UiNode | undefined;
  for (const locator of any) {
    const said = inDialog(locator, screen);
    if (said) return met(said);
    const { best } = await matchesOf(app, locator, screen);
    // A disabled "Continue" is waited for, whatever other text has that word in it.
    const nodes = screen.dialog ? [] : best.some(inUse) ? best.filter(inUse) : await matching(locator);
    const enabled = nodes.find((node) => !node.disabled && !treeOf(screen).controlOf(node)?.disabled);
    if (enabled) return met(`${nodeLabel(enabled, 200)} is there`, enabled);
    disabled ??= nodes[0];
  }
  if (disabled) return { verdict: "not_found", summary: `${nodeLabel(disabled)} is there, but still disabled` };
  const [first] = any;
  if (first === undefined) return { verdict: "satisfied", summary: "nothing that it was to fail on appeared" };
  const { hint } = notFound(app, first, screen);
  return { verdict: "not_found", summary: `nothing matches ${any.map(locatorText).join(" or ")}`, hint };
}

async function waitState(app: OpenApp, action: LookingStep, screen: Observation): Promise<WaitState> {
  const crash = crashResult(screen);
  if (crash) return { ...crash, final: true };
  if (action.verb === "pause") return { verdict: "satisfied", summary: "the time has passed" };
  if (screen.presence !== "running")
    return unknown(`the app is ${screen.presence === "frozen" ? "frozen" : "not in front"}`);
  if (action.verb === "wait") return waitFor(app, action, screen);
  if (action.verb !== "gone") return judgeAssertion(app, action, screen);
  // A wait that runs out makes no claim about what is right.
  const state = await absent(app, action.target, screen);
  return state.verdict === "failed" ? { ...state, verdict: "unverified" } : state;
}

/** Looks until the condition is met or the time is up, starting from the app's latest screen. */
export async function waitOn(
  app: OpenApp,
  action: LookingStep,
  signal?: AbortSignal,
): Promise<ActionResult & { node?: UiNode }> {
  const usual = action.verb === "wait" || action.verb === "gone" ? WAIT_SECONDS : ASSERTION_SECONDS;
  const seconds = (action.verb === "keep" ? undefined : action.seconds) ?? usual;
  const deadline = Date.now() + seconds * 1000;
  let screen = await app.latest();
  for (let pause = 25; ; pause = Math.min(pause * 1.5, 200)) {
    const { final, verdict, summary, hint, node } = await waitState(app, action, screen);
    const left = deadline - Date.now();
    if (!final && left <= 0 && verdict === "unverified" && node && (await waitOutToast(app, node.handle, signal))) {
      screen = await app.latest();
      continue;
    }
    if (final || left <= 0) {
      return {
        verdict,
        summary: final || verdict === "satisfied" ? summary : `${summary} after ${seconds} s`,
        hint,
        node,
      };
    }
    await sleep(action.verb === "pause" ? left : Math.min(pause, left), undefined, { signal }).catch(() => {});
    if (signal?.aborted) return { verdict: "unverified", summary: "the wait was interrupted" };
    screen = await app.observe();
  }
}
