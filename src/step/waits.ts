// The verbs that only look: wait, gone, expect and pause.
import { setTimeout as sleep } from "node:timers/promises";
import type { ActionOf, Locator } from "../core/action.js";
import type { Observation, UiNode } from "../core/observation.js";
import { fold, quote } from "../core/text.js";
import { locatorText } from "../snapshot/action-text.js";
import { closeness } from "../snapshot/label.js";
import { parseLocator } from "../snapshot/locator.js";
import { nodeLabel } from "../snapshot/node-text.js";
import { treeOf } from "../snapshot/tree.js";
import type { ActionResult } from "./action-result.js";
import { crashResult } from "./guards.js";
import type { OpenApp } from "./open-app.js";
import { matchesOf, notFound, resolve } from "./resolve.js";

export type WaitAction = ActionOf<"wait" | "gone" | "expect" | "pause">;

/** How things stand after one look. Unless it is `final`, it is the result only if the time runs out. */
type WaitState = ActionResult & { node?: UiNode; final?: boolean };

const SECONDS = { wait: 10, gone: 10, expect: 2, pause: 0 };

const met = (summary: string, node?: UiNode): WaitState => ({ verdict: "satisfied", summary, node, final: true });
const unmet = (summary: string, node?: UiNode): WaitState => ({ verdict: "unverified", summary, node });
const inUse = (node: UiNode): boolean => node.visibility !== "hidden" && node.visibility !== "blocked";

function inDialog(locator: Locator, { dialog }: Observation): string | undefined {
  const wanted = typeof locator === "string" ? parseLocator(locator) : undefined;
  const says = dialog && wanted?.by === "label" && closeness(dialog.message, fold(wanted.label)) > 0;
  return says ? `a ${dialog.type} dialog says ${quote(dialog.message, 300)}` : undefined;
}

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

async function absent(app: OpenApp, target: Locator, screen: Observation): Promise<WaitState> {
  const { all, missing } = await matchesOf(app, target, screen);
  if (missing?.verdict === "not_found") return { ...missing, final: true };
  const node = all.find((each) => each.visibility !== "hidden");
  if (node) return unmet(`${nodeLabel(node, 200)} is still there`, node);
  if (screen.dialog) return unmet(`a dialog hides the screen: ${quote(screen.dialog.message)}`);
  if (screen.degenerate) return unmet("the app gives no usable tree");
  const unread = screen.skipped?.length ? " in what could be read" : "";
  return met(`nothing matches ${locatorText(target)}${unread}`);
}

async function expected(app: OpenApp, action: ActionOf<"expect">, screen: Observation): Promise<WaitState> {
  if (action.state === "absent") return absent(app, action.target, screen);
  if (action.state === "visible") {
    const { all, missing } = await matchesOf(app, action.target, screen);
    const node =
      all.find((each) => each.visibility === "visible") ?? all.find((each) => each.visibility === "offscreen");
    if (node)
      return met(
        `${nodeLabel(node, 200)} is ${node.visibility === "visible" ? "visible" : "drawn, further along the page"}`,
        node,
      );
    return all[0]
      ? unmet(`${nodeLabel(all[0])} is ${all[0].visibility}`, all[0])
      : (missing ?? notFound(app, action.target, screen));
  }
  const found = await resolve(app, action.target, screen, { purpose: "field" });
  if (!found.found) return found;
  const { node } = found;
  if (!node) return unmet("no element is at that point");
  const isField = node.editable === true || node.value !== undefined;
  const text = isField ? (node.value ?? "") : treeOf(screen).textInside(node);
  const wanted = fold(action.text ?? "");
  const agrees = wanted && !node.editable ? closeness(text, wanted) >= 2 : fold(text) === wanted;
  return agrees ? met(`it reads ${quote(text, 200)}`, node) : unmet(`it reads ${quote(text, 200)}`, node);
}

function waitState(app: OpenApp, action: WaitAction, screen: Observation): Promise<WaitState> | WaitState {
  const death = crashResult(screen);
  if (death) return { ...death, final: true };
  if (action.verb === "pause") return { verdict: "satisfied", summary: "the time has passed" };
  if (screen.presence !== "running")
    return unmet(`the app is ${screen.presence === "frozen" ? "frozen" : "not in front"}`);
  if (action.verb === "wait") return waitFor(app, action, screen);
  return action.verb === "gone" ? absent(app, action.target, screen) : expected(app, action, screen);
}

/** Looks until the condition is met or the time is up, starting from the app's latest screen. */
export async function waitOn(
  app: OpenApp,
  action: WaitAction,
  signal?: AbortSignal,
): Promise<ActionResult & { node?: UiNode }> {
  const seconds = action.seconds ?? SECONDS[action.verb];
  const deadline = Date.now() + seconds * 1000;
  let screen = await app.latest();
  for (let pause = 25; ; pause = Math.min(pause * 1.5, 200)) {
    const { final, verdict, summary, hint, node } = await waitState(app, action, screen);
    const left = deadline - Date.now();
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
