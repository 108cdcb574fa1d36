// Works out which nodes of two readings of a tree are the same elements.

import { type Box, bottom, centre, right } from "../../src/core/geometry.js";
import { groupsByKey } from "../../src/core/group-by.js";
import type { UiNode } from "../../src/core/observation.js";

/** Makes a landmark on the same line closer than any on another line. */
const ROW_WEIGHT = 1000;
/** If a smaller share of the names is left, the content was replaced and not relabelled. */
const SAME_CONTENT = 0.5;

/** From a node of the new reading to the same element in the old one. */
type Pairs = Map<UiNode, UiNode>;

/** With a new title, this share of the named nodes must be left for it to be the same screen. */
const SAME_SCREEN = 0.75;

const kindOf = (node: UiNode): string => `${node.role}\n${node.tag ?? ""}\n${node.id ?? ""}`;

/** Nodes with the same key look alike, whatever their value, state and position. */
export const similarityKey = (node: UiNode): string => `${kindOf(node)}\n${node.name}`;

/** A label that grows keeps its left edge, its middle or its right edge. */
function inPlace(a: Box, b: Box): boolean {
  const near = (p: number, q: number) => Math.abs(p - q) <= 2;
  return near(a.y, b.y) && (near(a.x, b.x) || near(centre(a).x, centre(b).x) || near(right(a), right(b)));
}

class TreeIndex {
  readonly alike: Map<string, UiNode[]>;
  private readonly byHandle: Map<string, UiNode>;
  /** For each node, the nodes at or under it whose name no other has. */
  private readonly landmarks = new Map<UiNode | undefined, UiNode[]>();

  constructor(readonly nodes: readonly UiNode[]) {
    this.alike = groupsByKey(nodes, similarityKey);
    this.byHandle = new Map(nodes.map((node) => [node.handle, node]));
    for (const node of nodes.filter((each) => each.name && this.isUnique(each))) {
      for (const holder of this.upFrom(node)) {
        const held = this.landmarks.get(holder);
        if (held) held.push(node);
        else this.landmarks.set(holder, [node]);
      }
    }
  }

  isUnique(node: UiNode): boolean {
    return this.alike.get(similarityKey(node))?.length === 1;
  }

  /** What tells a node from its look-alikes: the closest landmark in the smallest part of the tree that has one. */
  landmarkOf(node: UiNode): UiNode | undefined {
    const around = this.upFrom(node).find((holder) => this.landmarks.get(holder)?.some((each) => each !== node));
    const gap = ({ box }: UiNode) =>
      ROW_WEIGHT * Math.max(0, box.y - centre(node.box).y, centre(node.box).y - bottom(box)) +
      Math.hypot(centre(box).x - centre(node.box).x, centre(box).y - centre(node.box).y);
    const others = (this.landmarks.get(around) ?? []).filter((each) => each !== node);
    return others.reduce<UiNode | undefined>((best, each) => (best && gap(best) <= gap(each) ? best : each), undefined);
  }

  /** The node, its ancestors, and undefined for the whole tree. */
  upFrom(node: UiNode): (UiNode | undefined)[] {
    const parent = this.byHandle.get(node.parent ?? "");
    return [node, ...(parent ? this.upFrom(parent) : [undefined])];
  }
}

/** Pairs a node whose label changed where it stands, unless most of its kind did, as when a list turns its page. */
function pairRenamed(before: TreeIndex, after: TreeIndex, pairs: Pairs): void {
  const taken = new Set(pairs.values());
  const kinds = groupsByKey(after.nodes, kindOf);
  const left = groupsByKey(
    before.nodes.filter((node) => !taken.has(node)),
    kindOf,
  );
  for (const [kind, all] of kinds) {
    const renamed: [UiNode, UiNode][] = [];
    for (const node of all.filter((each) => !pairs.has(each))) {
      const there = (left.get(kind) ?? []).filter((old) => old.name !== node.name && inPlace(old.box, node.box));
      const [old] = there;
      if (old && there.length === 1 && (!before.isUnique(old) || !after.alike.has(similarityKey(old)))) {
        // A name that was already elsewhere on the screen may have moved up into this place.
        if (!before.alike.has(similarityKey(node)) || before.nodes.length === after.nodes.length)
          renamed.push([node, old]);
      }
    }
    const few = Math.max(all[0]?.actionable ? 1 : 2, all.length / 2);
    if (renamed.length > few) continue;
    for (const [node, old] of renamed.filter(([, each]) => !taken.has(each) && taken.add(each))) pairs.set(node, old);
  }
}

/** Look-alikes are the same when they stand by the same landmark, and as many stand there as before. */
function pairAlike(before: TreeIndex, after: TreeIndex, pairs: Pairs): void {
  const taken = new Set(pairs.values());
  for (const [key, nodes] of after.alike) {
    const open = nodes.filter((node) => !pairs.has(node));
    if (open.length === 0) continue;
    const olds = (before.alike.get(key) ?? []).filter((old) => !taken.has(old));
    const oldsAt = groupsByKey(olds, (old) => before.landmarkOf(old)?.handle ?? "none");
    const nodesAt = groupsByKey(open, (node) => {
      const landmark = after.landmarkOf(node);
      return landmark ? (pairs.get(landmark)?.handle ?? "new") : "none";
    });
    for (const [landmark, group] of nodesAt) {
      const were = oldsAt.get(landmark);
      if (were?.length !== group.length) continue;
      for (const [index, node] of group.entries()) pairs.set(node, were[index] ?? node);
    }
  }
}

export function pairNodes(oldNodes: readonly UiNode[], newNodes: readonly UiNode[], retitled: boolean): Pairs {
  const before = new TreeIndex(oldNodes);
  const after = new TreeIndex(newNodes);
  const pairs: Pairs = new Map();
  for (const node of newNodes.filter((each) => after.isUnique(each))) {
    const [old, second] = before.alike.get(similarityKey(node)) ?? [];
    if (old && !second) pairs.set(node, old);
  }

  const named = oldNodes.filter((node) => node.name);
  const kept = named.filter((node) => after.alike.has(similarityKey(node))).length / Math.max(1, named.length);
  if (retitled && kept < SAME_SCREEN) {
    // The "Done" of another screen is another button. Only the bars that all screens share keep their handles.
    const shared = (node: UiNode) =>
      after.upFrom(node).some((each) => /^(tab|tablist|menubar)$/.test(each?.role ?? ""));
    return new Map([...pairs].filter(([node]) => shared(node)));
  }
  if (kept >= SAME_CONTENT || named.length <= 1) pairRenamed(before, after, pairs);

  // The only "Delete" on the screen is another one if the row that it stood in has gone.
  const survivors = new Set(pairs.values());
  for (const [node, old] of [...pairs]) {
    const row = before.upFrom(old)[1];
    if (old.actionable && row && /^(row|listitem)$/.test(row.role) && row.name && !survivors.has(row))
      pairs.delete(node);
  }
  pairAlike(before, after, pairs);
  return pairs;
}
