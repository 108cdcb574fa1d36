// A search finds a row that is shown, in any case, and does not find it by nonsense.
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { formsOn, isSearch, sending } from "../../../snapshot/page/forms.js";
import { labelOf, PageView } from "../../../snapshot/page/view.js";
import { wasMade } from "../model/response.js";
import { mainList, type Row, titlesOf } from "../model/rows.js";
import { appeared, hasDialog, shareKept, textOf } from "../model/texts.js";
import { failure, incomplete, type Property, type Result, type Steps, type Trace } from "../property.js";
import { expectText, spanOf, type Tester } from "../tester.js";
import { showsSameRows } from "./choose.js";
import { judgeNarrowed, moveOn, stillShown } from "./narrowed.js";
import { pageOf, rowTitled } from "./row-controls.js";

const NONSENSE = "zqxjvk";
const PUNCTUATION = "c++ (it's 50%";

interface SearchPlan {
  title: string;
  /** Words of its row as they are shown, the title's first. */
  words: string[];
}

const searchOn = (screen: Observation) => formsOn(new PageView(screen)).findLast(isSearch);
export const searchFieldOn = (screen: Observation): UiNode | undefined =>
  searchOn(screen)?.fields.find(({ editable }) => editable);
const pathOf = ({ url }: Observation): string => url?.replace(/\?.*/, "") ?? "";

export function wordsOf({ title, nodes }: Row, others: string): string[] {
  const longest = (node: UiNode) =>
    (textOf(node).match(/\p{L}{4,}/gu) ?? []).toSorted(
      (a, b) => +others.includes(a) - +others.includes(b) || b.length - a.length,
    )[0] ?? [];
  return [...new Set([title, ...nodes.filter(({ actionable }) => !actionable)].flatMap(longest))].slice(0, 3);
}

export function* search(tester: Tester, query: string, label: string): Steps {
  const before = tester.screen;
  const field = searchFieldOn(before);
  if (!field || !(yield* tester.set(field, query, label))) return;
  const form = searchOn(tester.screen);
  const send = form && (form.submit?.submits ? sending(form) : sending({ fields: form.fields }));
  const isLive = appeared(tester.screen, before).length > 0;
  if (send && !isLive) yield* tester.do(send, label);
  const button = searchOn(tester.screen)?.submit;
  if (
    button &&
    !button.submits &&
    /search|find|go/i.test(labelOf(button)) &&
    !isLive &&
    showsSameRows(before, tester.screen)
  )
    yield* tester.press(button, label);
}

function judgeSearch(trace: Trace<SearchPlan>, name: string): Result[] {
  const { title, words } = trace.plan;
  const isFound = (screen: Observation) => stillShown([title], screen).length > 0;
  const span = (label: string) => {
    const found = spanOf(trace, label);
    return found && wasMade(found.outcome) && pathOf(found.after) === pathOf(trace.start) ? found : undefined;
  };
  const nonsense = span("nonsense");
  const tries = words.map((_, at) => span(`word ${at}`) ?? span(`other ${at}`));
  const at = tries.findIndex((one) => one && isFound(one.after));
  const lower = span(`other ${at}`);
  const [found, first, word = ""] = [tries[at], tries[0], words[Math.max(at, 0)]];
  const key = (what: string) => `search ${what} ${pageOf(trace.start)}`;
  if (!nonsense || isFound(nonsense.after) || !first) return [];
  const row = rowTitled(trace.start, title)?.title;
  if (!found) {
    // A section that any search puts away, with its heading, need not be searched.
    const section = trace.start.nodes
      .slice(0, row ? trace.start.nodes.indexOf(row) : 0)
      .findLast(({ role, level = 0 }) => role === "heading" && level < (row?.level ?? 9));
    if (tries.includes(undefined) || (section && shareKept([section], nonsense.after) === 0)) return [];
    // A server's index may lag behind, or leave out what the list shows.
    if (first.outcome.events.some(({ type }) => type === "request") && words.length < 2)
      return [incomplete("wrong-results", `${quote(name)} does not find ${quote(title)}, and may not search titles`)];
    return [
      failure("wrong-results", first, {
        key: key("misses"),
        summary: `${quote(name)} does not find a row by the words that it shows.`,
        measured: `${quote(title)} is listed, and is not found by ${words.map((one) => quote(one)).join(" or ")}`,
        expected: "the row is found",
        contrast: { at: -1, nodes: row ? [row] : [] },
        assert: expectText(title),
      }),
    ];
  }
  const results = judgeNarrowed(trace, { span: found, what: `the search in ${quote(name)}`, control: searchFieldOn });
  if (lower && !isFound(lower.after)) {
    results.push(
      failure("wrong-results", lower, {
        key: key("case"),
        severity: "low",
        summary: `${quote(name)} finds ${quote(word)} but not ${quote(otherCase(word))}.`,
        measured: `${quote(title)} is found only in the case in which it is shown`,
        expected: "a search ignores case",
        contrast: { at: -1, nodes: row ? [row] : [] },
        assert: expectText(title),
      }),
    );
  }
  return results;
}

const otherCase = (word: string): string => (word === word.toLowerCase() ? word.toUpperCase() : word.toLowerCase());

export const searchList: Property<SearchPlan> = {
  name: "search",
  pictureBefore: ["nonsense", "word", "next", "open"],
  kind: "wrong-results",
  candidates: ({ screens }) =>
    screens.flatMap(({ id, observation }) => {
      const field = hasDialog(observation) ? undefined : searchFieldOn(observation);
      const rows = field && !field.value ? mainList(observation) : [];
      const row = rows[1];
      const words = row ? wordsOf(row, titlesOf(rows.filter((other) => other !== row)).join()) : [];
      if (!field || !row || words.length === 0) return [];
      const plan = { title: textOf(row.title), words };
      return {
        id: labelOf(field),
        title: `the search ${quote(labelOf(field))}`,
        screen: id,
        priority: 65,
        plan,
      };
    }),

  *steps(tester, { title, words }) {
    const start = tester.screen;
    const isFound = () => stillShown([title], tester.screen).length > 0;
    yield* search(tester, NONSENSE, "nonsense");
    // Only a search that takes this row off this page is known to search this list.
    if (isFound() || pathOf(tester.screen) !== pathOf(start)) return false;
    for (const [at, word] of words.entries()) {
      yield* search(tester, otherCase(word), `other ${at}`);
      if (!isFound()) yield* search(tester, word, `word ${at}`);
      if (!isFound()) continue;
      yield* moveOn(tester, title);
      // An uncaught error or a server error in any scenario is a finding.
      yield* search(tester, PUNCTUATION, "punctuation");
      break;
    }
    return true;
  },

  evaluate(trace) {
    const field = searchFieldOn(trace.start);
    return field ? judgeSearch(trace, labelOf(field)) : [];
  },
};
