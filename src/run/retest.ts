// A control that did nothing may have had nothing to do: it is the choice that is made already, or clears what is
// empty. The scout changes the state beside it and presses it again. If it works then, it is not reported.
import { centre, contains, distanceTo } from "../core/geometry.js";
import type { UiNode } from "../core/observation.js";
import { leaves } from "../heuristics/label-words.js";
import { keypadOn } from "../snapshot/page/keypad.js";
import { valueFor } from "../snapshot/page/values.js";
import { labelOf, type PageView } from "../snapshot/page/view.js";
import { controlRisk } from "../snapshot/risk.js";
import { fieldsOf, takesFreeText } from "../step/writes/surroundings.js";
import { press, type Task } from "./task.js";

const NEIGHBOURS_TRIED = 3;
/** The gap, in points, within which two controls of one height belong to one group. */
const GROUP_GAP = 40;

function neighboursOf(control: UiNode, view: PageView): UiNode[] {
  const gap = ({ box }: UiNode): number =>
    distanceTo(box, centre(control.box)) - Math.max(control.box.width, control.box.height) / 2;
  const isLike = (node: UiNode): boolean =>
    node.handle !== control.handle &&
    node.role === control.role &&
    node.parent === control.parent &&
    Math.abs(node.box.height - control.box.height) <= control.box.height / 2 &&
    gap(node) < GROUP_GAP;
  // What opens something would make the second press close it, and so look like an effect.
  const staysHere = (node: UiNode): boolean =>
    !(node.disabled || node.submits || node.hasPopup || node.expanded !== undefined || leaves(labelOf(node))) &&
    node.href === control.href &&
    !controlRisk(node, view.observation, { userFiles: view.observation.windowOrigin !== undefined });
  return view.nodes.filter((node) => isLike(node) && staysHere(node)).sort((a, b) => gap(a) - gap(b));
}

function drawnAgain({ role, name, box }: UiNode, { nodes }: PageView): UiNode | undefined {
  const namesakes = nodes.filter((node) => node.role === role && node.name === name);
  return name && namesakes.length === 1 ? namesakes[0] : namesakes.find((node) => contains(node.box, centre(box)));
}

/** `types` allows it to change the text of a field that the control may save. */
export function* retest(control: UiNode, start: PageView, { mark, types }: { mark: string; types: boolean }): Task {
  const field = fieldsOf(control, start.observation).find(
    (node) => takesFreeText(node) && !node.secure && !node.readonly,
  );
  // A calculator's keys work on the number that has been entered.
  const digit = keypadOn(start.nodes)?.seven;
  const changes = (digit ? [digit] : neighboursOf(control, start).slice(0, NEIGHBOURS_TRIED)).map(press);
  if (field && types)
    changes.push({
      verb: "set",
      target: { handle: field.handle },
      value: valueFor(field, mark, Boolean(field.value?.includes(mark))),
    });
  for (const change of changes) {
    const { view, outcome } = yield change;
    // A button of a menu is drawn again on the page that its neighbour leads to.
    const again = view.tree.get(control.handle) ?? drawnAgain(control, view);
    if (!again || !/^(visible|offscreen)$/.test(again.visibility) || view.hasModal !== start.hasModal) return;
    if (outcome?.verdict !== "changed") continue;
    const second = yield press(again);
    if (second.outcome?.verdict !== "no_effect") return;
  }
}
