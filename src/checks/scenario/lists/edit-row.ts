// An edit sticks when it is saved, and only then. It changes nothing else, and its form opens with the record's values.
import type { Action } from "../../../core/action.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { cancels, edits } from "../../../heuristics/scenario-words.js";
import { treeOf } from "../../../snapshot/tree.js";
import { sendAction } from "../forms/fill.js";
import { formsOn } from "../model/forms.js";
import { wasMade } from "../model/response.js";
import { listAround } from "../model/rows.js";
import { hasDialog, usableOn } from "../model/texts.js";
import { mayReload } from "../moving.js";
import type { Property, Steps } from "../property.js";
import type { Tester } from "../tester.js";
import { judgeCovered } from "./covered.js";
import { dropped, edited, fieldHolding, judgeDropped, judgeOpened, judgeSaved } from "./edited.js";
import { pressInRow, type RowPlan, reachRow, rowCandidates, rowTitled } from "./row-controls.js";

const inField = (keys: string, { handle }: UiNode): Action => ({ verb: "key", keys, target: { handle } });

/** Gives the field that holds one of these texts. A row with no control for it may be edited by a double press. */
function* openEditor(tester: Tester, title: string, texts: string[], label: string): Steps<UiNode | undefined> {
  if (!(yield* pressInRow(tester, title, edits, label))) {
    const node = rowTitled(tester.screen, title)?.title;
    const isItem =
      node && (node.gesture === "double press" || listAround(tester.screen, node).row.nodes[0]?.role === "listitem");
    if (!isItem || !tester.screen.url || treeOf(tester.screen).controlOf(node)?.href) return undefined;
    yield* tester.do({ verb: "press", target: { handle: node.handle }, count: 2 }, label);
  }
  return texts.map((text) => fieldHolding(tester.screen, text)).find(Boolean);
}

function cancelAfter(screen: Observation, field: UiNode): Action | undefined {
  const tree = treeOf(screen);
  const button = usableOn(screen).find(
    (node) => node.actionable && cancels(node.name) && tree.position(node) > tree.position(field),
  );
  return button && { verb: "press", target: { handle: button.handle } };
}

export const editRow: Property<RowPlan> = {
  name: "edit",
  pictureBefore: ["open", "cancel", "escape", "save", "reload"],
  kind: "wrong-effect",
  candidates: (seen) => rowCandidates(seen, "edit", edits, 80),

  *steps(tester, plan) {
    const title = yield* reachRow(tester, plan);
    if (!title) return false;
    const texts = [title, dropped(tester.mark)];
    let field = yield* openEditor(tester, title, texts, "open");
    // A row that cannot be edited leaves nothing to judge.
    if (!field) return true;
    for (const way of ["cancel", "escape"]) {
      const leave: Action | undefined = way === "cancel" ? cancelAfter(tester.screen, field) : inField("Escape", field);
      if (!leave || !(yield* tester.set(field, dropped(tester.mark), `type ${way}`))) continue;
      yield* tester.do(leave, way);
      const isOpen: boolean = usableOn(tester.screen).some(({ handle }) => handle === field?.handle);
      if (!isOpen && (hasDialog(tester.screen) || tester.screen.dialog)) return false;
      if (!isOpen) field = yield* openEditor(tester, title, texts, `again ${way}`);
      if (!field) return true;
    }
    if (!(yield* tester.set(field, edited(tester.mark), "type"))) return false;
    const { handle } = field;
    const form = formsOn(tester.screen).find(({ fields }) => fields.some(({ node }) => node.handle === handle));
    const saved = yield* tester.do((form?.submit && sendAction(form)) || inField("Enter", field), "save");
    if (wasMade(saved.outcome) && mayReload(saved)) yield* tester.do({ verb: "reload" }, "reload");
    return wasMade(saved.outcome);
  },

  evaluate: (trace) => [...judgeCovered(trace), ...judgeOpened(trace), ...judgeDropped(trace), ...judgeSaved(trace)],
};
