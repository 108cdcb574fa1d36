// What stands around a control: its dialog, the fields that it sends, and the record that it belongs to.
import { bottom, centre } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { leaves, searches } from "../../heuristics/label-words.js";
import { treeOf } from "../../snapshot/tree.js";

/** Fields that no form element holds end at most this many other controls before their button. */
const CONTROLS_BETWEEN = 2;
const NODES_SEARCHED = 80;
const PAGER_NODES = 8;
const RECORD_ROLES = /^(row|listitem|article|treeitem)$/;
const FRAME_ROLES = /^(banner|navigation|contentinfo|menubar)$/;

export const dialogAround = (node: UiNode, screen: Observation): UiNode | undefined =>
  treeOf(screen)
    .ancestors(node)
    .find(({ modal, role }) => modal || role === "dialog" || role === "alertdialog");

/** It takes free text. Numbers, dates and choices have defaults in a new form too, so they tell nothing of its record. */
export const takesFreeText = ({ editable, options, role, inputType = "text" }: UiNode): boolean =>
  Boolean(editable) &&
  !options &&
  role !== "spinbutton" &&
  /^(text|textarea|email|tel|url|search|password)$/.test(inputType);

export const isSearchField = ({ role, name, placeholder = "", rules }: UiNode): boolean =>
  role === "searchbox" || rules?.fieldName === "q" || searches(`${name} ${placeholder}`);

const isField = (node: UiNode): boolean =>
  Boolean(node.editable || node.options) || node.checked !== undefined || node.inputType === "file";

/** The fields that a control would send: those of its form, or else the run of fields that ends with it. */
export function fieldsOf(control: UiNode, screen: Observation): UiNode[] {
  if (control.form !== undefined) return screen.nodes.filter((node) => node.form === control.form && isField(node));
  const at = treeOf(screen).position(control);
  const dialog = dialogAround(control, screen);
  const fields: UiNode[] = [];
  let between = 0;
  for (const node of screen.nodes.slice(Math.max(0, at - NODES_SEARCHED), at + 1).reverse()) {
    if (node.form !== undefined || dialogAround(node, screen) !== dialog) break;
    if (isField(node)) fields.unshift(node);
    else if (node.actionable && node !== control && ++between > CONTROLS_BETWEEN) break;
  }
  return fields;
}

/** Whether it is the one way to send its form. */
export const isOnlySubmit = (control: UiNode, { nodes }: Observation): boolean =>
  Boolean(control.submits) &&
  !nodes.some(
    (node) => node.submits && node.form === control.form && node.handle !== control.handle && !leaves(node.name),
  );

/** The heading of the dialog or the page that a control is on. */
export function headingOf(control: UiNode, screen: Observation): string {
  const dialog = dialogAround(control, screen);
  const nodes = dialog ? treeOf(screen).descendants(dialog, NODES_SEARCHED) : screen.nodes;
  return nodes.find(({ role, level = 1 }) => role === "heading" && (dialog || level === 1))?.name ?? dialog?.name ?? "";
}

/** The title of the record that a control acts on: that of its row, the text on its line, or its page's heading. */
export function recordTitleOf(control: UiNode, screen: Observation): string {
  const tree = treeOf(screen);
  const around = tree.ancestors(control);
  if (around.some(({ role }) => FRAME_ROLES.test(role))) return "";
  const titles = (node: UiNode): boolean =>
    /\p{L}{2}/u.test(node.name) && (!node.actionable || node.href !== undefined);
  const row = around.find(({ role }) => RECORD_ROLES.test(role));
  if (row) return tree.descendants(row, NODES_SEARCHED).find(titles)?.name ?? row.name;
  const { y } = centre(control.box);
  const onItsLine = ({ box }: UiNode): boolean => box.y <= y && y <= bottom(box) && box.height < 3 * control.box.height;
  const beside = screen.nodes.find(
    (node) => node !== control && !around.includes(node) && titles(node) && onItsLine(node),
  );
  return beside?.name ?? (namesakesOf(control, screen) > 1 ? "" : headingOf(control, screen));
}

export const namesakesOf = ({ role, name }: UiNode, { nodes }: Observation): number =>
  nodes.filter((node) => node.role === role && node.name === name).length;

/** A numbered button is a page of a pager, not a rating or an amount, where it stands beside an arrow. */
export function isInPager(control: UiNode, screen: Observation, turnsPage: (label: string) => boolean): boolean {
  const at = treeOf(screen).position(control);
  return screen.nodes
    .slice(Math.max(0, at - PAGER_NODES), at + PAGER_NODES)
    .some((node) => node.actionable && turnsPage(node.name));
}

export const isInRow = (control: UiNode, screen: Observation): boolean =>
  treeOf(screen)
    .ancestors(control)
    .some(({ role }) => RECORD_ROLES.test(role));
