// Chooses an option of a select that narrows or orders a list, whether the select is native or drawn by the app.
import type { Observation, UiNode } from "../../../core/observation.js";
import { appliesFilter } from "../../../heuristics/scenario-words.js";
import { optionsOn } from "../forms/pick.js";
import { formsOn } from "../model/forms.js";
import { mainList, titlesOf } from "../model/rows.js";
import { isInFrame, usableOn } from "../model/texts.js";
import type { Steps } from "../property.js";
import type { Tester } from "../tester.js";

export function selectsOn(screen: Observation): UiNode[] {
  const fields = formsOn(screen).flatMap((form) => (form.submit && !appliesFilter(form.name) ? form.fields : []));
  const inRows = new Set([...mainList(screen).flatMap(({ nodes }) => nodes), ...fields.map(({ node }) => node)]);
  return usableOn(screen).filter(
    (node) =>
      node.role === "combobox" && !node.editable && !node.disabled && !inRows.has(node) && !isInFrame(screen, node),
  );
}

export const showsSameRows = (a: Observation, b: Observation): boolean =>
  String(titlesOf(mainList(a))) === String(titlesOf(mainList(b)));

/** Its steps are labelled `choose`. Says whether one was chosen. */
export function* choose(
  tester: Tester,
  select: UiNode,
  pick: (options: string[]) => string | undefined,
): Steps<boolean> {
  const before = tester.screen;
  if (!select.options && !(yield* tester.press(select, "options"))) return false;
  const choice = pick(select.options ?? optionsOn(tester).map(({ name }) => name));
  const option = optionsOn(tester).find(({ name }) => name === choice);
  if (choice === undefined) return false;
  const chosen = select.options
    ? yield* tester.set(select, choice, "choose")
    : option && (yield* tester.press(option, "choose"));
  const apply = usableOn(tester.screen).find(
    (node) =>
      node.role === "button" &&
      (select.form === undefined ? appliesFilter(node.name) : node.form === select.form && node.submits),
  );
  if (chosen && apply && showsSameRows(before, tester.screen)) yield* tester.press(apply, "choose");
  return Boolean(chosen);
}
