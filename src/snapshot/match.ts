import type { Action, ElementDescription } from "../core/action.js";
import type { Observation, UiNode } from "../core/observation.js";
import { fold } from "../core/text.js";
import { closeness, WHOLE_WORDS } from "./label.js";
import { surroundings } from "./surroundings.js";
import { type Tree, treeOf } from "./tree.js";

const byName = new WeakMap<Tree, Map<string, UiNode[]>>();
const around = new WeakMap<Tree, Map<UiNode, string[]>>();

function named(tree: Tree, name: string): UiNode[] {
  let index = byName.get(tree);
  if (!index) {
    index = new Map();
    for (const node of tree.nodes) {
      const same = index.get(node.name);
      if (same) same.push(node);
      else index.set(node.name, [node]);
    }
    byName.set(tree, index);
  }
  return index.get(name) ?? [];
}

export function textsAround(tree: Tree, node: UiNode): string[] {
  const known = around.get(tree) ?? new Map<UiNode, string[]>();
  const texts = known.get(node) ?? surroundings(tree, node);
  around.set(tree, known.set(node, texts));
  return texts;
}

/** The nodes that agree with every part of a description. Those behind a modal count only when no other does. */
export function matchExactly(observation: Observation, wanted: ElementDescription): UiNode[] {
  const tree = treeOf(observation);
  const { name, within, nth, of } = wanted;
  const all = (name === undefined ? tree.nodes : named(tree, name)).filter(
    (node) =>
      node.visibility !== "hidden" &&
      (["role", "testId", "id", "description"] as const).every(
        (key) => wanted[key] === undefined || node[key] === wanted[key],
      ) &&
      (within === undefined || textsAround(tree, node).includes(within)),
  );
  const usable = all.filter((node) => node.visibility !== "blocked");
  const matches = usable.length > 0 ? usable : all;
  if (nth === undefined) return matches;
  // A place in a list of another length may be another element.
  return of === undefined || of === matches.length ? matches.slice(nth, nth + 1) : [];
}

/**
 * Like `matchExactly`, but survives a rebuild: an id may change, a name may change its case, and a name may change
 * altogether under a test id. What tells look-alikes apart is never dropped.
 */
export function matchDescription(observation: Observation, wanted: ElementDescription): UiNode[] {
  const exact = matchExactly(observation, wanted);
  if (exact.length > 0) return exact;
  const tree = treeOf(observation);
  const { role, name, testId, within, nth, of } = wanted;
  const isWithin = (node: UiNode): boolean =>
    within === undefined || textsAround(tree, node).some((text) => closeness(text, fold(within)) >= WHOLE_WORDS);
  const attempts: ((node: UiNode) => boolean)[] = [
    (node) =>
      Boolean(name) && fold(node.name) === fold(name ?? "") && (!testId || !node.testId || node.testId === testId),
    (node) => testId !== undefined && node.testId === testId,
  ];
  const candidates = matchExactly(observation, { role });
  for (const agrees of attempts) {
    const found = candidates.filter((node) => agrees(node) && isWithin(node));
    if (found.length === 0) continue;
    // Where the count has changed all are returned, which the caller reports as ambiguous, unless one is left.
    if (nth === undefined) return found;
    if (of === undefined || of === found.length) return found.slice(nth, nth + 1);
    return found.length > 1 ? found : [];
  }
  return [];
}

/** The nodes that a recorded press describes. Any other step has none. */
export const matchPress = (observation: Observation, action: Action): UiNode[] =>
  action.verb === "press" && typeof action.target === "object" && "role" in action.target
    ? matchDescription(observation, action.target)
    : [];
