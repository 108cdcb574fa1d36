// A row of buttons, tabs or links that begins with "All" narrows a list to what each says and counts.
import type { Observation, UiNode } from "../../../core/observation.js";
import { count, quote } from "../../../core/text.js";
import { treeOf } from "../../../snapshot/tree.js";
import { wasMade } from "../model/response.js";
import { mainList, nextPageOn, titlesOf } from "../model/rows.js";
import { copiesOf, isInFrame, textOf, usableOn } from "../model/texts.js";
import { pathOf } from "../moving.js";
import { failure, type Property } from "../property.js";
import { expectNoText, spanOf } from "../tester.js";
import { judgeSubset, listScreens, SHOWS_ALL, tellingOption } from "./filter.js";
import { pageOf } from "./row-controls.js";

/** The count in a label such as "Open (3)". */
const COUNTED = /\s*\(?(\d+)\)?$/;

const optionOf = (node: UiNode): string => textOf(node).replace(COUNTED, "");
const countOf = (node: UiNode): number => Number(COUNTED.exec(textOf(node))?.[1]);

/** Each "All" with the buttons that follow it. */
function buttonRowsOn(screen: Observation): UiNode[][] {
  const tree = treeOf(screen);
  const controls = usableOn(screen).filter((node) => node.actionable && /^(button|tab|radio|link)$/.test(node.role));
  return controls.flatMap((all, at) => {
    if (!SHOWS_ALL.test(textOf(all)) || (all.href && isInFrame(screen, all))) return [];
    const rest = controls.slice(at + 1, at + 12);
    const isAlike = (node: UiNode) =>
      node.role === all.role &&
      tree.ancestors(node).length === tree.ancestors(all).length &&
      Math.abs(node.box.height - all.box.height) < 3;
    const end = rest.findIndex((node) => !isAlike(node) || SHOWS_ALL.test(textOf(node)));
    return [[all, ...(end < 0 ? rest : rest.slice(0, end))]];
  });
}

/** The button to press: one whose value the rows show, or else one with a count, where that of "All" is the rows'. */
function tellingButton(screen: Observation, [all, ...others]: UiNode[] = []): UiNode | undefined {
  const option = tellingOption(screen, others.map(optionOf));
  const isCounted = all && countOf(all) === mainList(screen).length;
  return others.find((node) => optionOf(node) === option) ?? others.find((node) => isCounted && countOf(node) > 0);
}

export const filterButtons: Property<{ group: number }> = {
  name: "filter-buttons",
  pictureBefore: ["choose"],
  kind: "wrong-results",
  candidates: ({ screens }) =>
    listScreens(screens).flatMap(({ id, observation }) =>
      buttonRowsOn(observation).flatMap((buttons, group) => {
        const button = tellingButton(observation, buttons);
        if (!button) return [];
        const title = `the filter ${quote(optionOf(button))}`;
        return { id: `${group} ${pathOf(observation)}`, title, screen: id, priority: 60, plan: { group } };
      }),
    ),

  *steps(tester, { group }) {
    const button = tellingButton(tester.screen, buttonRowsOn(tester.screen)[group]);
    return button !== undefined && (yield* tester.press(button, "choose"));
  },

  evaluate(trace) {
    const { start, plan } = trace;
    const [buttons = [], span] = [buttonRowsOn(start)[plan.group], spanOf(trace, "choose")];
    const [button, [all]] = [tellingButton(start, buttons), buttons];
    if (!span || !button || !all || !wasMade(span.outcome)) return [];
    const now = span.after.nodes.find((node) => node.role === button.role && textOf(node) === textOf(button));
    if (!now) return [];
    const titles = titlesOf(mainList(start));
    const left = titles.filter((title) => copiesOf(span.after, title).length >= copiesOf(start, title).length).length;
    const isCertain =
      !nextPageOn(span.after) && new Set(titles).size === titles.length && mainList(span.after).length === left;
    const isMiscounted = countOf(all) === titles.length && countOf(button) >= 0 && countOf(button) !== left;
    const isTelling = tellingOption(start, buttons.slice(1).map(optionOf)) !== undefined;
    if (!isMiscounted || !isCertain)
      return isTelling ? judgeSubset(trace, span, quote(optionOf(all)), optionOf(button), now) : [];
    return [
      failure("wrong-results", span, {
        key: `filter count ${pageOf(start)}`,
        summary: `The filter ${quote(textOf(button))} shows ${count(left, "row")}.`,
        measured: `${quote(textOf(all))} shows ${titles.length}, as it says, and ${quote(textOf(button))} shows ${left}`,
        expected: "as many rows as the filter counts",
        nodes: [now, ...mainList(span.after).map(({ title }) => title)],
        contrast: { at: -1, nodes: [all] },
        assert: expectNoText(textOf(button)),
      }),
    ];
  },
};
