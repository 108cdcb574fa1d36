// What a form may need beside its fields: one of a row of stars, cards or boxes.
import type { UiNode } from "../../core/observation.js";
import { adds, leaves, submits } from "../../heuristics/label-words.js";
import { controlRisk } from "../risk.js";
import type { PageForm } from "./forms.js";
import { labelOf, type PageView } from "./view.js";

/** Outside a dialog, a control that no form element holds may stand this many nodes before the first field. */
const NODES_BEFORE = 20;

/** The controls of a form, but for the button that sends it. */
export function controlsOf(view: PageView, form: PageForm | undefined): UiNode[] {
  const [first] = form?.fields ?? [];
  if (!form || !first) return [];
  const { tree } = view;
  const [from, to] = [view.hasModal ? 0 : tree.position(first) - NODES_BEFORE, tree.position(form.submit ?? first)];
  const isNear = (node: UiNode): boolean =>
    view.scopeOf(node) === view.scopeOf(first) && tree.position(node) >= from && tree.position(node) < to;
  const belongs = (node: UiNode): boolean => (first.form === undefined ? isNear(node) : node.form === first.form);
  return view.nodes.filter((node) => node.actionable && !node.disabled && node !== form.submit && belongs(node));
}

/** One control of each row in which nothing is chosen yet. */
export function firstChoices(view: PageView, form: PageForm | undefined): UiNode[] {
  const { tree, observation } = view;
  const isChoice = (node: UiNode): boolean =>
    /^(button|generic|checkbox|radio|gridcell)$/.test(node.role) &&
    !(node.submits || node.hasPopup || controlRisk(node, observation, { userFiles: false })) &&
    ![leaves, submits, adds].some((says) => says(labelOf(node)));
  const rows: UiNode[][] = [];
  for (const node of controlsOf(view, form).filter(isChoice)) {
    const last = rows.at(-1)?.at(-1);
    const follows = last && tree.position(node) - tree.position(last) <= 1 + tree.descendants(last, 20).length;
    if (follows && last.role === node.role) rows.at(-1)?.push(node);
    else rows.push([node]);
  }
  const isOpen = (row: UiNode[]) =>
    row.length > 1 && !row.some(({ checked, pressed, selected }) => checked || pressed || selected);
  return rows.filter(isOpen).flatMap((row) => (row[0]?.role === "gridcell" ? row.slice(-1) : row.slice(0, 1)));
}
