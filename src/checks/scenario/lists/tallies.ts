// Counts and totals match the rows. One is known to be of these rows by having matched them before a step.
import type { Action } from "../../../core/action.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { count, quote } from "../../../core/text.js";
import { treeOf } from "../../../snapshot/tree.js";
import { countsOn } from "../model/counts.js";
import { wasMade } from "../model/response.js";
import { mainList, nextPageOn, type Row } from "../model/rows.js";
import { hasDialog, headingOn, isAnnounced, textOf, textsOn, usableOn } from "../model/texts.js";
import { amountOf, moneyIn } from "../model/values.js";
import { failure, type Property, type Result } from "../property.js";
import { beforeThe, expectNoText, type StepSpan, spanOf } from "../tester.js";
import { pageOf } from "./row-controls.js";

const isSame = (a: number, b: number, slack = 0.011): boolean => Math.abs(a - b) < slack;
const sum = (amounts: number[]): number => amounts.reduce((total, each) => total + each, 0);
const isOutside = (rows: Row[], node: UiNode): boolean => !rows.some(({ nodes }) => nodes.includes(node));

/** A count that was the number of rows, and stayed as it was when a row came or went. */
export function judgeCount(span: StepSpan, was: Row[], now: Row[], doer: string): Result[] {
  const { before, after } = span;
  if (Math.abs(was.length - now.length) !== 1 || was.length < 2 || before.url !== after.url) return [];
  const subject = `${headingOn(after)?.name} total item entrie record result all`.toLowerCase();
  const stale = countsOn(after).find(
    ({ node, key, amount, noun }) =>
      amount === was.length &&
      noun.length > 2 &&
      subject.split(" ").some((word) => word.replace(/s$/, "") === noun.replace(/s$/, "")) &&
      isOutside(now, node) &&
      countsOn(before).some((old) => old.key === key && old.amount === amount),
  );
  if (!stale || nextPageOn(after)) return [];
  return [
    failure("stale-view", span, {
      key: `count ${stale.key}`,
      summary: `The count ${quote(/\p{L}/u.test(textOf(stale.node)) ? textOf(stale.node) : `${stale.amount} ${stale.noun}`)} does not change when ${quote(doer)} ${now.length > was.length ? "adds" : "takes away"} a row.`,
      measured: `it says ${stale.amount}, and the list has ${count(now.length, "row")}`,
      expected: `${now.length}`,
      nodes: [stale.node, ...now.map(({ title }) => title)],
      contrast: beforeThe(
        span,
        countsOn(before).flatMap(({ key, node }) => (key === stale.key ? node : [])),
      ),
      assert: expectNoText(textOf(stale.node)),
    }),
  ];
}

/** The last sum of money in each row, added up. */
function sumOf(rows: Row[]): number | undefined {
  const amounts = rows.map(({ nodes }) => nodes.flatMap((node) => moneyIn(textOf(node)) ?? []).at(-1));
  return amounts.every((amount) => amount !== undefined) ? sum(amounts) : undefined;
}

function totalOf(screen: Observation, rows: Row[], amount = sumOf(rows)): UiNode | undefined {
  if (!amount || rows.length < 2) return undefined;
  const outside = textsOn(screen).filter((node) => isOutside(rows, node) && !isAnnounced(screen, node));
  return outside.find((node) => isSame(moneyIn(textOf(node)) ?? 0, amount));
}

/** A total that was the sum of the rows, and stayed as it was when that sum changed. */
export function judgeTotal(span: StepSpan, was: Row[], now: Row[], doer: string): Result[] {
  const [old, fresh] = [totalOf(span.before, was), sumOf(now)];
  const stale = old && textsOn(span.after).find((node) => textOf(node) === textOf(old) && isOutside(now, node));
  if (!old || !stale || !fresh || isSame(fresh, sumOf(was) ?? 0) || span.before.url !== span.after.url) return [];
  if (textsOn(span.after).some((node) => isOutside(now, node) && isSame(moneyIn(textOf(node)) ?? 0, fresh))) return [];
  return [
    failure("stale-view", span, {
      key: `total ${pageOf(span.after)}`,
      summary: `The total ${quote(textOf(stale))} does not change after ${quote(doer)}.`,
      measured: `it was the sum of the rows, which now add up to ${fresh.toFixed(2)}`,
      expected: fresh.toFixed(2),
      nodes: [stale],
      contrast: beforeThe(span, [old]),
      assert: expectNoText(textOf(stale)),
    }),
  ];
}

/** The cell of a table's "Total" row that is not the sum of its column. */
function wrongTotalOn(screen: Observation): { cell: UiNode; text: string; sum: number; parts: UiNode[] } | undefined {
  const tree = treeOf(screen);
  const last = usableOn(screen).find(
    (node) => node.role === "row" && /^(grand )?(total|sum)\b/i.test(tree.textInside(node)),
  );
  const table = last && tree.ancestors(last).find(({ role }) => role === "table" || role === "grid");
  if (!last || !table || nextPageOn(screen)) return undefined;
  const cellsOf = (row: UiNode) => tree.children(row).toReversed();
  const rows = tree
    .descendants(table)
    .filter((node) => node.role === "row" && node !== last && cellsOf(node)[0]?.role !== "columnheader");
  if (rows.length < 2 || rows.some((row) => /total|tax|vat\b|discount|shipping/i.test(tree.textInside(row))))
    return undefined;
  const columns = cellsOf(last).flatMap((cell, at) => {
    const parts = rows.flatMap((row) => cellsOf(row)[at] ?? []);
    const [total = Number.NaN, ...amounts] = [cell, ...parts].map((it) => amountOf(tree.textInside(it)) ?? Number.NaN);
    const text = tree.textInside(cell);
    if (Number.isNaN(total + sum(amounts)) || parts.length < rows.length || /[%kKM]$/.test(text)) return [];
    const slack = (rows.length * 10 ** -(/\.(\d+)/.exec(text)?.[1]?.length ?? 0)) / 2;
    // A mean lies among the values.
    const isMean = total <= Math.max(...amounts);
    return { cell, text, parts, sum: sum(amounts), total, isMean, holds: isSame(total, sum(amounts), slack + 1e-9) };
  });
  // A total that is too large may be of more rows than are shown, unless another column shows that it is not.
  return columns.find((it) => !it.holds && !it.isMean && (it.total < it.sum || columns.some(({ holds }) => holds)));
}

export const totals: Property<{ press?: Action; name?: string }> = {
  name: "totals",
  pictureBefore: ["press"],
  kind: "wrong-results",
  candidates: ({ screens, transitions }) => [
    ...screens.flatMap(({ id, observation }) =>
      wrongTotalOn(observation)
        ? { id: pageOf(observation), title: "the total of a table", screen: id, priority: 95, plan: {} }
        : [],
    ),
    ...transitions.flatMap(({ from, before, after, outcome }) => {
      const plan = { press: outcome.replay, name: outcome.element?.name ?? "" };
      const span = { before, after, outcome, from: 0, at: 0 };
      const [was, now] = [mainList(before), mainList(after)];
      // A filter changes the rows, and rightly leaves the total of them all.
      const isSuspect =
        was.length === now.length &&
        String(was.map(({ title }) => textOf(title))) === String(now.map(({ title }) => textOf(title)));
      if (
        outcome.replay.verb !== "press" ||
        hasDialog(after) ||
        !isSuspect ||
        judgeTotal(span, was, now, "").length === 0
      )
        return [];
      return {
        id: `${pageOf(before)} press`,
        title: `the total after ${quote(plan.name, 40)}`,
        screen: from,
        priority: 95,
        plan,
      };
    }),
  ],

  *steps(tester, { press }) {
    if (press) yield* tester.redo(press, "press");
    else yield* tester.do({ verb: "pause", seconds: 0.5 }, "look");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const [pressed, looked] = [spanOf(trace, "press"), spanOf(trace, "look")];
    if (pressed && wasMade(pressed.outcome))
      return judgeTotal(pressed, mainList(pressed.before), mainList(pressed.after), trace.plan.name ?? "");
    const wrong = looked && wrongTotalOn(looked.after);
    if (!looked || !wrong) return [];
    const expected = String(Number(wrong.sum.toFixed(2)));
    return [
      failure("wrong-results", looked, {
        key: `total ${pageOf(looked.after)}`,
        summary: `The total ${quote(wrong.text)} is not the sum of its column.`,
        measured: `its ${count(wrong.parts.length, "row")} add up to ${expected}`,
        expected,
        nodes: [wrong.cell, ...wrong.parts],
        assert: expectNoText(wrong.text),
      }),
    ];
  },
};
