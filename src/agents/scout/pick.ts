// Custom selects and date pickers, which take one press to open and another to choose.
import type { UiNode } from "../../core/observation.js";
import { asksToChoose } from "../../heuristics/label-words.js";
import { press, type Task } from "../../run/task.js";
import { isSearchableSelect } from "../../snapshot/page/forms.js";
import { labelOf, type PageView } from "../../snapshot/page/view.js";
import { riskIn } from "../../snapshot/risk.js";

/** The first date is this far from the calendar's end, and each further one later, so that an end follows its start. */
const DAYS = { fromEnd: 8, apart: 2 };

export const isPicker = (node: UiNode): boolean =>
  !((node.editable && !isSearchableSelect(node)) || node.options || node.disabled) &&
  (node.role === "combobox" || (Boolean(node.hasPopup) && [labelOf(node), node.text ?? ""].some(asksToChoose)));

/** It shows a prompt, or nothing, in place of a choice. */
export const isUnpicked = ({ value, required, editable, role }: UiNode): boolean =>
  editable ? Boolean(required) && !value : role !== "combobox" || !value || asksToChoose(value);

const isOption = ({ role }: UiNode): boolean => role === "option" || role === "menuitemradio";
const isDay = ({ role, name, text, actionable }: UiNode): boolean =>
  Boolean(actionable) && /^(gridcell|button)$/.test(role) && /^\d{1,2}$/.test(text ?? name);

/** Opens a picker and makes a choice in it. `nth` counts the pickers before it in its form. */
export function* pick(picker: UiNode, before: PageView, nth = 0): Task<PageView> {
  const { view } = yield press(picker);
  const offered = view.nodes.filter((node) => !before.tree.get(node.handle) && !node.disabled);
  const days = offered.filter(isDay);
  const options = offered.filter((node) => isOption(node) && !asksToChoose(node.name) && !riskIn(node.name));
  const option = options.find(({ selected, name }) => !selected && name !== picker.value) ?? options[0];
  const choice = option ?? days[Math.min(days.length - 1, Math.max(0, days.length - DAYS.fromEnd) + nth * DAYS.apart)];
  const after = choice ? (yield press(choice)).view : view;
  const staysOpen =
    after.tree.get(picker.handle)?.expanded || after.nodes.some(({ handle }) => handle === choice?.handle);
  return staysOpen ? (yield { verb: "key", keys: "Escape" }).view : after;
}
