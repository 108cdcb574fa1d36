// An edit sticks when it is saved, and only then.
import type { Observation } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { cancels, edits } from "../../../heuristics/scenario-words.js";
import { treeOf } from "../../../snapshot/tree.js";
import { sendAction } from "../forms/fill.js";
import { mayReload } from "../forms/kept.js";
import { type Field, type Form, formsOn, textFields } from "../model/forms.js";
import { holdsText, recordsOn, responseTo, wasMade } from "../model/response.js";
import { hasDialog, showing, textOf, textsOn, usableOn } from "../model/texts.js";
import { failure, type Property, type Result, type Trace } from "../property.js";
import { beforeThe, expectNoText, expectText, momentOf } from "../tester.js";
import { pageOf, pressInRow, type RowPlan, reachRow, rowCandidates } from "./row-controls.js";

const dropped = (mark: string): string => `Dropped ${mark}`;
const edited = (mark: string): string => `Edited ${mark}`;

/** The form that edits a record, by the field that holds this text of it. */
function editorOf(screen: Observation, holds: (value: string) => boolean): { form: Form; field: Field } | undefined {
  const editors = formsOn(screen).flatMap((form) => textFields(form).map((field) => ({ form, field })));
  return editors.find(({ field }) => holds(field.node.value ?? ""));
}

function judgeCancel(trace: Trace<RowPlan>): Result[] {
  const cancelled = momentOf(trace, "cancel");
  const value = dropped(trace.mark);
  const editor = cancelled && editorOf(cancelled.before, (held) => held === value);
  const [shown] = cancelled ? recordsOn(cancelled.after, value) : [];
  if (!cancelled || !editor || !shown || hasDialog(cancelled.after) || holdsText(cancelled.after, value)) return [];
  return [
    failure("wrong-effect", cancelled, {
      key: `cancel ${editor.form.key}`,
      summary: `${quote(cancelled.outcome.element?.name || "Escape")} keeps the change to ${quote(editor.field.label)} that it should drop.`,
      measured: `${quote(value)} was typed and not saved, and the record now shows it`,
      expected: "the record is as it was",
      nodes: [shown],
      contrast: beforeThe(cancelled, [editor.field.node]),
      assert: expectNoText(value),
    }),
  ];
}

function judgeSave(trace: Trace<RowPlan>): Result[] {
  const [opened, saved, reloaded] = ["open", "save", "reload"].map((label) => momentOf(trace, label));
  const value = edited(trace.mark);
  const editor = saved && editorOf(saved.before, (held) => held === value);
  const old = opened?.after.nodes.find(({ handle }) => handle === editor?.field.node.handle)?.value;
  if (!opened || !saved || !editor || !old || !wasMade(saved.outcome)) return [];
  const { result, keepsText, records } = responseTo(saved, value);
  const { label, node } = editor.field;
  const stale = (screen: Observation) => textsOn(screen).find((text) => textOf(text) === old);
  const [shown] = records;
  if (shown) {
    const back = reloaded && reloaded.after.url === saved.after.url && stale(reloaded.after);
    if (!reloaded || !back || showing(reloaded.after, value).length > 0) return [];
    return [
      failure("lost-data", reloaded, {
        key: responseTo(saved, value).wrote ? `reload ${editor.form.key}` : "reload",
        summary: `A change to ${quote(label)} is gone after a reload.`,
        measured: `it shows ${quote(value)} once it is saved, and ${quote(old)} again after the reload`,
        expected: "the change is still there",
        nodes: [back],
        contrast: { at: saved.at, nodes: [shown] },
        assert: expectText(value),
      }),
    ];
  }
  const unchanged = stale(saved.after);
  if (result === "refused" || keepsText || !unchanged || hasDialog(saved.after)) return [];
  const isStored = reloaded && showing(reloaded.after, value).length > 0;
  return [
    failure(isStored ? "stale-view" : "lost-data", saved, {
      key: `edit ${pageOf(saved.after)}`,
      summary: isStored
        ? `A change to ${quote(label)} is not shown until the page is reloaded.`
        : `${quote(editor.form.name)} closes the form, and the change to ${quote(label)} is lost.`,
      measured: `${quote(value)} was saved, and the record still shows ${quote(old)}`,
      expected: "the record shows the change",
      nodes: [unchanged],
      contrast: beforeThe(saved, [node]),
      assert: expectText(value),
    }),
  ];
}

export const editRow: Property<RowPlan> = {
  name: "edit",
  pictureBefore: ["cancel", "save", "reload"],
  kind: "wrong-effect",
  candidates: (seen) => rowCandidates(seen, "edit", edits, 70),

  *steps(tester, plan) {
    const title = yield* reachRow(tester, plan);
    const isTitle = (value: string) => value === title || value === dropped(tester.mark);
    if (!title || !(yield* pressInRow(tester, title, edits, "open"))) return false;
    let editor = editorOf(tester.screen, isTitle);
    const tree = treeOf(tester.screen);
    const from = editor ? tree.position(editor.field.node) : tree.nodes.length;
    const cancel = usableOn(tester.screen).find(
      (node) => node.actionable && cancels(node.name) && tree.position(node) > from,
    );
    if (editor && cancel && (yield* tester.set(editor.field.node, dropped(tester.mark)))) {
      yield* tester.press(cancel, "cancel");
      if (hasDialog(tester.screen) || !(yield* pressInRow(tester, title, edits, "open"))) return false;
      editor = editorOf(tester.screen, isTitle);
    }
    if (!editor || !(yield* tester.set(editor.field.node, edited(tester.mark)))) return false;
    const filled = editorOf(tester.screen, (value) => value === edited(tester.mark));
    const send = filled && sendAction(filled.form);
    const saved = send && (yield* tester.do(send, "save"));
    if (saved && wasMade(saved.outcome) && mayReload(saved)) yield* tester.do({ verb: "reload" }, "reload");
    return saved !== undefined && wasMade(saved.outcome);
  },

  evaluate: (trace) => [...judgeCancel(trace), ...judgeSave(trace)],
};
