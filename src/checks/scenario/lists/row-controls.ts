// Finds a row to work on, and presses one of its controls, in its menu if need be.

import { marksIn } from "../../../core/mark.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { deletes, edits, holdsChoices, opensRowMenu } from "../../../heuristics/scenario-words.js";
import { labelOf } from "../../../snapshot/page/view.js";
import { treeOf } from "../../../snapshot/tree.js";
import { type FormPlan, fillAndSend } from "../forms/fill.js";
import { knownForms } from "../forms/known-forms.js";
import { recordsOn } from "../model/response.js";
import { isNearer, listAround, listsOn, type Row, titlesOf } from "../model/rows.js";
import { copiesOf, hasDialog, headingOn, textOf, usableOn } from "../model/texts.js";
import { pathOf } from "../moving.js";
import type { Candidate, Seen, Steps, Trace } from "../property.js";
import type { StepSpan, Tester } from "../tester.js";

/** With a `form`, the scenario first makes a record of its own. Otherwise it takes the row with this `title`. */
export type RowPlan = Partial<FormPlan> & { title?: string };

type Matches = (label: string) => boolean;

const says = (node: UiNode, matches: Matches): boolean =>
  Boolean(node.actionable) && !node.disabled && (matches(labelOf(node)) || matches(node.description ?? ""));

const isMenuButton = (node: UiNode): boolean =>
  node.role === "button" &&
  (says(node, opensRowMenu) || (Boolean(node.hasPopup) && !says(node, deletes) && !says(node, edits)));

/** The pages of two records are one page, whatever their headings say. */
export const pageOf = (screen: Observation): string =>
  pathOf(screen) + (pathOf(screen).includes("*") ? "" : (headingOn(screen)?.name ?? ""));

export function rowTitled(screen: Observation, title: string): Row | undefined {
  const listed = listsOn(screen).flatMap((rows) => rows.filter((row) => textOf(row.title) === title));
  const node = copiesOf(screen, title).at(-1);
  return listed[0] ?? (node && listAround(screen, node).row);
}

/** The title of the plan's row, on a screen that lists it. */
export function titleIn({ plan, mark }: Trace<RowPlan>, screen: Observation): string | undefined {
  const [own] = plan.form ? recordsOn(screen, mark) : [];
  return own ? textOf(own) : plan.title;
}

/** The control that a span pressed first was surely in the row `title`, and not in the row `other`. */
export function wasInRow({ steps }: Trace, { from, at, before }: StepSpan, title: string, other: string): boolean {
  const pressed = steps.slice(from, at + 1).find(({ outcome }) => outcome.action.verb === "press")?.outcome.action;
  const handle =
    pressed &&
    "target" in pressed &&
    typeof pressed.target === "object" &&
    "handle" in pressed.target &&
    pressed.target.handle;
  const control = before.nodes.find((node) => node.handle === handle);
  const [own, beside] = [rowTitled(before, title), rowTitled(before, other)];
  if (!own || !beside) return own !== undefined;
  const isBounded = own.nodes.every(
    (node, place) =>
      place === 0 ||
      treeOf(before)
        .ancestors(node)
        .includes(own.nodes[0] ?? node),
  );
  return isBounded || (control !== undefined && isNearer(control, own.title, beside.title));
}

/** A row with such a control, or with a menu, or with no button until the pointer is on it. The first row would hide a mistake of place. */
function rowFor(screen: Observation, matches: Matches): { row: Row; odds: number } | undefined {
  const has = (test: (node: UiNode) => boolean) => (row: Row) =>
    row.nodes.filter((node) => node !== row.title && test(node)).length === 1;
  const isBare = (row: Row) => row.nodes.length > 3 && !row.nodes.some(({ actionable }) => actionable);
  const ways = [
    { odds: 1, fits: has((node) => says(node, matches)) },
    { odds: 0.9, fits: has(isMenuButton) },
    { odds: 0.33, fits: isBare },
  ];
  const found = ways.flatMap(({ odds, fits }) =>
    listsOn(screen).flatMap((rows) => {
      const isAlone = ({ title }: Row) => titlesOf(rows).filter((other) => other === textOf(title)).length === 1;
      const fitting = rows.filter((row) => fits(row) && isAlone(row) && marksIn(textOf(row.title)).length === 0);
      // Two sections of a page, of which one has a Delete, are no list.
      const row = fitting[1] ?? (rows.length > 2 ? fitting[0] : undefined);
      // Rows with no control at all are more often the sections of a page.
      return row && (fits !== isBare || (fitting.length === rows.length && rows.length > 2)) ? { row, odds } : [];
    }),
  );
  return found[0];
}

/** Rows of the run's own where a form makes them, and rows that are there already. The guard holds a change to those. */
export function rowCandidates(seen: Seen, verb: string, matches: Matches, priority: number): Candidate<RowPlan>[] {
  const listed = (seen.isGuarded ? seen.screens : []).flatMap(({ id, observation }) => {
    const found =
      hasDialog(observation) || holdsChoices(headingOn(observation)?.name ?? "")
        ? undefined
        : rowFor(observation, matches);
    if (!found) return [];
    const title = textOf(found.row.title);
    // Lists at one address are told apart by the look of their titles.
    const { role, level, box } = found.row.title;
    const odds = priority * found.odds * (seen.hasServer ? 0.45 : 1);
    return {
      id: `${pathOf(observation)} ${role} ${level} ${Math.round(box.height)}`,
      title: `to ${verb} ${quote(title, 40)}`,
      screen: id,
      priority: odds,
      plan: { title },
    };
  });
  // Without a server, a row that is there already shows the same at less cost.
  const share = seen.hasServer || listed.every((it) => it.priority < priority / 2) ? 1 : 0.4;
  const own = knownForms(seen).flatMap(({ response, candidate }) =>
    response.records.some(({ level }) => level !== 1)
      ? candidate(`and then ${verb} its record`, priority * share, {})
      : [],
  );
  return [...own, ...listed];
}

/** The title of the plan's row, once that is on the screen. */
export function* reachRow(tester: Tester, { form, name = "", title, ...plan }: RowPlan): Steps<string | undefined> {
  if (!form) return title;
  const [record] = (yield* fillAndSend(tester, { ...plan, form, name })) ? recordsOn(tester.screen, tester.mark) : [];
  return record && !hasDialog(tester.screen) ? textOf(record) : undefined;
}

/** Says whether the row has such a control. A menu that lacks it is closed again. */
export function* pressInRow(tester: Tester, title: string, matches: Matches, label: string): Steps<boolean> {
  const inRow = (test: (node: UiNode) => boolean) => rowTitled(tester.screen, title)?.nodes.find(test);
  const isWanted = (node: UiNode) => says(node, matches) && textOf(node) !== title;
  const heading = rowTitled(tester.screen, title)?.title;
  // Many rows show their controls only under the pointer.
  if (heading && tester.screen.url && !inRow(isWanted) && !inRow(isMenuButton))
    yield* tester.do({ verb: "hover", target: { handle: heading.handle } }, label);
  let control = inRow(isWanted);
  const menu = inRow(isMenuButton);
  if (!control && menu && (yield* tester.press(menu, label))) {
    control = usableOn(tester.screen).find((node) => node.role.startsWith("menuitem") && isWanted(node));
    if (!control) yield* tester.do({ verb: "key", keys: "Escape" });
  }
  return control !== undefined && (yield* tester.press(control, label));
}
