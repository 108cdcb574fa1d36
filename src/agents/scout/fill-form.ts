// Fills in a form and sends it, with the custom selects and date pickers that take several presses.
import type { UiNode } from "../../core/observation.js";
import { asksToChoose } from "../../heuristics/label-words.js";
import { type FormFiller, formSignature, formsOn, isSearch, type PageForm } from "../../snapshot/page/forms.js";
import { labelOf, type PageView } from "../../snapshot/page/view.js";
import { riskIn } from "../../snapshot/risk.js";
import { press, type Task } from "./task.js";

const MOST_PICKERS = 6;
/** A picker that no form element holds may stand this many nodes before the first field. */
const NODES_BEFORE = 6;
/** The first date is this far from the calendar's end, and each further one later, so that an end follows its start. */
const DAYS = { fromEnd: 8, apart: 2 };

function pickersOf({ fields: [first], submit }: PageForm, view: PageView): UiNode[] {
  if (!first) return [];
  const [from, to] = [view.tree.position(first) - NODES_BEFORE, view.tree.position(submit ?? first)];
  const belongs = (node: UiNode): boolean =>
    first.form === undefined
      ? view.scopeOf(node) === view.scopeOf(first) && view.tree.position(node) >= from && view.tree.position(node) < to
      : node.form === first.form;
  const isPicker = (node: UiNode): boolean =>
    node.role === "combobox" || (Boolean(node.hasPopup) && [labelOf(node), node.text ?? ""].some(asksToChoose));
  return view.nodes.filter(
    (node) => !node.editable && !node.options && !node.disabled && isPicker(node) && belongs(node),
  );
}

const isOption = ({ role }: UiNode): boolean => role === "option" || role === "menuitemradio";
const isDay = ({ role, name, text, actionable }: UiNode): boolean =>
  Boolean(actionable) && /^(gridcell|button)$/.test(role) && /^\d{1,2}$/.test(text ?? name);

/** Opens a picker and makes a choice in it. `nth` counts the pickers before it. */
function* pick(picker: UiNode, before: PageView, nth: number): Task<PageView> {
  const { view } = yield press(picker);
  const offered = view.nodes.filter((node) => !before.tree.get(node.handle) && !node.disabled);
  const days = offered.filter(isDay);
  const option = offered.find((node) => isOption(node) && !asksToChoose(node.name) && !riskIn(node.name));
  const choice = option ?? days[Math.min(days.length - 1, Math.max(0, days.length - DAYS.fromEnd) + nth * DAYS.apart)];
  const after = choice ? (yield press(choice)).view : view;
  const staysOpen =
    after.tree.get(picker.handle)?.expanded || after.nodes.some(({ handle }) => handle === choice?.handle);
  return staysOpen ? (yield { verb: "key", keys: "Escape" }).view : after;
}

export function* fillForm(first: PageForm, start: PageView, filler: FormFiller): Task {
  const signature = formSignature(first);
  const opened = new Set<string>();
  // The choices of a form that shows a record have been made already.
  const picks = !isSearch(first) && !first.fields[0]?.value;
  let [view, form]: [PageView, PageForm | undefined] = [start, first];
  let sentFrom: PageView | undefined;
  while (form) {
    const picker: UiNode | undefined = pickersOf(form, view).find(({ handle }) => !opened.has(handle));
    if (picker && picks && !filler.sent && opened.size < MOST_PICKERS) {
      opened.add(picker.handle);
      view = yield* pick(picker, view, opened.size - 1);
    } else {
      const said = view.nodes.filter(({ handle, actionable }) => sentFrom && !actionable && !sentFrom.tree.get(handle));
      const action = filler.next(form, said.map(({ name }) => name).join(" "));
      if (!action) return;
      sentFrom = filler.sent ? view : undefined;
      ({ view } = yield action);
    }
    form = formsOn(view).find((one) => formSignature(one) === signature);
  }
}
