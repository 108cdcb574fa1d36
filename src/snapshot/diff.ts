import type { Observation, UiNode } from "../core/observation.js";
import type { TreeDiff } from "../core/outcome.js";
import { isSteady } from "./describe.js";
import { nodeLine, statesOf, wantsRef } from "./node-text.js";

export interface TreeChange {
  /** A node that changed in place is in both. */
  added: UiNode[];
  removed: UiNode[];
  /** The same nodes in another order: those that stand at a new place. */
  moved: UiNode[];
}

const LINES = 60;
/** What went matters less than what came, most of all when a whole page was replaced. */
const REMOVED_LINES = 10;
const MOST_COUNTS = 4;

/** What a node says. Its place, focus and visibility are left out: those change with a mere scroll or hover. */
export function signature(node: UiNode): string {
  return `${node.role}\n${node.name}\n${node.text ?? ""}\n${node.value ?? ""}\n${statesOf(node).join()}\n${node.options?.join() ?? ""}`;
}

interface Signed {
  node: UiNode;
  signature: string;
}

/** Controls with no name all say the same, so a new one stands in for an old one only if their hints agree too. */
function likeness({ node, signature }: Signed): string {
  if (node.name || !node.actionable) return signature;
  return `${signature}\n${node.placeholder || node.description || [node.testId, node.id].find(isSteady) || ""}`;
}

/** Those of `these` that `others` cannot pair off one for one. */
function surplus(these: Signed[], others: Signed[]): UiNode[] {
  const left = new Map<string, number>();
  for (const other of others) left.set(likeness(other), (left.get(likeness(other)) ?? 0) + 1);
  const unpaired: UiNode[] = [];
  for (const each of these) {
    const twins = left.get(likeness(each)) ?? 0;
    if (twins === 0) unpaired.push(each.node);
    else left.set(likeness(each), twins - 1);
  }
  return unpaired;
}

function withoutKept(these: Signed[], others: Signed[]): Signed[] {
  const kept = new Map(others.map((other) => [other.node.handle, other.signature]));
  return these.filter((each) => kept.get(each.node.handle) !== each.signature);
}

/** How a tree changed, apart from `ignored` handles. Nodes that were drawn anew just as they were are no change. */
export function compareTrees(
  before: Pick<Observation, "nodes">,
  after: Pick<Observation, "nodes">,
  ignored: ReadonlySet<string> = new Set(),
): TreeChange {
  if (before.nodes === after.nodes) return { added: [], removed: [], moved: [] };
  // An executor may hand over the very same nodes for the part of a long page that has not changed.
  let kept = 0;
  while (kept < before.nodes.length && before.nodes.at(-1 - kept) === after.nodes.at(-1 - kept)) kept++;
  const signed = ({ nodes }: Pick<Observation, "nodes">): Signed[] =>
    nodes
      .slice(0, nodes.length - kept)
      .filter((node) => node.visibility !== "hidden" && !ignored.has(node.handle))
      .map((node) => ({ node, signature: signature(node) }));
  const [old, fresh] = [signed(before), signed(after)];
  const [went, came] = [withoutKept(old, fresh), withoutKept(fresh, old)];
  const [added, removed] = [surplus(came, went), surplus(went, came)];
  const sameSet = added.length === 0 && removed.length === 0;
  const moved = sameSet ? fresh.filter((each, i) => each.signature !== old[i]?.signature).map(({ node }) => node) : [];
  return { added, removed, moved };
}

export const isUnchanged = (change: TreeChange): boolean =>
  change.added.length + change.removed.length + change.moved.length === 0;

const saysSomething = (node: UiNode): boolean => Boolean(node.name || node.value || node.actionable || node.modal);

/** "Showing 8 jobs" and "Showing 1 job" are the same line with another count. */
export const withoutCounts = (text: string): string => text.replace(/\d+|s\b/g, "");

/** A count that changed in place comes first, then what is in view. */
function mostTelling(nodes: UiNode[], others: UiNode[], limit: number): UiNode[] {
  const shapes = new Set(others.map(({ name }) => withoutCounts(name)));
  const counts = nodes
    .filter((node) => /\d/.test(node.name) && shapes.has(withoutCounts(node.name)))
    .slice(0, MOST_COUNTS);
  const telling = nodes.some(saysSomething) ? nodes.filter(saysSomething) : nodes;
  const inView = telling.filter((node) => node.visibility === "visible");
  const kept = new Set([...new Set([...counts, ...inView, ...telling.slice(0, limit)])].slice(0, limit));
  return telling.filter((node) => kept.has(node));
}

/** A change as a bounded list of `-` and `+` lines. */
export function diffLines(change: TreeChange, refOf: (node: UiNode) => string): TreeDiff | undefined {
  if (isUnchanged(change)) return undefined;
  const came = change.moved.length > 0 ? change.moved : change.added;
  const went = mostTelling(change.removed, came, came.length > 0 ? REMOVED_LINES : LINES / 2);
  const suffix = change.moved.length > 0 ? " (moved)" : "";
  const lines = [
    ...went.map((node) => `- ${nodeLine({ ...node, visibility: "visible", focused: false })}`),
    ...mostTelling(came, change.removed, LINES - went.length).map(
      (node) => `+ ${nodeLine(node, wantsRef(node) ? refOf(node) : undefined)}${suffix}`,
    ),
  ];
  const size = (nodes: UiNode[]): number => nodes.filter(saysSomething).length || nodes.length;
  return { lines, added: size(came), removed: size(change.removed) };
}
