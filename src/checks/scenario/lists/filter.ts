// A filter shows the rows that have its value, and no others.
import type { Observation } from "../../../core/observation.js";
import { fold, quote } from "../../../core/text.js";
import { wasMade } from "../model/response.js";
import { mainList, nextPageOn, type Row, titlesOf } from "../model/rows.js";
import { hasDialog, textOf, textsOn } from "../model/texts.js";
import { failure, type Property } from "../property.js";
import { expectNoText, expectText, momentOf } from "../tester.js";
import { choose, selectsOn } from "./choose.js";
import { judgeNarrowed, moveOn, stillShown } from "./narrowed.js";
import { pageOf } from "./row-controls.js";

const SHOWS_ALL = /^(all|any)\b/i;

const hasValue = ({ nodes }: Row, option: string): boolean =>
  nodes.some((node) => node.role !== "button" && node.value === undefined && fold(textOf(node)) === fold(option));

/** An option that some rows show and some do not, where each row shows one option and no more. */
function tellingOption(screen: Observation, options: string[]): string | undefined {
  const rows = mainList(screen);
  if (rows.some((row) => options.filter((option) => hasValue(row, option)).length !== 1)) return undefined;
  return options.find(
    (option) => rows.some((row) => hasValue(row, option)) && !rows.every((row) => hasValue(row, option)),
  );
}

export const filterList: Property<{ select: number }> = {
  name: "filter",
  pictureBefore: ["options", "choose", "next", "open"],
  kind: "wrong-results",
  candidates: ({ screens }) =>
    screens.flatMap(({ id, observation }) =>
      (hasDialog(observation) || mainList(observation).length < 3 ? [] : selectsOn(observation)).flatMap(
        ({ value = "", options }, select) => {
          if (!SHOWS_ALL.test(value) || (options && !tellingOption(observation, options))) return [];
          const priority = (options ? 62 : 50) - 8 * select;
          return {
            id: `${value} ${select} ${pageOf(observation)}`,
            title: `the filter ${quote(value)}`,
            screen: id,
            priority,
            plan: { select },
          };
        },
      ),
    ),

  *steps(tester, plan) {
    const start = tester.screen;
    const select = selectsOn(start)[plan.select];
    if (!select || !(yield* choose(tester, select, (options) => tellingOption(start, options)))) return false;
    const [title] = stillShown(titlesOf(mainList(start)), tester.screen);
    if (title) yield* moveOn(tester, title);
    return true;
  },

  evaluate(trace) {
    const { start, plan } = trace;
    const control = (screen: Observation) => selectsOn(screen)[plan.select];
    const moment = momentOf(trace, "choose");
    const [select, option] = [control(start), moment && control(moment.after)?.value];
    if (!moment || !select || !option || !wasMade(moment.outcome)) return [];
    const rows = mainList(start).filter(
      ({ title }) =>
        textsOn(start).filter((node) => textOf(node).includes(textOf(title)) && !node.actionable).length <= 1,
    );
    const [matching, others] = [true, false].map((wanted) =>
      titlesOf(rows.filter((row) => hasValue(row, option) === wanted)),
    );
    if (!matching?.length || !others?.length) return [];
    const name = quote(select.name || select.value || "");
    const shown = stillShown([...matching, ...others], moment.after);
    const missing = nextPageOn(moment.after) ? undefined : matching.find((title) => !shown.includes(title));
    // Some of the others may belong under the option too, as "Pending" does under "Open". All of them do not.
    const extra = others.length > 1 && others.every((title) => shown.includes(title)) ? others[0] : undefined;
    const title = missing ?? extra;
    if (!title) return judgeNarrowed(trace, { moment, what: `the filter ${name}`, control });
    const titled = (screen: Observation) => textsOn(screen).filter((node) => textOf(node) === title);
    return [
      failure("wrong-results", moment, {
        key: `filter ${name} ${pageOf(start)}`,
        summary: `The filter ${name}, set to ${quote(option)}, ${missing ? "hides a row that has" : "shows rows that lack"} that value.`,
        measured: `${quote(title)} is ${missing ? "" : "not "}marked ${quote(option)}, and is ${missing ? "not" : "still"} listed`,
        expected: `the rows that are marked ${quote(option)}, and no others`,
        nodes: [control(moment.after) ?? select, ...titled(moment.after)],
        contrast: { at: -1, nodes: titled(start) },
        assert: missing ? expectText(title) : expectNoText(title),
      }),
    ];
  },
};
