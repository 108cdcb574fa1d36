// What a screen says, and what a step added to it.
import { bottom, right } from "../../../core/geometry.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { fold } from "../../../core/text.js";
import { deletes } from "../../../heuristics/scenario-words.js";
import { treeOf } from "../../../snapshot/tree.js";

/** A text that is longer than this is content, and no message or label. */
export const MESSAGE_LENGTH = 200;

const TOAST_MARGIN = 40;

/** Reads each screen once, as many properties ask the same of it. */
export function perScreen<T>(read: (screen: Observation) => T): (screen: Observation) => T {
  const known = new WeakMap<Observation, T>();
  return (screen) => known.get(screen) ?? (known.set(screen, read(screen)).get(screen) as T);
}

export const textOf = (node: UiNode): string => node.text ?? (node.name || (node.editable && node.value) || "");

const rowFieldsOn = perScreen(({ nodes }): Set<UiNode> => {
  const bare = nodes.filter((node, at) => {
    const above = nodes[at - 1];
    const hasCaption =
      above?.role === "text" && Math.abs(above.box.x - node.box.x) < 8 && node.box.y - above.box.y < 40;
    return node.role === "textbox" && !node.name && node.form === undefined && node.value && !hasCaption;
  });
  const isRepeated = (node: UiNode) =>
    bare.filter(({ box }) => box.x === node.box.x && box.height === node.box.height).length > 2;
  const isDeletable = (node: UiNode) =>
    nodes
      .slice(nodes.indexOf(node) + 1, nodes.indexOf(node) + 5)
      .some((next) => next.role === "button" && deletes(next.name || (next.description ?? "")));
  return new Set(bare.filter((node) => isRepeated(node) || isDeletable(node)));
});

/** A field with no label, among others like it or with a delete button after it, is a row that can be renamed in place. */
export const isRowField = (screen: Observation, node: UiNode): boolean =>
  Boolean(node.editable) && rowFieldsOn(screen).has(node);

/** The nodes that show words of their own, behind a dialog too. What a field holds is not among them. */
export function textsOn(screen: Observation): UiNode[] {
  return screen.nodes.filter(
    (node) =>
      node.visibility !== "hidden" &&
      (node.value === undefined || isRowField(screen, node)) &&
      node.role !== "img" &&
      textOf(node) !== "",
  );
}

/** A toast that goes when it is pressed takes a press too, and is no control. */
export const isControl = ({ actionable, role }: UiNode): boolean =>
  Boolean(actionable) && !/^(generic|alert|status|listitem)$/.test(role);

export const usableOn = ({ nodes }: Observation): UiNode[] =>
  nodes.filter(({ visibility }) => visibility !== "hidden" && visibility !== "blocked");

export const showing = (screen: Observation, text: string): UiNode[] =>
  textsOn(screen).filter((node) => fold(textOf(node)).includes(fold(text)));

/** The texts of `after` that `before` lacks, or has fewer of. */
export function appeared(before: Observation, after: Observation): UiNode[] {
  const left = new Map<string, number>();
  for (const node of textsOn(before)) left.set(textOf(node), (left.get(textOf(node)) ?? 0) + 1);
  return textsOn(after).filter((node) => {
    const had = left.get(textOf(node)) ?? 0;
    left.set(textOf(node), had - 1);
    return had <= 0;
  });
}

/** The share of one screen's texts that another shows too. */
export function shareKept(from: readonly UiNode[], to: Observation): number {
  const there = new Set(textsOn(to).map(textOf));
  return from.length === 0 ? 1 : from.filter((node) => there.has(textOf(node))).length / from.length;
}

const within = (screen: Observation, node: UiNode): UiNode[] => [node, ...treeOf(screen).ancestors(node)];

/** Toast libraries draw a small list in a corner of the window, outside the page's own parts. */
function isToastList({ role, parent, box }: UiNode, { viewport }: Observation): boolean {
  const isInCorner =
    viewport.width - right(box) < TOAST_MARGIN &&
    (box.y < TOAST_MARGIN || viewport.height - bottom(box) < TOAST_MARGIN);
  const isSmall =
    box.width < viewport.width / 2 &&
    box.height < viewport.height / 3 &&
    box.y >= 0 &&
    bottom(box) <= viewport.height + 1;
  return parent === undefined && /^list(item)?$/.test(role) && isInCorner && isSmall;
}

/** It is a part of a toast, an alert or a status line. */
export const isAnnounced = (screen: Observation, node: UiNode): boolean =>
  within(screen, node).some(
    (it) =>
      /^(alert|status)$/.test(it.role) ||
      (it.role === "region" && /notif|toast/i.test(it.name)) ||
      isToastList(it, screen),
  );

/** The places where a screen has just this text, other than in a message. */
export const copiesOf = (screen: Observation, text: string): UiNode[] =>
  textsOn(screen).filter((node) => textOf(node) === text && !isAnnounced(screen, node));

export const isDialog = ({ role, modal }: UiNode): boolean =>
  Boolean(modal) || role === "dialog" || role === "alertdialog";

export const hasDialog = (screen: Observation): boolean => Boolean(screen.dialog) || usableOn(screen).some(isDialog);

export const isInFrame = (screen: Observation, node: UiNode): boolean =>
  within(screen, node).some(({ role }) => /^(banner|navigation|contentinfo|menubar)$/.test(role));

/** The heading of the open dialog, or else the page's main one. */
export function headingOn(screen: Observation): UiNode | undefined {
  const headings = usableOn(screen).filter((node) => node.role === "heading" && !isInFrame(screen, node));
  return (
    headings.find((node) => within(screen, node).some(isDialog)) ??
    headings.find(({ level }) => level === 1) ??
    headings[0]
  );
}
