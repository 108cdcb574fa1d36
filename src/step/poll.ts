// Settling for executors that cannot follow an action's consequences: look until the screen stands still.
import { setTimeout as sleep } from "node:timers/promises";
import type { Settling } from "../core/executor.js";
import type { Observation, UiNode } from "../core/observation.js";
import { compareTrees, isUnchanged, signature, type TreeChange } from "../snapshot/diff.js";
import { nodeLabel } from "../snapshot/node-text.js";
import { treeOf } from "../snapshot/tree.js";
import type { OpenApp } from "./open-app.js";
import { STEADY_MS } from "./watcher.js";

const BETWEEN_LOOKS_MS = 80;
/** An app that shows nothing for this long, over this many looks, has not reacted. */
const PATIENCE = { ms: 800, looks: 3 };
/** A clock or a meter changes at most this many texts at once. */
const MOST_TICKING = 3;

function stateOf(observation: Observation, restless: ReadonlySet<string>): string {
  const { presence, title, url, dialog, keyboard, windows, viewport } = observation;
  const nodes = observation.nodes
    .filter((node) => !restless.has(node.handle))
    .map(
      (node) =>
        `${signature(node).replace(/\d+/g, "0")}${Math.round(node.box.x)},${Math.round(node.box.y)}${node.focused}`,
    );
  return JSON.stringify([presence, title, url, dialog, keyboard, windows, viewport, nodes]);
}

const isSpinner = (node: UiNode): boolean =>
  node.visibility === "visible" && (node.busy === true || (node.role === "progressbar" && !node.value));

/** A change that a clock or a meter could have made: a few texts that differ only in their digits. */
function onlyTicks({ added, removed, moved }: TreeChange): boolean {
  const shape = (node: UiNode): string => signature(node).replace(/\d+/g, "0");
  if (moved.length > 0 || added.length === 0 || added.length > MOST_TICKING || added.length !== removed.length)
    return false;
  return added.every((node, i) => !node.editable && shape(node) === shape(removed[i] ?? node));
}

interface PollOptions {
  settleMs: number;
  /** The executor has proved the result already, so an unchanged screen need not be waited for. */
  proved: boolean;
  signal?: AbortSignal;
}

/** `before` is raw, and so is what it returns. */
export async function pollUntilStill(app: OpenApp, before: Observation, options: PollOptions): Promise<Settling> {
  const { watcher } = app;
  const [started, steady, restless] = [Date.now(), watcher.steady(), new Set(watcher.restless)];
  const first = stateOf(before, restless);
  const isNewSpinner = (node: UiNode): boolean => isSpinner(node) && !treeOf(before).get(node.handle);
  let [after, last, looks, unsettled] = [before, first, 0, undefined as string | undefined];
  for (;;) {
    await sleep(BETWEEN_LOOKS_MS);
    after = await app.observe();
    const [state, elapsed, spinner] = [stateOf(after, restless), Date.now() - started, after.nodes.find(isNewSpinner)];
    const reacted = options.proved || state !== first || !isUnchanged(compareTrees(before, after, restless));
    looks++;
    const still = state === last && looks > 1 && !spinner;
    if (after.presence !== "running" || options.signal?.aborted) break;
    if (still && (reacted || (elapsed >= PATIENCE.ms && looks >= PATIENCE.looks))) break;
    if (elapsed >= options.settleMs && looks >= PATIENCE.looks) {
      if (!still) unsettled = spinner ? `${nodeLabel(spinner)} was still showing` : "the screen kept changing";
      break;
    }
    last = state;
  }
  watcher.note(after, false);

  const change = compareTrees(before, after, restless);
  const unknown = change.added.filter((node) => !steady.has(node.handle));
  if (options.proved || !onlyTicks(change) || unknown.length < change.added.length) {
    const hidden = !options.proved && isUnchanged(change) && !isUnchanged(compareTrees(before, after));
    const doubt = hidden && before.nodes.some((node) => restless.has(node.handle) && node.actionable);
    return { after, ambient: [...restless], unsettled, doubt: doubt ? "a control was changing anyway" : undefined };
  }
  // These digits were not watched for long enough before the action. A clock gives itself away by going on.
  await sleep(STEADY_MS);
  const later = await app.observe();
  watcher.note(later, true);
  const ticking = unknown.filter((node) => watcher.restless.has(node.handle));
  const doubt = ticking[0] && `only ${nodeLabel(ticking[0])} changed, and it goes on changing by itself`;
  return { after: later, ambient: [...watcher.restless], unsettled, doubt };
}
