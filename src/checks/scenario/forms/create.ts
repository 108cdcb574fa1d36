// What is created appears, and stays.
import type { Action } from "../../../core/action.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { goesOn, onlyShows } from "../../../heuristics/scenario-words.js";
import { wording } from "../../../snapshot/identity.js";
import { noticesIn } from "../../../snapshot/notices.js";
import { judgeCount } from "../lists/tallies.js";
import { type Form, formsOn, isEmpty, isPrefilled, sameForm, textFields } from "../model/forms.js";
import { holdsText, loadedPage, recordsOn, responseTo, wasMade } from "../model/response.js";
import { listAround, nextPageOn } from "../model/rows.js";
import { appeared, isAnnounced, isInFrame, shareKept, showing, textOf, textsOn } from "../model/texts.js";
import { leaveAndReturn, linkToList, mayReload, pathOf } from "../moving.js";
import { failure, incomplete, type Property, type Result, suppressed, type Trace } from "../property.js";
import { expectText, type StepSpan, spanOf } from "../tester.js";
import { findView, SAME_VIEW, showsView, viewSwitchesIn } from "../views.js";
import { isInDraft } from "./draft.js";
import { canWait, choicesIn, type FormPlan, fillAndSend, MARK, nameOfForm, sendAction, type Values } from "./fill.js";
import { CREATE } from "./known-forms.js";
import { judgeAge, judgeLate, judgeOpened, judgeUnlisted, LONG_LIST, linkOf } from "./listed.js";

/** A page of a wizard may ask for amounts and dates alone. */
const isFurtherPage = ({ fields, name }: Form): boolean => goesOn(name) && fields.length > 1;

/** Other values for the fields whose own the app objects to, as it does to an example that is already in use. */
function othersFor(form: Form, complaint: string): Values | undefined {
  const words = complaint.split(/[^\p{L}\p{N}-]+/u);
  const named = textFields(form).filter(({ node: { value = "" } }) => /\d/.test(value) && words.includes(value));
  const other = (value = "") => value.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + 5) % 9 || 9));
  return named.length > 0 ? Object.fromEntries(named.map(({ key, node }) => [key, other(node.value)])) : undefined;
}

const saysNotFound = (before: Observation, after: Observation): boolean =>
  appeared(before, after).some((node) => noticesIn(wording(textOf(node))).includes("a not-found page"));

function judgeLoss({ plan, mark, start }: Trace<FormPlan>, sent: StepSpan, later: StepSpan, record: UiNode): Result[] {
  const { rows, row, marked } = listAround(sent.after, record);
  const added = new Set(appeared(start, sent.after));
  const isContent = (node: UiNode) =>
    !isAnnounced(sent.after, node) && !isInFrame(sent.after, node) && !row.nodes.includes(node);
  const around = textsOn(sent.after).filter(
    (node) => isContent(node) && !(start.url === sent.after.url && added.has(node)),
  );
  const isGone = saysNotFound(sent.after, later.after);
  const others = rows.filter((other) => other !== row && marked).map(({ title }) => title);
  const isSameView = shareKept(around, later.after) >= SAME_VIEW && shareKept(others, later.after) === 1;
  const isRecord =
    marked || record.role === "heading" || row.nodes.some(({ actionable }) => actionable) || rows.length > 1;
  const { success, keepsText } = responseTo(sent, mark);
  // A receipt, or the answer to a question that is still in its field, is rightly shown once.
  const isPassing =
    rows.length < 3 && (keepsText || (success !== undefined && !isAnnounced(sent.after, success) && !marked));
  const signsUp = sameForm(start, { key: plan.form })?.fields.some(
    ({ node }) => node.secure || node.inputType === "email",
  );
  if (!isRecord || isPassing || (signsUp && isInFrame(sent.after, record))) return [];
  if (isInDraft(sent.after, record, plan.name)) return [suppressed("lost-data", "draft", plan.name)];
  const wrote = responseTo(sent, mark).wrote || loadedPage(sent);
  const { verb } = later.outcome.action;
  const [how, when] = verb === "back" ? ["move", "a visit to another page"] : ["reload", `a ${verb}`];
  const mayBeElsewhere = wrote && (rows.length >= LONG_LIST || nextPageOn(later.after) !== undefined);
  if (later.after.url !== sent.after.url || !(isGone || isSameView) || mayBeElsewhere)
    return [
      incomplete(
        "lost-data",
        `${when} after ${quote(plan.name)} brings another view, so its record could not be looked for`,
      ),
    ];
  return [
    failure("lost-data", later, {
      // An app that sends nothing and keeps nothing over a reload has one fault, however many forms show it.
      key: wrote || how === "move" ? `${how} ${plan.form}` : how,
      summary: `What is saved with ${quote(plan.name)} is gone after ${when}.`,
      measured: `${quote(textOf(record))} is shown once it is saved, and nowhere afterwards${wrote ? "" : "; no HTTP request was sent to save it"}`,
      expected: "the record is still there",
      contrast: { at: sent.at, nodes: [record] },
      assert: expectText(mark),
    }),
  ];
}

export const create: Property<FormPlan & { restarts?: boolean; switches?: Action[] }> = {
  name: CREATE,
  leads: true,
  pictureBefore: ["leave", "reload"],
  kind: "lost-data",
  candidates(seen) {
    const { screens, transitions, isPhone } = seen;
    const switches = viewSwitchesIn(seen);
    return screens.flatMap(({ id, observation }) =>
      formsOn(observation)
        .filter(
          (form) =>
            (textFields(form).length > 0 || isFurtherPage(form)) &&
            !isPrefilled(form) &&
            !onlyShows(form.name) &&
            !/^update|changes/i.test(form.name),
        )
        // Outside a browser, a field with no button may be a part of the user's document.
        .filter((form) => form.submit ?? (observation.url && sendAction(form)))
        .map((form) => ({
          // The field of each chat room has a label of its own, and they are one form.
          id: form.submit?.name
            ? wording(`${form.name} ${(textFields(form)[0] ?? form.fields[0])?.label}`)
            : `${pathOf(observation)} ${form.name.split(" ")[0]} ${form.fields.length}`,
          title: `the form ${quote(form.name)} with good values`,
          screen: id,
          priority: /subscribe|newsletter/i.test(form.name) ? 50 : 90,
          plan: {
            form: form.key,
            name: form.name,
            restarts: isPhone || undefined,
            switches,
            opener: transitions.find(({ from, to }) => to === id && from !== id)?.outcome.replay,
          },
        })),
    );
  },

  *steps(tester, plan) {
    let sent = (yield* fillAndSend(tester, plan)) ? tester.last : undefined;
    const form = sameForm(tester.screen, { key: plan.form });
    const first = sent && responseTo(sent, tester.mark);
    const isTaken = first?.result === "accepted" || (first?.result === "unknown" && !first.keepsText);
    // A form may need more than it marks as required, or take only one word for a name.
    const [name] = form ? textFields(form) : [];
    const oneWord = name && !name.node.multiline && name.node.value?.includes(" ") ? { [name.key]: MARK } : undefined;
    const takes = (form && first?.complaint && othersFor(form, textOf(first.complaint))) ?? oneWord;
    const lacks = form?.fields.some((field) => canWait(field, form) && isEmpty(field));
    const chooses = form && choicesIn(tester.screen, form).length > 0;
    if (
      !isTaken &&
      (lacks || chooses || (takes && (first?.result === "refused" || first?.wrote))) &&
      (tester.wentThrough || !tester.last)
    )
      sent = (yield* fillAndSend(tester, { ...plan, thorough: true, chooses, takes })) ? tester.last : undefined;
    const response = sent && responseTo(sent, tester.mark);
    if (!sent || response?.result === "refused") return false;
    // An app on a phone keeps what it has saved when it is started again.
    if (plan.restarts && response?.records.length) yield* tester.do({ verb: "restart" }, "reload");
    if (!mayReload(sent)) return true;
    const [record] = response?.records ?? [];
    if (record && !loadedPage(sent)) yield* leaveAndReturn(tester, linkOf(sent.after, record));
    const list = record ? undefined : linkToList(sent.after, plan.name);
    const isListed = (screen: Observation) => recordsOn(screen, tester.mark).length > 0;
    if (list) yield* tester.press(list, "look");
    else if (!record && response?.result === "accepted" && holdsText(sent.before, tester.mark))
      yield* findView(tester, plan.switches ?? [], "look", isListed);
    const view = tester.screen;
    yield* tester.do({ verb: "reload" }, "reload");
    // A view that has no address of its own is not the one that a reload brings.
    if (isListed(view) && tester.screen.url === view.url && !saysNotFound(view, tester.screen))
      yield* findView(tester, plan.switches ?? [], "reload", (now) => isListed(now) || showsView(view, now));
    return true;
  },

  evaluate(made) {
    const trace = { ...made, plan: { ...made.plan, name: nameOfForm(made) } };
    const { plan, mark } = trace;
    const sent = spanOf(trace, "send");
    const [returned, reloaded] = ["return", "reload"]
      .map((label) => spanOf(trace, label))
      .map((it) => (it && wasMade(it.outcome) ? it : undefined));
    const response = sent && responseTo(sent, mark);
    const [record] = response?.records ?? [];
    const looked = spanOf(trace, "look");
    const [listed] = looked ? recordsOn(looked.after, mark) : [];
    const [late] = reloaded && !record && !listed ? recordsOn(reloaded.after, mark) : [];
    if (sent && reloaded && late) return judgeLate(trace, looked ?? sent, reloaded, late);
    if (!sent || !response || (response.result !== "accepted" && !listed)) {
      const why = `the form ${quote(plan.name)} was not seen to take good values, so no others were tried`;
      return [incomplete("accepts-invalid", why)];
    }
    if (looked && listed && reloaded && showing(reloaded.after, mark).length === 0)
      return judgeLoss(trace, { ...sent, after: looked.after, at: looked.at }, reloaded, listed);
    if (!record) return response.success && !listed ? judgeUnlisted(trace, looked ?? sent, response.success) : [];
    // A page that only repeats its address's query has saved nothing.
    const isEcho = !response.wrote && new RegExp(`\\?.*${mark}`).test(sent.after.url ?? "");
    const lacksRecord = (it?: StepSpan) =>
      it && !showing(it.after, mark).some((node) => !isAnnounced(it.after, node)) && !holdsText(it.after, mark);
    // What a reload brings back was never lost.
    const lost = reloaded && !lacksRecord(reloaded) ? undefined : [returned, reloaded].find(lacksRecord);
    const { rows } = listAround(sent.after, record);
    const others = rows.filter(({ nodes }) => !nodes.includes(record));
    const counts = judgeCount({ ...sent, from: 0, before: trace.start }, others, rows, plan.name);
    return [
      ...counts,
      ...judgeOpened(trace, sent, record),
      ...judgeAge(trace, sent, record),
      ...(lost && !isEcho ? judgeLoss(trace, sent, lost, record) : []),
    ];
  },
};
