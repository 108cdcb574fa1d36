// A sort puts numbers and dates in order.
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { wording } from "../../../snapshot/identity.js";
import { treeOf } from "../../../snapshot/tree.js";
import { wasMade } from "../model/response.js";
import { mainList } from "../model/rows.js";
import { hasDialog, textOf, usableOn } from "../model/texts.js";
import { amountOf, isOrdered, timeOf, unitOf } from "../model/values.js";
import { failure, incomplete, type Property, type Result } from "../property.js";
import { expectOrder, type StepSpan, spanOf } from "../tester.js";
import { choose, selectsOn } from "./choose.js";
import { pageOf } from "./row-controls.js";

interface Cell {
  node: UiNode;
  text: string;
  value: number;
}

/** Undefined unless they are all dates, or all amounts of one unit. */
function comparable(cells: { node: UiNode; text: string }[]): Cell[] | undefined {
  const filled = cells.filter(({ text }) => /[\p{L}\d]/u.test(text));
  const read = (parse: (text: string) => number | undefined) =>
    filled.map((cell) => ({ ...cell, value: parse(cell.text) ?? Number.NaN }));
  const isOneUnit = new Set(filled.map(({ text }) => unitOf(text))).size === 1;
  return [read(timeOf), ...(isOneUnit ? [read(amountOf)] : [])].find(
    (all) => all.every(({ value }) => !Number.isNaN(value)) && new Set(all.map(({ value }) => value)).size > 2,
  );
}

/** The column headers that can be pressed, each with its column where that holds numbers or dates. */
export function sortHeadersOn(screen: Observation): { name: string; control: UiNode; cells?: Cell[] }[] {
  const tree = treeOf(screen);
  return usableOn(screen).flatMap((header) => {
    const control =
      header.role === "columnheader" && [...tree.descendants(header), header].find((node) => node.actionable);
    const line = tree.get(header.parent);
    if (!control || !line || control.checked !== undefined || control.editable || control.hasPopup) return [];
    const headers = tree.children(line);
    const rows = tree
      .children(tree.get(line.parent))
      .filter((row) => row !== line && tree.children(row).length === headers.length);
    const cells = rows.flatMap((row) => tree.children(row)[headers.indexOf(header)] ?? []);
    const name = textOf(header).replace(/[^\p{L}\d%)]+$/u, "") || textOf(control);
    return { name, control, cells: comparable(cells.map((node) => ({ node, text: tree.textInside(node) }))) };
  });
}

/** The one price of each row. A card that is one link has it only in its name. */
function pricesOn(screen: Observation): Cell[] | undefined {
  const pricesIn = (nodes: UiNode[]) =>
    nodes.flatMap((node) =>
      (textOf(node).match(/[$€£¥]\s?\d[\d,]*(\.\d+)?[kKM]?/g) ?? []).map((text) => ({ node, text })),
    );
  const prices = mainList(screen).map(({ nodes }) => {
    const own = pricesIn(nodes.filter(({ actionable }) => !actionable));
    return own.length > 0 ? own : pricesIn(nodes.slice(0, 1));
  });
  return prices.every(({ length }) => length === 1) ? comparable(prices.flat()) : undefined;
}

const isInTextOrder = (cells: Cell[]): boolean =>
  isOrdered(cells, (a, b) => a.text.localeCompare(b.text, "en")) ||
  isOrdered(cells, (a, b) => (String(a.value) < String(b.value) ? -1 : +(a.value !== b.value)));

function misorder(
  sorted: StepSpan,
  name: string,
  cells: Cell[],
  how: string,
  rises = (cells[0]?.text ?? "") < (cells.at(-1)?.text ?? ""),
): Result[] {
  const at = cells.findIndex(
    (cell, index) => (cell.value - (cells[index + 1]?.value ?? cell.value)) * (rises ? 1 : -1) > 0,
  );
  const [first, second] = [cells[at], cells[at + 1]];
  if (!first || !second) return [];
  return [
    failure("wrong-results", sorted, {
      key: `sort ${wording(name)} ${pageOf(sorted.before)}`,
      summary: `Sorting by ${quote(name)} ${how}: ${quote(first.text)} comes before ${quote(second.text)}.`,
      measured: `the order is ${cells
        .slice(0, 8)
        .map(({ text }) => quote(text, 20))
        .join(", ")}`,
      expected: `${rises ? "rising" : "falling"} values`,
      nodes: [first.node, second.node],
      assert: expectOrder(second.text, first.text),
    }),
  ];
}

export const sortColumn: Property<{ column: string }> = {
  name: "sort-column",
  kind: "wrong-results",
  candidates: ({ screens }) =>
    screens.flatMap(({ id, observation }) =>
      sortHeadersOn(observation).flatMap(({ name, cells }) => {
        if (!cells) return [];
        // Only values whose order as text differs can give the fault away.
        const tells = !isInTextOrder(cells.toSorted((a, b) => a.value - b.value));
        return {
          id: `${name} ${pageOf(observation)}`,
          title: `sorting by ${quote(name)}`,
          screen: id,
          priority: tells ? 76 : 15,
          plan: { column: name },
        };
      }),
    ),

  *steps(tester, { column }) {
    const header = sortHeadersOn(tester.screen).find(({ name }) => name === column);
    if (header) yield* tester.press(header.control, "sort");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const { column } = trace.plan;
    const sorted = spanOf(trace, "sort");
    if (!sorted || !wasMade(sorted.outcome)) return [];
    const [before, cells] = [sorted.before, sorted.after].map(
      (screen) => sortHeadersOn(screen).find(({ name }) => name === column)?.cells,
    );
    const order = (all?: Cell[]) => all?.map(({ text }) => text).join();
    if (!cells || isOrdered(cells, (a, b) => a.value - b.value) || order(before) === order(cells)) return [];
    if (isInTextOrder(cells)) return misorder(sorted, column, cells, "compares its values as text");
    return [
      incomplete(
        "wrong-results",
        `sorted by ${quote(column)}, the rows are in no order of that column, and may be grouped`,
      ),
    ];
  },
};

const BY_PRICE = /price.*(low|asc)|(low|cheap).*(price|first)/i;
const FROM_HIGH = /high.*low/i;

export const sortByPrice: Property<{ select: number }> = {
  name: "sort-by-price",
  kind: "wrong-results",
  candidates: ({ screens }) =>
    screens.flatMap(({ id, observation }) => {
      const select = selectsOn(observation).findIndex(({ name, value, options }) =>
        options
          ? options.some((option) => BY_PRICE.test(option))
          : /sort|newest|featured|relevan|popular|recommended/i.test(`${name} ${value}`),
      );
      if (select < 0 || hasDialog(observation) || !pricesOn(observation)) return [];
      return { id: pageOf(observation), title: "sorting by price", screen: id, priority: 60, plan: { select } };
    }),

  *steps(tester, plan) {
    const select = selectsOn(tester.screen)[plan.select];
    return (
      select !== undefined &&
      (yield* choose(tester, select, (options) =>
        options.find((option) => BY_PRICE.test(option) && !FROM_HIGH.test(option)),
      ))
    );
  },

  evaluate(trace) {
    const sorted = spanOf(trace, "choose");
    const cells = sorted && wasMade(sorted.outcome) ? pricesOn(sorted.after) : undefined;
    const name = sorted && selectsOn(sorted.after)[trace.plan.select]?.value;
    if (
      !sorted ||
      !cells ||
      !name ||
      !BY_PRICE.test(name) ||
      cells.every(({ value }, at) => value >= (cells[at - 1]?.value ?? value))
    )
      return [];
    if (isOrdered(cells, (a, b) => a.value - b.value))
      return misorder(sorted, name, cells, "puts the highest first", true);
    if (isInTextOrder(cells)) return misorder(sorted, name, cells, "compares prices as text", true);
    const isAsBefore = pricesOn(trace.start)?.every(({ text }, at) => text === cells[at]?.text);
    return isAsBefore
      ? misorder(sorted, name, cells, "leaves the rows as they were", true)
      : [
          incomplete(
            "wrong-results",
            `sorted by ${quote(name)}, the prices are out of order, and some rows may be pinned`,
          ),
        ];
  },
};
