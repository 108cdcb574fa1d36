// What is created appears, and stays.
import type { Observation, UiNode } from "../../../core/observation.js";
import { count, quote } from "../../../core/text.js";
import { finishes, goesOn, onlyShows } from "../../../heuristics/scenario-words.js";
import { wording } from "../../../snapshot/identity.js";
import { noticesIn } from "../../../snapshot/notices.js";
import { treeOf } from "../../../snapshot/tree.js";
import { countsOn } from "../model/counts.js";
import { formsOn, isPrefilled, sameForm, textFields } from "../model/forms.js";
import { type Change, holdsText, recordsOn, responseTo, wasMade } from "../model/response.js";
import { listAround, mainList, nextPageOn } from "../model/rows.js";
import {
  appeared,
  headingOn,
  isAnnounced,
  isInFrame,
  shareKept,
  showing,
  textOf,
  textsOn,
  usableOn,
} from "../model/texts.js";
import { failure, incomplete, type Property, type Result, suppressed, type Trace } from "../property.js";
import { expectNoText, expectText, type Moment, momentOf } from "../tester.js";
import { fillAndSend } from "./fill.js";
import { CREATE, type FormPlan } from "./known-forms.js";

/** So much of a screen must be back after a reload for it to be the same view. */
const SAME_VIEW = 0.7;
/** A server may have sorted the new record onto another page of a list this long. */
const LONG_LIST = 10;

/** The record is a line of something larger, which has yet to be saved with a button further down. */
export function isInDraft(screen: Observation, record: UiNode, ownButton: string): boolean {
  const tree = treeOf(screen);
  const buttons = usableOn(screen).filter(({ role }) => role === "button");
  return buttons.some(
    (button) =>
      button.name !== ownButton &&
      (finishes(button.name) || goesOn(button.name)) &&
      tree.position(button) > tree.position(record) &&
      buttons.filter(({ name }) => name === button.name).length === 1,
  );
}

/** Loading the answer to a POST again would send the form again. */
export const mayReload = ({ outcome }: Change): boolean =>
  !outcome.events.some((event) => event.type === "request" && event.resource === "document" && event.method !== "GET");

function judgeLoss({ plan, mark, start }: Trace<FormPlan>, sent: Moment, reloaded: Moment, record: UiNode): Result[] {
  const { rows, row, marked } = listAround(sent.after, record);
  const added = new Set(appeared(start, sent.after));
  const isContent = (node: UiNode) =>
    !isAnnounced(sent.after, node) && !isInFrame(sent.after, node) && !row.nodes.includes(node);
  const around = textsOn(sent.after).filter(
    (node) => isContent(node) && !(start.url === sent.after.url && added.has(node)),
  );
  const isGone = appeared(sent.after, reloaded.after).some((node) =>
    noticesIn(wording(textOf(node))).includes("a not-found page"),
  );
  const others = rows.filter((other) => other !== row && marked).map(({ title }) => title);
  const isSameView = shareKept(around, reloaded.after) >= SAME_VIEW && shareKept(others, reloaded.after) === 1;
  const isRecord =
    marked || record.role === "heading" || row.nodes.some(({ actionable }) => actionable) || rows.length > 1;
  if (!isRecord || isInFrame(sent.after, record)) return [];
  if (isInDraft(sent.after, record, plan.name)) return [suppressed("lost-data", "draft", plan.name)];
  const { wrote } = responseTo(sent, mark);
  const mayBeElsewhere = wrote && (rows.length >= LONG_LIST || nextPageOn(reloaded.after) !== undefined);
  if (reloaded.after.url !== sent.after.url || !(isGone || isSameView) || mayBeElsewhere)
    return [
      incomplete(
        "lost-data",
        `a reload after ${quote(plan.name)} shows another view, so its record could not be looked for`,
      ),
    ];
  return [
    failure("lost-data", reloaded, {
      key: wrote ? `reload ${plan.form}` : "reload",
      summary: `What is saved with ${quote(plan.name)} is gone after a reload.`,
      measured: `${quote(textOf(record))} is shown once it is saved, and nowhere after the reload${wrote ? "" : "; no request was sent to save it"}`,
      expected: "the record is still there",
      contrast: { at: sent.at, nodes: [record] },
      assert: expectText(mark),
    }),
  ];
}

/** A count that was the number of rows, and stayed as it was when a row came. */
function judgeCount({ plan, start }: Trace<FormPlan>, sent: Moment, record: UiNode): Result[] {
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
function judgeUnlisted({ plan, mark, start }: Trace<FormPlan>, sent: Moment, success: UiNode): Result[] {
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

export const create: Property<FormPlan> = {
  name: CREATE,
  leads: true,
  pictureBefore: ["reload"],
  kind: "lost-data",
  candidates: ({ screens, transitions }) =>
    screens.flatMap(({ id, observation }) =>
      formsOn(observation)
        .filter((form) => textFields(form).length > 0 && !isPrefilled(form) && !onlyShows(form.name))
        .map((form) => ({
          id: form.key,
          title: `the form ${quote(form.name)} with good values`,
          screen: id,
          priority: /subscribe|newsletter/i.test(form.name) ? 50 : 90,
          plan: {
            form: form.key,
            name: form.name,
            opener: transitions.find(({ from, to }) => to === id && from !== id)?.outcome.replay,
          },
        })),
    ),

  *steps(tester, { form }) {
    const before = tester.screen;
    if (!(yield* fillAndSend(tester, form))) return false;
    const sent = tester.last;
    const isDone = sent && responseTo(sent, tester.mark).result !== "refused";
    if (isDone && before.url && mayReload(sent)) yield* tester.do({ verb: "reload" }, "reload");
    return Boolean(isDone);
  },

  evaluate(trace) {
    const { plan, mark } = trace;
    const [sent, reloaded] = [momentOf(trace, "send"), momentOf(trace, "reload")];
    const response = sent && responseTo(sent, mark);
    const kept = reloaded && wasMade(reloaded.outcome) ? recordsOn(reloaded.after, mark) : undefined;
    const [record] = response?.records ?? [];
    if (
      sent &&
      reloaded &&
      response &&
      !record &&
      kept?.[0] &&
      reloaded.after.url === sent.after.url &&
      listAround(reloaded.after, kept[0]).rows.length > 1
    ) {
      return [
        failure("stale-view", sent, {
          key: `list ${plan.form}`,
          summary: `What is added with ${quote(plan.name)} is not listed until the page is reloaded.`,
          measured: `${quote(textOf(kept[0]))} is nowhere once it is saved, and is listed after a reload`,
          expected: "the list shows it at once",
          contrast: { at: reloaded.at, nodes: [kept[0]] },
          assert: expectText(mark),
        }),
      ];
    }
    if (!sent || response?.result !== "accepted")
      return [
        incomplete(
          "accepts-invalid",
          `the form ${quote(plan.name)} was not seen to take good values, so no others were tried`,
        ),
      ];
    if (!record) return response.success && !kept?.length ? judgeUnlisted(trace, sent, response.success) : [];
    // A page that only repeats its address's query has saved nothing.
    const isEcho = !response.wrote && sent.after.url?.includes(mark) && sent.after.url.includes("?");
    const isLost = reloaded && kept?.length === 0 && !isEcho && !holdsText(reloaded.after, mark);
    return [...judgeCount(trace, sent, record), ...(isLost ? judgeLoss(trace, sent, reloaded, record) : [])];
  },
};
