// What an element reads, and texts that run over several elements.
import { type Box, bottom, right } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { fold } from "../core/text.js";
import { closeness, EXACT } from "./label.js";
import { treeOf } from "./tree.js";

/** A sentence is looked for over at most this many elements. */
const LONGEST_RUN = 6;

const isField = (node: UiNode): boolean => node.editable === true || node.value !== undefined;

export const textOfNode = (node: UiNode, screen: Observation): string =>
  isField(node) ? (node.value ?? "") : treeOf(screen).textInside(node);

const gapAcross = (a: Box, b: Box): number => Math.max(a.x - right(b), b.x - right(a));
const gapDown = (a: Box, b: Box): number => Math.max(a.y - bottom(b), b.y - bottom(a));

/** The value that belongs to a bare caption such as "Total": the nearer neighbour on its line, else above or below it. */
export function valueBeside(caption: UiNode, label: string, screen: Observation): UiNode | undefined {
  if (isField(caption) || caption.actionable || closeness(textOfNode(caption, screen), fold(label)) !== EXACT)
    return undefined;
  const tree = treeOf(screen);
  const says = (node: UiNode): boolean => node.visibility !== "hidden" && Boolean(node.name || node.value);
  const at = tree.position(caption);
  const next = tree.nodes.slice(at + 1 + tree.descendants(caption).length).find(says);
  if (at < 0 || caption.name.trim().endsWith(":")) return at < 0 ? undefined : next;
  const previous = tree.nodes.slice(0, at).findLast((node) => says(node) && !tree.ancestors(caption).includes(node));
  const neighbours = [next, previous].filter((node) => node !== undefined);
  const nearest = (along: typeof gapDown, apart: typeof gapDown): UiNode | undefined =>
    neighbours
      .filter(({ box }) => apart(box, caption.box) < 0)
      .sort((a, b) => Math.round(along(a.box, caption.box)) - Math.round(along(b.box, caption.box)))[0];
  return nearest(gapAcross, gapDown) ?? nearest(gapDown, gapAcross);
}

/** The first element of each run of neighbours that has a text only together, as "4" and "guests" have "4 guests". */
export function runsWith(label: string, { nodes }: Pick<Observation, "nodes">): UiNode[] {
  const wanted = fold(label);
  const pieces = nodes.filter((node) => node.name && node.visibility !== "hidden" && !isField(node));
  const has = (run: UiNode[]): boolean =>
    [" ", ""].some((space) => closeness(run.map(({ name }) => name).join(space), wanted) > 0);
  return pieces.filter((_, at) => {
    const run = pieces.slice(at, at + LONGEST_RUN);
    return has(run) && !has(run.slice(1));
  });
}
