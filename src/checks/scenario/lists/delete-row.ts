// Delete asks first or can be undone, and takes the row that it stands in.
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { deletes, offersUndo } from "../../../heuristics/scenario-words.js";
import { isInDraft } from "../forms/create.js";
import { recordsOn, wasMade } from "../model/response.js";
import { listAround, titlesOf } from "../model/rows.js";
import { appeared, hasDialog, isAnnounced, textOf, textsOn, usableOn } from "../model/texts.js";
import { failure, type Property, suppressed } from "../property.js";
import { beforeThe, expectText, momentOf } from "../tester.js";
import { pageOf, pressInRow, type RowPlan, reachRow, rowCandidates, rowTitled } from "./row-controls.js";
import { sortHeadersOn } from "./sort.js";

/** A row that says less than this, such as a to-do or a tag, is typed again as quickly as a question is answered. */
const SUBSTANTIAL = 3;

const copiesOn = (screen: Observation, title: string): UiNode[] =>
  textsOn(screen).filter((node) => textOf(node) === title && !isAnnounced(screen, node));

export const deleteRow: Property<RowPlan> = {
  name: "delete",
  pictureBefore: ["menu", "delete"],
  kind: "unconfirmed-delete",
  candidates: (seen) => rowCandidates(seen, "delete", deletes, 84),

  *steps(tester, plan) {
    const title = yield* reachRow(tester, plan);
    // A row that is found by its place is the wrong one once the list is in another order.
    const [header] = sortHeadersOn(tester.screen);
    if (title && header) yield* tester.press(header.control);
    if (!title || !(yield* pressInRow(tester, title, deletes, "delete"))) return false;
    const confirm = usableOn(tester.screen).findLast(
      (node) => node.role === "button" && /^(delete|yes|confirm|ok)\b/i.test(node.name),
    );
    if (tester.screen.dialog) yield* tester.do({ verb: "dialog", answer: "accept" }, "confirm");
    else if (confirm && hasDialog(tester.screen)) yield* tester.press(confirm, "confirm");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const [menu, pressed, confirmed] = ["menu", "delete", "confirm"].map((label) => momentOf(trace, label));
    const done = confirmed ?? pressed;
    const start = menu ?? pressed;
    if (!pressed || !done || !start || !wasMade(done.outcome) || hasDialog(done.after)) return [];
    const [own] = trace.plan.form ? recordsOn(start.before, trace.mark) : [];
    const title = own ? textOf(own) : (trace.plan.title ?? "");
    const row = rowTitled(start.before, title);
    if (!row || start.before.url !== done.after.url) return [];
    const isGone = (text: string) => copiesOn(done.after, text).length < copiesOn(start.before, text).length;
    const contrast = beforeThe(start, [row.title]);
    const { rows, marked } = listAround(start.before, row.title);
    const [other, ...more] = titlesOf(rows).filter((text) => text !== title && isGone(text));
    if (!isGone(title)) {
      if (!marked || !other || more.length > 0) return [];
      return [
        failure("wrong-effect", done, {
          key: `delete ${pageOf(start.before)}`,
          severity: "high",
          summary: `${quote(pressed.outcome.element?.name || "Delete")} in one row deletes another row.`,
          measured: `pressed in the row ${quote(title)}, it took away ${quote(other)}, and ${quote(title)} is still there`,
          expected: "its own row is deleted",
          nodes: copiesOn(done.after, title),
          contrast,
          assert: expectText(other),
        }),
      ];
    }
    const hasUndo =
      [
        ...appeared(start.before, done.after),
        ...usableOn(done.after).filter(({ href, role }) => href || role === "tab"),
      ].some((node) => offersUndo(textOf(node)) && !row.nodes.some(({ name }) => name === node.name)) ||
      usableOn(done.after).some(({ role, name }) => role === "button" && /^(undo|trash|bin)\b/i.test(name));
    if (confirmed || hasUndo || copiesOn(done.after, title).length > 0) return [];
    if (isInDraft(start.before, row.title, "")) return [suppressed("unconfirmed-delete", "draft", title)];
    const said = row.nodes.filter((node) => !node.actionable && /[\p{L}\d]/u.test(textOf(node)));
    if (said.length < SUBSTANTIAL) return [suppressed("unconfirmed-delete", "short-record", title)];
    return [
      failure("unconfirmed-delete", done, {
        key: pageOf(start.before),
        summary: `${quote(pressed.outcome.element?.name || "Delete")} destroys a record at one press, with no question and no undo.`,
        measured: `${quote(title)} was gone at once, and nothing offers to bring it back`,
        expected: "a question before it is deleted, or an Undo afterwards",
        contrast,
        assert: {
          verb: "expect",
          target: `xpath://dialog[@open] | //*[contains(@role, "dialog")] | //button[contains(., "Undo")]`,
          state: "visible",
        },
      }),
    ];
  },
};
