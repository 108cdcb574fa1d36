// What holds for a list that a search or a filter has narrowed: its count is true, and its pager and Back keep it narrowed.
import type { Observation, UiNode } from "../../../core/observation.js";
import { count, quote } from "../../../core/text.js";
import { describeElement } from "../../../snapshot/describe.js";
import { treeOf } from "../../../snapshot/tree.js";
import { countsOn } from "../model/counts.js";
import { wasMade } from "../model/response.js";
import { mainList, nextPageOn, titlesOf } from "../model/rows.js";
import { isAnnounced, textOf, textsOn } from "../model/texts.js";
import { failure, type Result, type Steps, type Trace } from "../property.js";
import { expectNoText, type StepSpan, spanOf, type Tester } from "../tester.js";
import { rowTitled } from "./row-controls.js";

/** Those of a list's titles that a screen shows. */
export function stillShown(titles: readonly string[], screen: Observation): string[] {
  const texts = new Set(
    textsOn(screen)
      .filter((node) => !isAnnounced(screen, node))
      .map((node) => textOf(node).replace(/\s/g, "")),
  );
  // A match that is highlighted may be listed in pieces.
  const whole = [...texts].join("");
  return titles.filter((title) => whole.includes(title.replace(/\s/g, "")));
}

/** Turns the page if there is another, or else opens a row and comes back. */
export function* moveOn(tester: Tester, title: string): Steps {
  const { screen } = tester;
  const next = nextPageOn(screen);
  if (next) return void (yield* tester.press(next, "next"));
  const row = rowTitled(screen, title);
  const link = row && [row.title, ...treeOf(screen).ancestors(row.title), ...row.nodes].find(({ href }) => href);
  if (link && (yield* tester.press(link, "open")) && tester.screen.url !== screen.url && !tester.screen.windows)
    yield* tester.do({ verb: "back" }, "back");
}

export interface Narrowing {
  span: StepSpan;
  /** Such as `the search for "oak"`. */
  what: string;
  /** The field or select, on any screen that has it. */
  control(screen: Observation): UiNode | undefined;
}

function judgeCount({ start }: Trace, { span, what }: Narrowing): Result[] {
  const titles = titlesOf(mainList(start));
  const left = stillShown(titles, span.after).length;
  const listed = mainList(span.after).length;
  const was = countsOn(start).filter(({ amount }) => amount === titles.length);
  const wrong = countsOn(span.after).find(
    ({ node, key, amount }) =>
      was.some((old) => old.key === key) && amount !== left && /found|result|showing|match/i.test(textOf(node)),
  );
  if (!wrong || nextPageOn(start) || left === 0 || (left > 1 && listed !== left)) return [];
  return [
    failure("wrong-results", span, {
      key: `count ${wrong.key}`,
      summary: `The count ${quote(textOf(wrong.node))} disagrees with the rows after ${what}.`,
      measured: `it says ${wrong.amount}, and the list has ${count(left, "row")}; before, both were ${titles.length}`,
      expected: `${left}`,
      nodes: [wrong.node],
      assert: expectNoText(textOf(wrong.node)),
    }),
  ];
}

export function judgeNarrowed(trace: Trace, narrowing: Narrowing): Result[] {
  const { span, what, control } = narrowing;
  const titles = titlesOf(mainList(trace.start));
  const left = stillShown(titles, span.after);
  const hidden = titles.filter((title) => !left.includes(title));
  if (hidden.length === 0) return [];
  const [next, back] = [spanOf(trace, "next"), spanOf(trace, "back")];
  const moved = next ?? back;
  const [unset, set, now] = [trace.start, span.after, moved?.after].map((screen) => screen && control(screen));
  const isReset = set && now && set.value !== unset?.value && now.value === unset?.value;
  const isWhole = next ? true : back && stillShown(hidden, back.after).length === hidden.length;
  if (!moved || !wasMade(moved.outcome) || !isReset || !isWhole) return judgeCount(trace, narrowing);
  return [
    ...judgeCount(trace, narrowing),
    failure("lost-state", moved, {
      key: next ? "pager" : "back to list",
      severity: next ? "medium" : "low",
      summary: next
        ? `${quote(next.outcome.element?.name || "Next")} drops ${what}.`
        : `${what.replace(/^t/, "T")} is lost after opening a row and going Back.`,
      measured: `the field held ${quote(set.value ?? "")} before, and ${now.value ? `holds ${quote(now.value)}` : "is empty"} afterwards`,
      expected: "the list stays narrowed",
      nodes: [now],
      contrast: { at: span.at, nodes: [set] },
      assert: { verb: "expect", target: describeElement(now, moved.after), state: "text", text: set.value },
    }),
  ];
}
