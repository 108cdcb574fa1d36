// Sends one exact action, waits for its consequences and judges them.
import type { Action, ExactAction } from "../core/action.js";
import type { Policy, StepOptions } from "../core/driver.js";
import type { Settling } from "../core/executor.js";
import type { Observation, UiNode } from "../core/observation.js";
import type { TreeDiff } from "../core/outcome.js";
import type { RequestRules } from "../core/requests.js";
import { actionText } from "../snapshot/action-text.js";
import { describeElement } from "../snapshot/describe.js";
import { compareTrees, diffLines, isUnchanged, type TreeChange } from "../snapshot/diff.js";
import { type Tree, treeOf } from "../snapshot/tree.js";
import { isMereWrapper } from "../snapshot/wrappers.js";
import type { ActionResult } from "./action-result.js";
import { isStill } from "./effects.js";
import { crashResult } from "./guards.js";
import type { OpenApp } from "./open-app.js";
import { guardPolicy, policyFor, writeGuardOf } from "./policy.js";
import { pollUntilStill } from "./poll.js";
import { judgePixels, PAINTING } from "./repaint.js";
import { judge } from "./verdict.js";

const SETTLE_MS = 10_000;

export interface PlannedInput {
  /** With its values filled in. */
  action: Action;
  exact: ExactAction;
  node?: UiNode;
  secret?: boolean;
}

/** Leaves out a wrapper whose control is listed too. */
function unwrapped(nodes: UiNode[], tree: Tree): UiNode[] {
  const parents = new Set(nodes.map((node) => node.parent));
  return nodes.filter((node) => !(parents.has(node.handle) && isMereWrapper(node, tree)));
}

/** The diff as it is shown. After a scroll it is what came into view. */
function shownDiff(
  app: OpenApp,
  change: TreeChange,
  before: Observation,
  after: Observation,
  scrolled: boolean,
): TreeDiff | undefined {
  const old = treeOf(before);
  let shown = change;
  if (scrolled) {
    // A list that reuses its rows has given these elements another meaning.
    for (const node of change.added) if (old.get(node.handle)?.name !== node.name) app.refs.release(node.handle);
    const fresh = new Set(change.added);
    const entered = (node: UiNode): boolean =>
      node.visibility === "visible" && old.get(node.handle)?.visibility === "offscreen";
    if (change.moved.length === 0)
      shown = { ...change, added: after.nodes.filter((node) => fresh.has(node) || entered(node)) };
  }
  const [added, moved] = [unwrapped(shown.added, treeOf(after)), unwrapped(shown.moved, treeOf(after))];
  return diffLines({ added, moved, removed: unwrapped(shown.removed, old) }, (node) => app.refs.show(node, after));
}

/** A step that looks irreversible comes this far only on a person's yes, which lifts the hold on its requests too. */
function allowedFor(app: OpenApp, { action, node }: PlannedInput, seen: Observation, policy: Policy): Policy {
  const approved = policy.confirm && guardPolicy(app, action, node, seen, policy)?.guard === "irreversible";
  return policyFor(approved ? { ...policy, allowDestructive: true } : policy, app.executor.capabilities);
}

function requestRules(
  app: OpenApp,
  plan: PlannedInput,
  screen: Observation,
  policy?: Policy,
): RequestRules | undefined {
  const { action, node } = plan;
  const guard = writeGuardOf(app);
  if (!policy) {
    // An alert that proofwalk closes in passing holds up the work of the step before.
    if (action.verb !== "dialog" || screen.dialog?.type !== "alert") guard.rules = undefined;
    return guard.rules;
  }
  const onWrite: Parameters<typeof guard.begin>[0]["onWrite"] = (write) => {
    const step = actionText(node && "target" in action ? { ...action, target: describeElement(node, screen) } : action);
    policy.onWrite?.(app.secrets.redactDeep({ ...write, step }));
  };
  return guard.begin({ action, node, screen, policy, onWrite });
}

/** Leaves the screen that it ended on as the app's latest. */
export async function attempt(
  app: OpenApp,
  plan: PlannedInput,
  options: StepOptions,
): Promise<ActionResult & { change?: TreeChange; before?: Observation }> {
  const { executor, watcher } = app;
  const { action, exact, node, secret } = plan;
  const { policy, signal, settleMs = SETTLE_MS } = options;
  const seen = app.lastSeen ?? (await app.observe());
  const polls = !executor.capabilities.settles;
  if (polls) watcher.note(seen, true);
  const pictured = polls && seen.presence === "running" && (PAINTING.has(action.verb) || seen.degenerate);
  const picture = pictured ? await executor.capture().catch(() => undefined) : undefined;

  const origins = policy && policy.origins.length > 0 ? policy.origins : undefined;
  const allowed = policy && allowedFor(app, plan, seen, policy);
  const requests = options.requests ?? requestRules(app, plan, seen, allowed);
  const ifEmpty = options.madeUp && !policy?.allowDestructive;
  const delivery = await executor.perform(exact, { seen, requests, origins, secret, ifEmpty, settleMs, signal });
  if (action.verb === "restart") writeGuardOf(app).restarted();
  if (delivery.status !== "delivered" && delivery.status !== "unknown") {
    const { status, detail, hint, events } = delivery as Extract<typeof delivery, { hint?: string }>;
    const now = await app.observe();
    const death = seen.presence === "running" ? crashResult(now) : undefined;
    const guard = delivery.status === "rejected" ? delivery.guard : undefined;
    return { ...(death ?? { verdict: status, summary: detail ?? status, hint, guard }), events };
  }

  const proved = delivery.readBack !== undefined || delivery.scrolled !== undefined;
  let settling: Settling = delivery.settling ?? (await pollUntilStill(app, seen, { settleMs, proved, signal }));
  await app.accept(settling.after);
  const before = settling.before ?? seen;
  let result = judge({ action, node, before, delivery, settling });
  const undecided = result.verdict === "no_effect" || (result.verdict === "unverified" && !delivery.readBack);
  if (picture && undecided && settling.after.presence === "running" && !(proved && !seen.degenerate)) {
    const pixels = await judgePixels(app, { before, picture, settling, node });
    // The caret of a field moves without a trace in its tree.
    const inField = action.verb === "key" && treeOf(settling.after).focused?.editable;
    const doubt = settling.doubt ?? pixels.doubt ?? (inField ? "a caret or a selection may have moved" : undefined);
    settling = { ...settling, repainted: pixels.repainted, doubt };
    result = judge({ action, node, before, delivery, settling });
  }
  return { ...(allowed ? writeGuardOf(app).conclude(result, before, settling.after, allowed) : result), before };
}

/** A result with its change written out as a diff against `before`. */
export function withDiff(
  app: OpenApp,
  result: ActionResult & { change?: TreeChange; before?: Observation },
): ActionResult {
  const { change, before, ...rest } = result;
  const after = app.lastSeen;
  if (!before || !after || after.presence === "frozen") return rest;
  const scrolled = !isStill(rest.scrolled);
  const whole = change ?? compareTrees(before, after);
  return isUnchanged(whole) && !scrolled ? rest : { ...rest, diff: shownDiff(app, whole, before, after, scrolled) };
}
