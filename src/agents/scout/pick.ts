// Custom selects and date pickers, which take one press to open and another to choose.
import { DAY, pick as pickInScenario } from "../../checks/scenario/forms/pick.js";
import { Tester } from "../../checks/scenario/tester.js";
import type { UiNode } from "../../core/observation.js";
import { asksToChoose } from "../../heuristics/label-words.js";
import type { Task } from "../../run/task.js";
import { isSearchableSelect } from "../../snapshot/page/forms.js";
import { labelOf, type PageView } from "../../snapshot/page/view.js";

export const isPicker = (node: UiNode): boolean =>
  !((node.editable && !isSearchableSelect(node)) || node.options || node.disabled) &&
  (node.role === "combobox" || (Boolean(node.hasPopup) && [labelOf(node), node.text ?? ""].some(asksToChoose)));

/** It shows a prompt, or nothing, in place of a choice. */
export const isUnpicked = ({ value, required, editable, role }: UiNode): boolean =>
  editable ? Boolean(required) && !value : role !== "combobox" || !value || asksToChoose(value);

/** Opens a picker and makes a choice in it, as a scenario does. A later date is picked for the end of a period. */
export function* pick(picker: UiNode, before: PageView, isEnd = false): Task<PageView> {
  const steps = pickInScenario(new Tester(before.observation, ""), picker, isEnd ? DAY.last : "");
  let view = before;
  for (let next = steps.next(); !next.done; ) {
    const made = yield next.value.action;
    view = made.view;
    if (!made.outcome) break;
    next = steps.next({ outcome: made.outcome, screen: view.observation, late: [] });
  }
  return view;
}
