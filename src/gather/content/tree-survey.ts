// A survey for executors that have only a tree of nodes to give.
import { firstThatHolds } from "../../core/first-that-holds.js";
import { area, bottom, boxOf, centre, contains, encloses, intersect } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { Survey, Surveyed, SurveyedControl } from "../../core/paint-facts.js";
import { type Tree, treeOf } from "../../snapshot/tree.js";

const NEEDS_NAME = /^(button|link|checkbox|radio|switch|tab|menuitem|textbox|searchbox|combobox|slider)$/;
const SHOWS_TEXT = /^(text|heading|button|link|tab|menuitem|cell|listitem)$/;
const SYSTEM = /^(statusbar|keyboard|scrollbar)$/;

export const scrolls = ({ scroll, scrollable }: UiNode): boolean => Boolean(scroll || scrollable);

/** The nodes in sight that the app itself draws. */
export function appNodes(observation: Observation): UiNode[] {
  const tree = treeOf(observation);
  const { keyboard } = observation;
  return observation.nodes.filter(
    (node) =>
      node.visibility === "visible" &&
      area(node.box) > 0 &&
      !(keyboard && contains(keyboard, centre(node.box))) &&
      ![node, ...tree.ancestors(node)].some(({ role }) => SYSTEM.test(role)),
  );
}

export function subjectOf(tree: Tree, node: UiNode): Surveyed {
  const { handle, role, name, box } = node;
  const id = [node, ...tree.ancestors(node)].map((each) => each.testId ?? each.id).find(Boolean) ?? "";
  return { handle, role, name, box, shape: `${node.tag ?? role}#${id.replace(/\d+/g, "")}` };
}

/** A screen reader says the words within a control, and reads a switch or a field together with its row. */
function isSpokenFor(tree: Tree, node: UiNode): boolean {
  if (node.name || node.text || node.placeholder || node.description || tree.textInside(node)) return true;
  const parent = tree.get(node.parent);
  if (parent?.actionable && (parent.name || tree.textInside(parent))) return true;
  if (node.role === "button" || node.role === "link") return false;
  const beside = (other: UiNode): boolean =>
    centre(other.box).y >= node.box.y && centre(other.box).y <= bottom(node.box);
  return Boolean(node.value && node.editable) || tree.children(parent).some((other) => other.name && beside(other));
}

/** A desktop window's tree tells neither a field's placeholder nor its label, and may list what is not drawn. */
function nameIsUnknowable(node: UiNode, { windowOrigin, nodes }: Observation): boolean {
  if (!windowOrigin) return false;
  const underText = nodes.some(({ role, box }) => role === "text" && contains(node.box, centre(box)));
  return underText || !/^(button|link|tab|menuitem)$/.test(node.role);
}

function controlOf(tree: Tree, node: UiNode, observation: Observation): SurveyedControl {
  const around = tree.ancestors(node);
  const scroller = around.find(scrolls)?.box ?? boxOf(observation.viewport);
  // A node that is partly scrolled away is reported with only the part that shows, and without the words it has.
  const cutOff = !encloses(scroller, node.box, -1) && !encloses(node.box, scroller, 1) && around.some(scrolls);
  const unnamed =
    NEEDS_NAME.test(node.role) && !cutOff && !nameIsUnknowable(node, observation) && !isSpokenFor(tree, node);
  return {
    ...subjectOf(tree, node),
    unnamed,
    hint: node.id,
    anySize: firstThatHolds({
      "partly-scrolled": cutOff,
      disabled: node.disabled,
      "in-sentence": node.role === "link",
      "stock-control": node.editable,
      "has-label": around.some((up) => up.actionable),
    }),
  };
}

export function surveyOfTree(observation: Observation): Survey {
  const tree = treeOf(observation);
  const nodes = observation.degenerate ? [] : appNodes(observation);
  const waits = ({ role, value, busy }: UiNode): boolean => Boolean(busy) || (role === "progressbar" && !value);
  return {
    texts: nodes
      .filter((node) => SHOWS_TEXT.test(node.role) && (node.text ?? node.name))
      .map((node) => ({ ...subjectOf(tree, node), name: node.text ?? node.name })),
    controls: nodes.filter((node) => node.actionable).map((node) => controlOf(tree, node, observation)),
    loaders: nodes
      .filter((node) => waits(node) && intersect(node.box, boxOf(observation.viewport)))
      .map((node) => subjectOf(tree, node)),
    images: [],
    pictures: [],
    media: observation.nodes.some(({ role }) => role === "canvas" || role === "video"),
  };
}
