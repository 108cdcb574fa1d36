import { bottom, centre } from "../core/geometry.js";
import type { UiNode } from "../core/observation.js";
import { squash } from "../core/text.js";
import type { Tree } from "./tree.js";

const ITEM_ROLES = new Set(["row", "listitem", "article", "treeitem", "figure"]);
const REACH = 8;
const LENGTH = 80;

const onSameLine = (a: UiNode, b: UiNode): boolean => centre(b.box).y >= a.box.y && centre(b.box).y <= bottom(a.box);

/** Neighbours on one side, nearest first, up to the next look-alike, whose own they would be. */
function neighbours(tree: Tree, node: UiNode, step: 1 | -1): UiNode[] {
  const found: UiNode[] = [];
  for (let distance = 1; distance <= REACH; distance++) {
    const next = tree.nodes[tree.position(node) + step * distance];
    if (!next || (next.role === node.role && next.name === node.name)) break;
    found.push(next);
  }
  return found;
}

function nodesAround(tree: Tree, node: UiNode, item: UiNode | undefined): UiNode[] {
  if (item) return [item, ...tree.descendants(item, 2 * REACH)];
  const before = neighbours(tree, node, -1);
  const beside = [...before, ...neighbours(tree, node, 1)].filter(
    (other) => onSameLine(node, other) && !other.actionable,
  );
  const headings = before.filter((other) => other.role === "heading").slice(0, 1);
  return beside.some((other) => other.name) ? [...headings, ...beside] : [...headings, ...before.slice(0, 4)];
}

/** The row or card that a node is a part of. */
export const itemAround = (tree: Tree, node: UiNode): UiNode | undefined =>
  tree.ancestors(node).find((ancestor) => ITEM_ROLES.has(ancestor.role));

/** The texts that tell one "Delete" button from the next, most telling first. */
export function surroundings(tree: Tree, node: UiNode): string[] {
  const sections = tree.ancestors(node).filter((ancestor) => ancestor.name);
  const texts = [...nodesAround(tree, node, itemAround(tree, node)), ...sections]
    .map((other) => squash(other.name).slice(0, LENGTH))
    .filter((text) => text && text !== node.name);
  // A row's number or time belongs to its place, and stays behind when the row moves.
  const hasWord = (text: string): boolean => /\p{L}{2}/u.test(text);
  return [...new Set([...texts.filter(hasWord), ...texts.filter((text) => !hasWord(text))])];
}
