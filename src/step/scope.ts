// The part of a screen that `Oslo >> Edit` looks in.
import type { Observation, UiNode } from "../core/observation.js";
import { isContainer } from "../snapshot/locator.js";
import { itemAround } from "../snapshot/surroundings.js";
import { treeOf } from "../snapshot/tree.js";
import type { OpenApp } from "./open-app.js";

/** A card that is one big link has all its words as its name. */
const isWholeCard = (node: UiNode, label: string): boolean =>
  node.actionable === true && node.name.length > 2 * label.length + 20;

async function cardOf(app: OpenApp, anchor: UiNode, label: string | undefined, among: UiNode[], screen: Observation) {
  const tree = treeOf(screen);
  const card = label !== undefined && !isContainer(anchor.role) && !isWholeCard(anchor, label);
  const handles = among.map(({ handle }) => handle);
  const told = await app.executor.queries.inside?.({ handle: anchor.handle, card, among: handles });
  const root = card ? (itemAround(tree, anchor) ?? tree.get(anchor.parent) ?? anchor) : anchor;
  const inside = told ?? [root, ...tree.descendants(root)].map(({ handle }) => handle);
  return new Set([...inside, (tree.controlOf(anchor) ?? anchor).handle]);
}

/**
 * Those of `among` that share a row, card or section with one of `anchors`. Without a `label` the anchors were found
 * by a selector or a ref, and are the containers themselves.
 */
export async function inScope(
  app: OpenApp,
  { anchors, label }: { anchors: UiNode[]; label?: string },
  among: UiNode[],
  screen: Observation,
): Promise<UiNode[]> {
  const cards = await Promise.all(anchors.map((anchor) => cardOf(app, anchor, label, among, screen)));
  // A filter chip or a title may have the same words as a row, and the whole list as its section.
  const holdsAnother = (card: Set<string>): boolean =>
    cards.some((other) => other.size < card.size && [...other].every((handle) => card.has(handle)));
  const smallest = cards.filter((card) => !holdsAnother(card));
  return among.filter(({ handle }) => smallest.some((card) => card.has(handle)));
}
