// Names what changed between two shots, from their trees.
import { area, type Box, encloses, grow, intersect, overlapArea } from "../../core/geometry.js";
import type { UiNode } from "../../core/observation.js";
import { quote } from "../../core/text.js";
import { compareTrees, signature } from "../../snapshot/diff.js";
import { nodeLabel, statesOf } from "../../snapshot/node-text.js";

export interface ChangedElement {
  change: "changed" | "added" | "removed" | "moved" | "repainted";
  role: string;
  name: string;
  /** The change in words, with app text quoted. */
  text: string;
  /** In pixels: of the picture before for what was removed, else of the picture after. */
  box: Box;
}

/** Pairing is quadratic, and a page that changed this much is not read element by element. */
const MOST_PAIRED = 300;
const SHOWN = 40;

function element(change: ChangedElement["change"], node: UiNode, text?: string): ChangedElement {
  const { role, name, box } = node;
  return { change, role, name, box, text: text ?? `${nodeLabel(node, SHOWN)} ${change}` };
}

/** Both texts from a little before where they part, so that the difference is in sight. */
function parting(old: string, fresh: string): string {
  let same = 0;
  while (same < old.length && old[same] === fresh[same]) same++;
  const from = same < SHOWN - 10 ? 0 : old.lastIndexOf(" ", same - 10) + 1 || same - 10;
  const [a, b] = [old, fresh].map((text) => quote((from ? "…" : "") + text.slice(from), SHOWN));
  return `${a} → ${b}`;
}

function changeOf(old: UiNode, fresh: UiNode): string {
  if (old.name !== fresh.name) return `${nodeLabel({ role: fresh.role, name: "" })} ${parting(old.name, fresh.name)}`;
  const content = (node: UiNode): string => node.value ?? node.text ?? "";
  const states = (node: UiNode): string => statesOf(node).join(", ") || "plain";
  const what =
    content(old) === content(fresh) ? `${states(old)} → ${states(fresh)}` : parting(content(old), content(fresh));
  return `${nodeLabel(fresh, SHOWN)} ${what}`;
}

/** A row or a link that is named after its content changes with it, and says nothing more. */
function innermost(nodes: UiNode[]): UiNode[] {
  const telling = nodes.filter((node) => node.name || node.value || node.actionable).slice(0, MOST_PAIRED);
  return telling.filter((node) => !telling.some((other) => other.parent === node.handle));
}

/** The nodes that came, went or say something else, among those for which `differs` sees another pixel. */
export function changedNodes(before: UiNode[], after: UiNode[], differs: (box: Box) => boolean): ChangedElement[] {
  const { added, removed } = compareTrees({ nodes: before }, { nodes: after });
  const seen = (nodes: UiNode[]): UiNode[] => innermost(nodes.filter(({ box }) => differs(box)));
  const went = new Set(seen(removed));
  const came = seen(added).map((fresh) => {
    const alike = [...went].filter(({ role, box }) => role === fresh.role && intersect(box, fresh.box));
    const [old] = alike.sort((a, b) => overlapArea(b.box, fresh.box) - overlapArea(a.box, fresh.box));
    if (old) went.delete(old);
    return old ? element("changed", fresh, changeOf(old, fresh)) : element("added", fresh);
  });
  return [...came, ...[...went].map((node) => element("removed", node))];
}

/** The smallest node that holds a region, else the one that has most of it. */
export function nodeAt(nodes: readonly UiNode[], region: Box): UiNode | undefined {
  const touched = nodes.filter(({ box, name, actionable }) => (name || actionable) && intersect(grow(box, 4), region));
  const holders = touched.filter(({ box }) => encloses(box, region, 4)).sort((a, b) => area(a.box) - area(b.box));
  return holders[0] ?? touched.sort((a, b) => overlapArea(b.box, region) - overlapArea(a.box, region))[0];
}

/** For regions that no changed node explains: the node that is drawn there. */
export function redrawnNodes(before: UiNode[], after: UiNode[], regions: readonly Box[]): ChangedElement[] {
  const nodes = new Set(regions.slice(0, MOST_PAIRED).flatMap((region) => nodeAt(after, region) ?? []));
  return [...nodes].map((node) => {
    const twins = before.filter((old) => old.name === node.name && signature(old) === signature(node));
    const stayed = twins.some(({ box }) => Math.abs(box.x - node.box.x) < 1 && Math.abs(box.y - node.box.y) < 1);
    return stayed || twins.length === 0
      ? element("repainted", node, `${nodeLabel(node, SHOWN)} looks different`)
      : element("moved", node);
  });
}
