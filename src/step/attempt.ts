// Sends one exact action, waits for its consequences and rules on them.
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
import { isStill } from "./effects.js";
import { deathOf } from "./guards.js";
import { guardPolicy, policyFor, writeGuardOf } from "./policy.js";
import { pollUntilStill } from "./poll.js";
import { judgePixels, PAINTING } from "./repaint.js";
import type { Ruling } from "./ruling.js";
import type { Scene } from "./scene.js";
import { judge } from "./verdict.js";

const SETTLE_MS = 10_000;

export interface Attempt {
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
export function shownDiff(
  scene: Scene,
  change: TreeChange,
  before: Observation,
  after: Observation,
  scrolled: boolean,
): TreeDiff | undefined {
  const old = treeOf(before);
  let shown = change;
  if (scrolled) {
    // A list that reuses its rows has given these elements another meaning.
    for (const node of change.added) if (old.get(node.handle)?.name !== node.name) scene.refs.release(node.handle);
    const fresh = new Set(change.added);
    const entered = (node: UiNode): boolean =>
      node.visibility === "visible" && old.get(node.handle)?.visibility === "offscreen";
    if (change.moved.length === 0)
      shown = { ...change, added: after.nodes.filter((node) => fresh.has(node) || entered(node)) };
  }
  const [added, moved] = [unwrapped(shown.added, treeOf(after)), unwrapped(shown.moved, treeOf(after))];
  return diffLines({ added, moved, removed: unwrapped(shown.removed, old) }, (node) => scene.refs.show(node, after));
}

/** A step that looks irreversible comes this far only on a person's yes, which lifts the hold on its requests too. */
function allowedFor(scene: Scene, { action, node }: Attempt, seen: Observation, policy: Policy): Policy {
  const approved = policy.confirm && guardPolicy(scene, action, node, seen, policy)?.guard === "irreversible";
  return policyFor(approved ? { ...policy, allowDestructive: true } : policy, scene.executor.capabilities);
}

function requestRules(scene: Scene, plan: Attempt, screen: Observation, policy?: Policy): RequestRules | undefined {
  const { action, node } = plan;
  const guard = writeGuardOf(scene);
  if (!policy) {
    // An alert that proofwalk closes in passing holds up the work of the step before.
    if (action.verb !== "dialog" || screen.dialog?.type !== "alert") guard.rules = undefined;
    return guard.rules;
  }
  const onWrite: Parameters<typeof guard.begin>[0]["onWrite"] = (write) => {
    const step = actionText(node && "target" in action ? { ...action, target: describeElement(node, screen) } : action);
    policy.onWrite?.(scene.secrets.redactDeep({ ...write, step }));
  };
  return guard.begin({ action, node, screen, policy, onWrite });
}

/** Leaves the screen that it ended on as the scene's latest. */
export async function attempt(
  scene: Scene,
  plan: Attempt,
  options: StepOptions,
): Promise<Ruling & { change?: TreeChange; before?: Observation }> {
  const { executor, eyes, watcher } = scene;
  const { action, exact, node, secret } = plan;
  const { policy, signal, settleMs = SETTLE_MS } = options;
  const seen = eyes.raw ?? (await eyes.look());
  const polls = !executor.capabilities.settles;
  if (polls) watcher.note(seen, true);
  const pictured = polls && seen.presence === "running" && (PAINTING.has(action.verb) || seen.degenerate);
  const picture = pictured ? await executor.capture().catch(() => undefined) : undefined;

  const origins = policy && policy.origins.length > 0 ? policy.origins : undefined;
  const allowed = policy && allowedFor(scene, plan, seen, policy);
  const requests = requestRules(scene, plan, seen, allowed);
  const delivery = await executor.perform(exact, { seen, requests, origins, secret, settleMs, signal });
  if (action.verb === "restart") writeGuardOf(scene).restarted();
  if (delivery.status !== "delivered" && delivery.status !== "unknown") {
    const { status, detail, hint, events } = delivery as Extract<typeof delivery, { hint?: string }>;
    const now = await eyes.look();
    const death = seen.presence === "running" ? deathOf(now) : undefined;
    const guard = delivery.status === "rejected" ? delivery.guard : undefined;
    return { ...(death ?? { verdict: status, summary: detail ?? status, hint, guard }), events };
  }

  const proved = delivery.readBack !== undefined || delivery.scrolled !== undefined;
  let settling: Settling = delivery.settling ?? (await pollUntilStill(scene, seen, { settleMs, proved, signal }));
  await eyes.accept(settling.after);
  const before = settling.before ?? seen;
  let ruling = judge({ action, node, before, delivery, settling });
  const undecided = ruling.verdict === "no_effect" || (ruling.verdict === "unverified" && !delivery.readBack);
  if (picture && undecided && settling.after.presence === "running" && !(proved && !seen.degenerate)) {
    const pixels = await judgePixels(scene, { before, picture, settling, node });
    // The caret of a field moves without a trace in its tree.
    const inField = action.verb === "key" && treeOf(settling.after).focused?.editable;
    const doubt = settling.doubt ?? pixels.doubt ?? (inField ? "a caret or a selection may have moved" : undefined);
    settling = { ...settling, repainted: pixels.repainted, doubt };
    ruling = judge({ action, node, before, delivery, settling });
  }
  return { ...(allowed ? writeGuardOf(scene).conclude(ruling, before, settling.after, allowed) : ruling), before };
}

/** A ruling with its change written out as a diff against `before`. */
export function withDiff(scene: Scene, ruling: Ruling & { change?: TreeChange; before?: Observation }): Ruling {
  const { change, before, ...rest } = ruling;
  const after = scene.eyes.raw;
  if (!before || !after || after.presence === "frozen") return rest;
  const scrolled = !isStill(rest.scrolled);
  const whole = change ?? compareTrees(before, after);
  return isUnchanged(whole) && !scrolled ? rest : { ...rest, diff: shownDiff(scene, whole, before, after, scrolled) };
}
