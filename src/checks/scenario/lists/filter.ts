// A filter shows the rows that have its value, and no others.
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { wasMade } from "../model/response.js";
import { mainList, nextPageOn, rowShows, titlesOf } from "../model/rows.js";
import { copiesOf, hasDialog, textOf, textsOn } from "../model/texts.js";
import { pathOf } from "../moving.js";
import { failure, type Property, type Result, type Trace } from "../property.js";
import { expectNoText, expectText, type StepSpan, spanOf } from "../tester.js";
import { choose, selectsOn } from "./choose.js";
import { judgeNarrowed, moveOn, stillShown } from "./narrowed.js";
import { pageOf } from "./row-controls.js";

const SORTS = /sort|newest|oldest|recent|featured|relevan|popular|recommended|\bto\b|a-z|per page|^\d+$/i;
export const SHOWS_ALL = /^(all|any)\b/i;

/** An option that some rows show and some do not, where each row shows one option and no more. */
export function tellingOption(screen: Observation, options: string[]): string | undefined {
  const rows = mainList(screen);
  if (rows.some((row) => options.filter((option) => rowShows(row, option)).length !== 1)) return undefined;
  return options.find(
    (option) => rows.some((row) => rowShows(row, option)) && !rows.every((row) => rowShows(row, option)),
  );
}

export function judgeSubset({ start }: Trace, span: StepSpan, name: string, option: string, control: UiNode): Result[] {
  const rows = mainList(start).filter(
    ({ title }) =>
      textsOn(start).filter((node) => textOf(node).includes(textOf(title)) && !node.actionable).length <= 1,
  );
  const [matching = [], others = []] = [true, false].map((wanted) =>
    titlesOf(rows.filter((row) => rowShows(row, option) === wanted)),
  );
  const shown = stillShown([...matching, ...others], span.after);
  const missing = nextPageOn(span.after) ? undefined : matching.find((title) => !shown.includes(title));
  // Some of the others may belong under the option too, as "Pending" does under "Open". All of them do not.
  const title = missing ?? (others.length > 1 && others.every((it) => shown.includes(it)) ? others[0] : undefined);
  if (!title || matching.length === 0 || others.length === 0) return [];
  return [
    failure("wrong-results", span, {
      key: `filter ${name} ${pageOf(start)}`,
      summary: `The filter ${name}, set to ${quote(option)}, ${missing ? "hides a row that has" : "shows rows that lack"} that value.`,
      measured: `${quote(title)} is ${missing ? "" : "not "}marked ${quote(option)}, and is ${missing ? "not" : "still"} listed`,
      expected: `the rows that are marked ${quote(option)}, and no others`,
      nodes: [control, ...copiesOf(span.after, title)],
      contrast: { at: -1, nodes: copiesOf(start, title) },
      assert: missing ? expectText(title) : expectNoText(title),
    }),
  ];
}

export const listScreens = (screens: { id: string; observation: Observation }[]) =>
  screens.filter(({ observation }) => !hasDialog(observation) && mainList(observation).length >= 3);

export const filterList: Property<{ select: number }> = {
  name: "filter",
  pictureBefore: ["options", "choose", "next", "open"],
  kind: "wrong-results",
  candidates: ({ screens }) =>
    listScreens(screens).flatMap(({ id, observation }) =>
      selectsOn(observation).flatMap(({ value = "", options }, select) => {
        if (SORTS.test(value) || (options && !tellingOption(observation, options))) return [];
        const title = `the filter ${quote(value)}`;
        return {
          id: `${select} ${pathOf(observation)}`,
          title,
          screen: id,
          priority: options ? 62 : 48,
          plan: { select },
        };
      }),
    ),

  *steps(tester, plan) {
    const start = tester.screen;
    const select = selectsOn(start)[plan.select];
    if (!select) return false;
    // A select whose options the rows do not show leaves nothing to judge.
    if (!(yield* choose(tester, select, (options) => tellingOption(start, options)))) return tester.wentThrough;
    const [title] = stillShown(titlesOf(mainList(start)), tester.screen);
    if (title) yield* moveOn(tester, title);
    return true;
  },

  evaluate(trace) {
    const control = (screen: Observation) => selectsOn(screen)[trace.plan.select];
    const span = spanOf(trace, "choose");
    const [select, chosen] = [control(trace.start), span && control(span.after)];
    if (!span || !select || !chosen?.value || !wasMade(span.outcome)) return [];
    const name = quote(select.name || select.value || "");
    const wrong = judgeSubset(trace, span, name, chosen.value, chosen);
    return wrong.length > 0 ? wrong : judgeNarrowed(trace, { span, what: `the filter ${name}`, control });
  },
};
