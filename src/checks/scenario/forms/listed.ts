// What is created is listed at once.
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { treeOf } from "../../../snapshot/tree.js";
import { isDay, sameForm, textFields } from "../model/forms.js";
import { holdsText, recordsOn, wasMade } from "../model/response.js";
import { listAround, mainList, nextPageOn } from "../model/rows.js";
import { appeared, headingOn, isAnnounced, showing, textOf } from "../model/texts.js";
import { linksAway, subjectOf } from "../moving.js";
import { failure, type Result, type Trace } from "../property.js";
import { expectNoText, expectText, type StepSpan, spanOf } from "../tester.js";
import { showsView } from "../views.js";
import type { FormPlan } from "./fill.js";

/** A server may have sorted the new record onto another page of a list this long. */
export const LONG_LIST = 10;

/** The link that opens a record from its list. */
export function linkOf(screen: Observation, record: UiNode): UiNode | undefined {
  const control = treeOf(screen).controlOf(record);
  return control && (linksAway(screen).includes(control) || control.role === "row") ? control : undefined;
}

/** The record's own link leads to a page that does not know it. */
export function judgeOpened(trace: Trace<FormPlan>, sent: StepSpan, record: UiNode): Result[] {
  const opened = linkOf(sent.after, record) && spanOf(trace, "leave");
  if (!opened || !wasMade(opened.outcome) || recordsOn(opened.after, trace.mark).length > 0) return [];
  const notice = appeared(sent.after, opened.after).find((node) =>
    /not found|does(n't| not) exist|^404/i.test(textOf(node)),
  );
  if (!notice) return [];
  return [
    failure("lost-data", opened, {
      key: `open ${trace.plan.form}`,
      summary: `What is saved with ${quote(trace.plan.name)} is listed, but cannot be opened.`,
      measured: `pressing ${quote(textOf(record))} shows ${quote(textOf(notice))}`,
      expected: "the record's own page",
      nodes: [notice],
      contrast: { at: sent.at, nodes: [record] },
      assert: expectText(trace.mark),
    }),
  ];
}

/** A record that was given no date says that it is a day old. */
export function judgeAge({ plan, start }: Trace<FormPlan>, sent: StepSpan, record: UiNode): Result[] {
  const fields = sameForm(start, { key: plan.form })?.fields ?? [];
  const { row, marked } = listAround(sent.after, record);
  const age = row.nodes.find(
    (node) => /\b(yesterday|(1|a) day ago)$/i.test(textOf(node)) && showing(start, textOf(node)).length === 0,
  );
  if (!age || !marked || fields.some(isDay)) return [];
  return [
    failure("wrong-effect", sent, {
      key: "age",
      severity: "low",
      summary: `What has just been saved with ${quote(plan.name)} is shown as a day old.`,
      measured: `its row says ${quote(textOf(age))}`,
      expected: "today",
      nodes: [age, record],
      assert: expectNoText(textOf(age)),
    }),
  ];
}

/** The app says that it has added a thing, and shows its whole list of such things without it. */
export function judgeUnlisted({ plan, mark, start }: Trace<FormPlan>, sent: StepSpan, success: UiNode): Result[] {
  const noun = subjectOf(plan.name);
  const [rows, heading, form] = [mainList(sent.after), headingOn(sent.after), sameForm(start, { key: plan.form })];
  const isPlain = form && !form.fields.some(isDay);
  const isWhole = rows.length > 1 && rows.length < LONG_LIST && !nextPageOn(sent.after);
  const awaits = showing(sent.after, "review")
    .concat(showing(sent.after, "approv"))
    .some((node) => isAnnounced(sent.after, node));
  if (
    !noun ||
    !heading?.name.toLowerCase().includes(noun) ||
    !isPlain ||
    !isWhole ||
    awaits ||
    holdsText(sent.after, mark)
  )
    return [];
  const title = form && textFields(form)[0];
  if (!title || !/name|title/i.test(title.label) || sameForm(sent.after, { key: plan.form })) return [];
  return [
    failure("lost-data", sent, {
      key: `unlisted ${plan.form}`,
      summary: `${quote(plan.name)} reports success, but the new record is not in ${quote(heading.name)}.`,
      measured: `it says ${quote(textOf(success))}, and none of the ${rows.length} rows is the new one`,
      expected: "the record is listed",
      nodes: sent.after.nodes.includes(success) ? [success, heading] : [heading],
      assert: expectText(mark),
    }),
  ];
}

/** `record` was not shown until the reload. */
export function judgeLate(
  { plan, mark }: Trace<FormPlan>,
  sent: StepSpan,
  reloaded: StepSpan,
  record: UiNode,
): Result[] {
  const isSameView = reloaded.after.url === sent.after.url && showsView(sent.after, reloaded.after);
  if (!isSameView || listAround(reloaded.after, record).rows.length < 2) return [];
  return [
    failure("stale-view", sent, {
      key: `list ${plan.form}`,
      summary: `What is added with ${quote(plan.name)} is not listed until the page is reloaded.`,
      measured: `${quote(textOf(record))} is nowhere once it is saved, and is listed after a reload`,
      expected: "the list shows it at once",
      contrast: { at: reloaded.at, nodes: [record] },
      assert: expectText(mark),
    }),
  ];
}
