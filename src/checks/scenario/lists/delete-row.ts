// Delete asks first or can be undone, and takes the row that it stands in, also in a list that is sorted or narrowed.
import { quote } from "../../../core/text.js";
import { cancels, deletes, offersUndo, removes } from "../../../heuristics/scenario-words.js";
import { isInDraft } from "../forms/draft.js";
import { wasMade } from "../model/response.js";
import { listAround, titlesOf } from "../model/rows.js";
import { appeared, copiesOf, hasDialog, textOf, usableOn } from "../model/texts.js";
import { failure, type Property, type Result, type Steps, suppressed, type Trace } from "../property.js";
import { beforeThe, expectText, type StepSpan, spanOf, type Tester } from "../tester.js";
import { judgeCovered } from "./covered.js";
import {
  pageOf,
  pressInRow,
  type RowPlan,
  reachRow,
  rowCandidates,
  rowTitled,
  titleIn,
  wasInRow,
} from "./row-controls.js";
import { searchFieldOn } from "./search.js";
import { sortHeadersOn } from "./sort.js";
import { judgeCount, judgeTotal } from "./tallies.js";

/** A row that says less than this, such as a to-do or a tag, is typed again as quickly as a question is answered. */
const SUBSTANTIAL = 3;

const agrees = (name: string): boolean => /^(delete|remove|yes|confirm|ok|continue)\b/i.test(name);

/** Answers the question that is open, if there is one. Says whether it did. */
export function* answer(tester: Tester, label: "confirm" | "keep"): Steps<boolean> {
  const { screen } = tester;
  const says = label === "confirm" ? agrees : (name: string) => cancels(name) || /^(no|keep)\b/i.test(name);
  const button = usableOn(screen).findLast(({ role, name }) => role === "button" && says(name));
  if (screen.dialog) yield* tester.do({ verb: "dialog", answer: label === "confirm" ? "accept" : "dismiss" }, label);
  else if (button && hasDialog(screen)) yield* tester.press(button, label);
  return tester.screen !== screen;
}

const nameOf = ({ outcome }: StepSpan): string => outcome.element?.name || "Delete";

function judgeQuestion(trace: Trace<RowPlan>, begun: StepSpan, pressed: StepSpan, title: string): Result[] {
  const { before } = begun;
  const { after } = pressed;
  const row = rowTitled(before, title);
  if (!row || hasDialog(after) || before.url !== after.url || copiesOf(after, title).length > 0) return [];
  const ways = [...appeared(before, after), ...usableOn(after).filter(({ href, role }) => href || role === "tab")];
  const hasUndo =
    ways.some((node) => offersUndo(textOf(node)) && !row.nodes.some(({ name }) => name === node.name)) ||
    usableOn(after).some(({ role, name }) => role === "button" && /^(undo|trash|bin)\b/i.test(name));
  if (hasUndo || !wasMade(pressed.outcome) || trace.steps.some(({ screen }) => screen.dialog?.type === "confirm"))
    return [];
  if (isInDraft(before, row.title, "") || row.nodes.filter(({ editable }) => editable).length > 1)
    return [suppressed("unconfirmed-delete", "draft", title)];
  const said = row.nodes.filter((node) => !node.actionable && /[\p{L}\d]/u.test(textOf(node)));
  if (said.length < SUBSTANTIAL) return [suppressed("unconfirmed-delete", "short-record", title)];
  return [
    failure("unconfirmed-delete", pressed, {
      // One row of an app may be listed on several pages.
      key: `${nameOf(pressed)} ${row.title.role} ${row.title.level}`,
      summary: `${quote(nameOf(pressed))} destroys a record at one press, with no question and no undo.`,
      measured: `${quote(title)} was gone at once, and nothing offers to bring it back`,
      expected: "a question before it is deleted, or an Undo afterwards",
      contrast: beforeThe(begun, [row.title]),
      assert: {
        verb: "expect",
        target: `xpath://dialog[@open] | //*[contains(@role, "dialog")] | //button[contains(., "Undo")]`,
        state: "visible",
      },
    }),
  ];
}

/** `whole` runs from the list as it was to the list as it is, neither of them narrowed. */
function judgeList(whole: StepSpan, name: string, title: string, isOwn: (other: string) => boolean): Result[] {
  const { before, after } = whole;
  const row = rowTitled(before, title);
  if (!row || hasDialog(after)) return [];
  const isGone = (text: string) => copiesOf(after, text).length < copiesOf(before, text).length;
  const { rows } = listAround(before, row.title);
  const [other, ...more] = titlesOf(rows).filter((text) => text !== title && isGone(text));
  if (isGone(title)) {
    const [kept] = titlesOf(rows).flatMap((text) => (text === title ? [] : (rowTitled(after, text) ?? [])));
    const now = kept ? listAround(after, kept.title).rows : [];
    return [...judgeCount(whole, rows, now, name), ...judgeTotal(whole, rows, now, name)];
  }
  if (!other || more.length > 0 || !isOwn(other)) return [];
  return [
    failure("wrong-effect", whole, {
      key: `delete ${pageOf(before)}`,
      severity: "high",
      summary: `${quote(name)} in one row deletes another row.`,
      measured: `pressed in the row ${quote(title)}, it took away ${quote(other)}, and ${quote(title)} is still there`,
      expected: "its own row is deleted",
      nodes: copiesOf(after, title),
      contrast: beforeThe(whole, [row.title, ...copiesOf(before, other)]),
      assert: expectText(other),
    }),
  ];
}

function judgeKept(begun: StepSpan, kept: StepSpan, title: string): Result[] {
  if (hasDialog(kept.after) || begun.before.url !== kept.after.url || copiesOf(kept.after, title).length > 0) return [];
  return [
    failure("wrong-effect", kept, {
      key: `keep ${pageOf(begun.before)}`,
      severity: "high",
      summary: `A record is deleted although the question is answered with ${quote(kept.outcome.element?.name || "Cancel")}.`,
      measured: `${quote(title)} is gone`,
      expected: "the record stays",
      contrast: beforeThe(begun, copiesOf(begun.before, title)),
      assert: expectText(title),
    }),
  ];
}

export const deleteRow: Property<RowPlan> = {
  name: "delete",
  pictureBefore: ["narrow", "delete"],
  kind: "unconfirmed-delete",
  candidates: (seen) => rowCandidates(seen, "delete", deletes, 88),

  *steps(tester, plan) {
    const title = yield* reachRow(tester, plan);
    if (!title) return false;
    // "Remove" may only take a thing off a list, unless it was written for that list.
    const matches = (label: string) => deletes(label) || (plan.form !== undefined && removes(label));
    // A row that is found by its place is the wrong one once the list is in another order, or shorter.
    const [header] = sortHeadersOn(tester.screen);
    const query = header ? undefined : searchFieldOn(tester.screen);
    const narrows = query !== undefined && query.form === undefined;
    if (header) yield* tester.press(header.control);
    if (narrows) yield* tester.set(query, title, "narrow");
    if (narrows && !rowTitled(tester.screen, title)) yield* tester.set(query, "", "narrow");
    // A row that cannot be deleted leaves nothing to judge.
    if (!(yield* pressInRow(tester, title, matches, "delete"))) return true;
    if (yield* answer(tester, "keep")) yield* pressInRow(tester, title, matches, "again");
    yield* answer(tester, "confirm");
    const field = narrows && tester.wentThrough && !hasDialog(tester.screen) ? searchFieldOn(tester.screen) : undefined;
    if (field?.value) yield* tester.set(field, "", "widen");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const labels = ["narrow", "delete", "keep", "confirm", "widen"];
    const [narrowed, begun, kept, confirmed, widened] = labels.map((label) => spanOf(trace, label));
    const title = begun && titleIn(trace, begun.before);
    if (!begun || !title) return [];
    // The steps that bear the label may begin with a hover and a menu.
    const pressed = { ...begun, outcome: { ...begun.outcome, element: trace.steps[begun.at]?.outcome.element } };
    const done = confirmed ?? (kept ? undefined : pressed);
    const [first, last] = widened && narrowed ? [narrowed, widened] : [begun, done];
    const whole =
      done && last && wasMade(done.outcome) ? { ...last, from: first.from, before: first.before } : undefined;
    return [
      ...judgeCovered(trace),
      ...(kept ? judgeKept(begun, kept, title) : judgeQuestion(trace, begun, pressed, title)),
      ...(whole && whole.before.url === whole.after.url
        ? judgeList(whole, nameOf(pressed), title, (other) => wasInRow(trace, begun, title, other))
        : []),
    ];
  },
};
