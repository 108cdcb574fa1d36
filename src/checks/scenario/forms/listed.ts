// What is created is listed at once, and counted.
import type { UiNode } from "../../../core/observation.js";
import { count, quote } from "../../../core/text.js";
import { countsOn } from "../model/counts.js";
import { sameForm, textFields } from "../model/forms.js";
import { holdsText } from "../model/response.js";
import { listAround, mainList, nextPageOn } from "../model/rows.js";
import { headingOn, isAnnounced, showing, textOf } from "../model/texts.js";
import { failure, type Result, type Trace } from "../property.js";
import { expectNoText, expectText, type Moment } from "../tester.js";
import type { FormPlan } from "./known-forms.js";

/** A server may have sorted the new record onto another page of a list this long. */
export const LONG_LIST = 10;

/** A count that was the number of rows, and stayed as it was when a row came. */
export function judgeCount({ plan, start }: Trace<FormPlan>, sent: Moment, record: UiNode): Result[] {
  const { rows, marked } = listAround(sent.after, record);
  if (!(marked || record.role === "heading") || rows.length < 3 || start.url !== sent.after.url) return [];
  const subject = `${headingOn(sent.after)?.name} total items entries records`.toLowerCase();
  const counts = countsOn(sent.after);
  const stale = counts.find(
    ({ node, amount, noun }) =>
      amount === rows.length - 1 &&
      noun !== "" &&
      subject.split(" ").includes(noun) &&
      !rows.some(({ nodes }) => nodes.includes(node)) &&
      showing(start, textOf(node)).length > 0,
  );
  if (!stale) return [];
  return [
    failure("stale-view", sent, {
      key: `count ${stale.key}`,
      summary: `The count ${quote(textOf(stale.node))} does not change when ${quote(plan.name)} adds a row.`,
      measured: `it says ${stale.amount}, and the list has ${count(rows.length, "row")}`,
      expected: `${rows.length}`,
      nodes: [stale.node, record],
      assert: expectNoText(textOf(stale.node)),
    }),
  ];
}

/** The app says that it has added a thing, and shows its whole list of such things without it. */
export function judgeUnlisted({ plan, mark, start }: Trace<FormPlan>, sent: Moment, success: UiNode): Result[] {
  const noun = /^(?:add|create|publish|post|save)(?: new| a)? (\p{L}{3,}?)(?:y|e)?$/iu
    .exec(plan.name)?.[1]
    ?.toLowerCase();
  const [rows, heading, form] = [mainList(sent.after), headingOn(sent.after), sameForm(start, { key: plan.form })];
  const isPlain = form?.fields.every(({ node, takes }) => takes !== "calendar" && !/date/.test(node.inputType ?? ""));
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
      nodes: [success, heading],
      assert: expectText(mark),
    }),
  ];
}

/** `record` was not shown until the reload. */
export function judgeLate({ plan, mark }: Trace<FormPlan>, sent: Moment, reloaded: Moment, record: UiNode): Result[] {
  if (reloaded.after.url !== sent.after.url || listAround(reloaded.after, record).rows.length < 2) return [];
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
