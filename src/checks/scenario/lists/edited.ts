// Judges the edit of a row: the form that opened, the change that was dropped, and the one that was saved.
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { edits, savesChanges } from "../../../heuristics/scenario-words.js";
import { describeElement } from "../../../snapshot/describe.js";
import { formsOn, textFields } from "../model/forms.js";
import { holdsText, recordsOn, responseTo, wasMade } from "../model/response.js";
import { listAround, titlesOf } from "../model/rows.js";
import { copiesOf, hasDialog, isRowField, showing, textOf, usableOn } from "../model/texts.js";
import { datesIn } from "../model/values.js";
import { failure, type Result, type Trace } from "../property.js";
import { beforeThe, expectNoText, expectText, type StepSpan, spanOf } from "../tester.js";
import { pageOf, type RowPlan, rowTitled, titleIn, wasInRow } from "./row-controls.js";

export const dropped = (mark: string): string => `Dropped ${mark}`;
export const edited = (mark: string): string => `Edited ${mark}`;

export const fieldHolding = (screen: Observation, text: string): UiNode | undefined =>
  usableOn(screen).find((node) => node.editable && node.value?.trim() === text && !isRowField(screen, node));

function labelOn(screen: Observation, field: UiNode): string {
  const label = formsOn(screen)
    .flatMap(({ fields }) => fields)
    .find(({ node }) => node === field)?.label;
  return label && label !== field.value ? quote(label) : "a row's text";
}

/** A form that says that it edits, and whose name or title is not the row's. */
export function judgeOpened(trace: Trace<RowPlan>): Result[] {
  const opened = spanOf(trace, "open");
  const title = opened && titleIn(trace, opened.before);
  const row = opened && title ? rowTitled(opened.before, title) : undefined;
  if (!opened || !title || !row || !wasMade(opened.outcome) || holdsText(opened.after, title.slice(0, 20))) return [];
  const known = new Set(formsOn(opened.before).map(({ key }) => key));
  const form = formsOn(opened.after).find((it) => !known.has(it.key) && (edits(it.heading) || savesChanges(it.name)));
  const [field] = form ? textFields(form) : [];
  if (!form || !field || !/^(\p{L}+ )?(name|title)$/iu.test(field.label)) return [];
  const value = field.node.value ?? "";
  const isBare = textFields(form).every(({ node }) => !node.value);
  const isOthers = titlesOf(listAround(opened.before, row.title).rows).includes(value);
  if (!isBare && !(isOthers && wasInRow(trace, opened, title, value))) return [];
  return [
    failure("stale-view", opened, {
      key: `editor ${form.key}`,
      summary: `The form that edits a record opens ${value ? "with another record's" : "without its"} ${quote(field.label)}.`,
      measured: `it was opened from ${quote(title)}, and the field ${value ? `holds ${quote(value)}` : "is empty"}`,
      expected: "the form holds the record's present values",
      nodes: [field.node],
      contrast: beforeThe(opened, [row.title]),
      assert: { verb: "expect", target: describeElement(field.node, opened.after), state: "text", text: title },
    }),
  ];
}

export function judgeDropped(trace: Trace<RowPlan>): Result[] {
  const value = dropped(trace.mark);
  return ["cancel", "escape"].flatMap((way): Result | [] => {
    const [left, again] = [spanOf(trace, way), spanOf(trace, `again ${way}`)];
    const field = left && fieldHolding(left.before, value);
    if (!left || !field || hasDialog(left.after) || holdsText(left.after, value)) return [];
    const [name, label] = [
      way === "cancel" ? quote(left.outcome.element?.name ?? "") : "Escape",
      labelOn(left.before, field),
    ];
    const [shown] = recordsOn(left.after, value);
    // A field that has saved as it was typed in is only closed by Escape.
    if (shown && (way === "cancel" || recordsOn(left.before, value).length === 0))
      return failure("wrong-effect", left, {
        key: `${way} ${pageOf(left.after)}`,
        summary: `${name} keeps the change to ${label} that it should drop.`,
        measured: `${quote(value)} was typed and not saved, and the record now shows it`,
        expected: "the record is as it was",
        nodes: [shown],
        contrast: beforeThe(left, [field]),
        assert: expectNoText(value),
      });
    // After a slip on Escape, a kept draft may be a kindness.
    const stale = again && way === "cancel" ? fieldHolding(again.after, value) : undefined;
    const title = again && titleIn(trace, again.before);
    if (!again || !stale || !title) return [];
    return failure("stale-view", again, {
      key: `draft ${pageOf(left.after)}`,
      severity: "low",
      summary: `After ${name}, the form opens again with the change to ${label} that was dropped.`,
      measured: `the record shows ${quote(title)}, and its form holds ${quote(value)}`,
      expected: "the form holds the record's present values",
      nodes: [stale],
      contrast: { at: left.at, nodes: copiesOf(left.after, title) },
      assert: { verb: "expect", target: describeElement(stale, again.after), state: "text", text: title },
    });
  });
}

/** Only the title was changed, so the list has as many rows, and the row's dates are as they were. */
function judgeSideEffects(
  trace: Trace<RowPlan>,
  opened: StepSpan,
  saved: StepSpan,
  old: string,
  shown: UiNode,
): Result[] {
  const was = rowTitled(opened.before, old);
  if (!was || opened.before.url !== saved.after.url) return [];
  const [before, after] = [listAround(opened.before, was.title), listAround(saved.after, shown)];
  const left = after.rows.find(({ title }) => textOf(title) === old);
  const contrast = beforeThe(opened, [was.title]);
  if (left && after.rows.length === before.rows.length + 1)
    return [
      failure("duplicate-record", saved, {
        key: `edit ${pageOf(saved.after)}`,
        summary: "Saving an edit adds a second record, and leaves the first as it was.",
        measured: `${quote(old)} was renamed to ${quote(edited(trace.mark))}, and both are listed`,
        expected: "one record, with the change",
        nodes: [shown, left.title],
        contrast,
        assert: expectNoText(old),
      }),
    ];
  const [then, now] = [before, after].map(({ row }) =>
    row.nodes.flatMap((node) => datesIn(textOf(node)).map((day) => ({ node, day }))),
  );
  const moved = now?.find(({ day }, at) => Math.abs(day - (then?.[at]?.day ?? day)) === 1);
  const from = then?.[moved ? (now?.indexOf(moved) ?? 0) : 0];
  // The day of the last change may move on to today.
  if (!moved || !from || then?.length !== now?.length || moved.day > from.day) return [];
  return [
    failure("wrong-effect", saved, {
      key: `edit date ${pageOf(saved.after)}`,
      summary: "Saving a change to a record's name also moves its date back by a day.",
      measured: `${quote(textOf(from.node))} has become ${quote(textOf(moved.node))}`,
      expected: "only the name changes",
      nodes: [moved.node],
      contrast: beforeThe(opened, [from.node]),
      assert: expectText(textOf(from.node)),
    }),
  ];
}

export function judgeSaved(trace: Trace<RowPlan>): Result[] {
  const [opened, saved, reloaded] = ["open", "save", "reload"].map((label) => spanOf(trace, label));
  const value = edited(trace.mark);
  const field = saved && fieldHolding(saved.before, value);
  const old = opened && titleIn(trace, opened.before);
  if (!opened || !saved || !field || !old || !wasMade(saved.outcome)) return [];
  const { result, keepsText, records, wrote } = responseTo(saved, value);
  const label = labelOn(saved.before, field);
  const [shown] = records;
  if (shown) {
    const effects = judgeSideEffects(trace, opened, saved, old, shown);
    const [back] = reloaded && reloaded.after.url === saved.after.url ? copiesOf(reloaded.after, old) : [];
    if (!reloaded || !back || showing(reloaded.after, value).length > 0) return effects;
    return [
      ...effects,
      failure("lost-data", reloaded, {
        key: wrote ? `reload ${pageOf(saved.after)}` : "reload",
        summary: `A change to ${label} is gone after a reload.`,
        measured: `it shows ${quote(value)} once it is saved, and ${quote(old)} again after the reload`,
        expected: "the change is still there",
        nodes: [back],
        contrast: { at: saved.at, nodes: [shown] },
        assert: expectText(value),
      }),
    ];
  }
  const [unchanged] = copiesOf(saved.after, old);
  if (result === "refused" || keepsText || !unchanged || hasDialog(saved.after)) return [];
  const isStored = reloaded && showing(reloaded.after, value).length > 0;
  const way = saved.outcome.action.verb === "key" ? "Enter" : quote(saved.outcome.element?.name ?? "");
  return [
    failure(isStored ? "stale-view" : "lost-data", saved, {
      key: `edit ${pageOf(saved.after)}`,
      summary: isStored
        ? `A change to ${label} is not shown until the page is reloaded.`
        : `${way} closes the form, and the change to ${label} is lost.`,
      measured: `${quote(value)} was saved, and the record still shows ${quote(old)}`,
      expected: "the record shows the change",
      nodes: [unchanged],
      contrast: beforeThe(saved, [field]),
      assert: expectText(value),
    }),
  ];
}
