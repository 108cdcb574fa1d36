// The next page has the next rows, and a search from there looks at all of them.
import type { Observation } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { wasMade } from "../model/response.js";
import { mainList, nextPageOn, titlesOf } from "../model/rows.js";
import { hasDialog, showing, textOf } from "../model/texts.js";
import { failure, type Property, type Result } from "../property.js";
import { beforeThe, expectNoText, expectText, type StepSpan, spanOf } from "../tester.js";
import { stillShown } from "./narrowed.js";
import { pageOf } from "./row-controls.js";
import { search, searchFieldOn, wordsOf } from "./search.js";

/** A shorter list with a Next beside it is more likely a carousel. */
const LEAST_ROWS = 4;

const linesOn = (screen: Observation): string[] => mainList(screen).map(({ nodes }) => nodes.map(textOf).join(" "));

function judgeOverlap(next: StepSpan): Result[] {
  const [first, second] = [linesOn(next.before), linesOn(next.after)];
  const [last, top] = [mainList(next.before).at(-1)?.title, mainList(next.after)[0]?.title];
  const repeated = second.filter((line) => first.includes(line));
  if (!last || !top || second.length < 2 || repeated.length !== 1 || second[0] !== first.at(-1)) return [];
  return [
    failure("wrong-results", next, {
      key: `overlap ${pageOf(next.before)}`,
      summary: `The page after ${quote(next.outcome.element?.name || "Next")} begins with the last row of the page before.`,
      measured: `${quote(textOf(top))} is on both pages`,
      expected: "each row is on one page",
      nodes: [top],
      contrast: beforeThe(next, [last]),
      assert: expectNoText(textOf(top)),
    }),
  ];
}

export const pages: Property<object> = {
  name: "pages",
  pictureBefore: ["next", "clear"],
  kind: "wrong-results",
  candidates: ({ screens }) =>
    screens.flatMap(({ id, observation }) =>
      !hasDialog(observation) && mainList(observation).length >= LEAST_ROWS && nextPageOn(observation)
        ? { id: pageOf(observation), title: "the next page of a list", screen: id, priority: 66, plan: {} }
        : [],
    ),

  *steps(tester) {
    const [row, ...others] = mainList(tester.screen);
    const [word] = row && searchFieldOn(tester.screen) ? wordsOf(row, titlesOf(others).join()) : [];
    if (word) yield* search(tester, word, "first");
    if (word) yield* search(tester, "", "clear");
    const next = nextPageOn(tester.screen);
    if (!next || !(yield* tester.press(next, "next"))) return false;
    if (word) yield* search(tester, word, "second");
    return true;
  },

  evaluate(trace) {
    const [first, next, second] = ["first", "next", "second"].map((label) => spanOf(trace, label));
    const [title] = titlesOf(mainList(trace.start));
    if (!next || !wasMade(next.outcome) || !title) return [];
    const finds = ({ after }: StepSpan) => stillShown([title], after).length > 0;
    const word = second && searchFieldOn(second.after)?.value;
    if (!first || !second || !word || !wasMade(second.outcome) || !finds(first) || finds(second))
      return judgeOverlap(next);
    return [
      ...judgeOverlap(next),
      failure("wrong-results", second, {
        key: `search from page ${pageOf(trace.start)}`,
        summary: "A search that is made on the second page of a list misses what it finds from the first.",
        measured: `${quote(word)} finds ${quote(title)} from the first page, and not from the second`,
        expected: "a search goes back to the first page of its results",
        contrast: { at: first.at, nodes: showing(first.after, title) },
        assert: expectText(title),
      }),
    ];
  },
};
