// A change that is saved is still there after moving away, and after a reload.
import type { Observation } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { onlyShows, savesChanges } from "../../../heuristics/scenario-words.js";
import { pageAddress } from "../../../snapshot/page/addresses.js";
import { formsOn, isPrefilled, sameForm, textFields } from "../model/forms.js";
import { type Change, responseTo, wasMade } from "../model/response.js";
import { hasDialog, isInFrame, showing, usableOn } from "../model/texts.js";
import { type Candidate, failure, type Property, type Seen, type Steps } from "../property.js";
import { byText, momentOf, type Tester } from "../tester.js";
import { fillAndSend, MARK, type Values } from "./fill.js";
import type { FormPlan } from "./known-forms.js";

/** Loading the answer to a POST again would send the form again. */
export const mayReload = ({ outcome, after }: Change): boolean =>
  after.url !== undefined &&
  !outcome.events.some((event) => event.type === "request" && event.resource === "document" && event.method !== "GET");

export const loadedPage = ({ outcome }: Change): boolean =>
  outcome.events.some((event) => event.type === "request" && event.resource === "document");

/** Follows a link of the app's navigation, and goes back in a step that is labelled `return`. */
export function* leaveAndReturn(tester: Tester): Steps {
  const { screen } = tester;
  const here = pageAddress(screen.url ?? "");
  const leadsAway = (href: string) =>
    pageAddress(href) !== here && href.startsWith(`${new URL(here).origin}/`) && !/out\b/.test(href);
  const link = hasDialog(screen)
    ? undefined
    : usableOn(screen).find((node) => node.href && isInFrame(screen, node) && leadsAway(node.href));
  if (link && (yield* tester.press(link, "leave")) && tester.screen.url !== screen.url)
    yield* tester.do({ verb: "back" }, "return");
}

export type EditPlan = FormPlan & { values?: Values };

/** The forms that hold a stored record, each with a new value for its first text. */
export function editCandidates({ screens }: Seen, what: string, priority: number): Candidate<EditPlan>[] {
  return screens.flatMap(({ id, observation }) =>
    formsOn(observation).flatMap((form) => {
      const [field] = textFields(form);
      if (
        !field ||
        !isPrefilled(form) ||
        !form.submit ||
        onlyShows(form.name) ||
        form.fields.some(({ node }) => node.secure)
      )
        return [];
      const values = { [field.key]: field.node.inputType === "email" ? `${MARK}@example.com` : MARK };
      const plan = { form: form.key, name: form.name, values };
      return { id: `${form.key} ${what}`, title: `the form ${quote(form.name)} ${what}`, screen: id, priority, plan };
    }),
  );
}

export const keptChange: Property<EditPlan> = {
  name: "kept-change",
  kind: "lost-data",
  pictureBefore: ["leave", "reload"],
  candidates: (seen) =>
    editCandidates(seen, "with a change", seen.hasServer ? 20 : 64).filter(({ plan }) => savesChanges(plan.name)),

  *steps(tester, { form, values }) {
    const sent = (yield* fillAndSend(tester, form, { values })) ? tester.last : undefined;
    if (!sent || !mayReload(sent) || responseTo(sent, tester.mark).result !== "accepted") return false;
    if (!loadedPage(sent)) yield* leaveAndReturn(tester);
    yield* tester.do({ verb: "reload" }, "reload");
    return tester.wentThrough;
  },

  evaluate(trace) {
    const { plan, mark, start } = trace;
    const fieldOn = (screen: Observation) =>
      sameForm(screen, { key: plan.form })?.fields.find(({ key }) => key in (plan.values ?? {}));
    const [sent, old] = [momentOf(trace, "send"), fieldOn(start)];
    if (!sent || !old) return [];
    const { wrote, success, records } = responseTo(sent, mark);
    const isOld = (screen: Observation) =>
      fieldOn(screen)
        ? fieldOn(screen)?.node.value === old.node.value
        : records.length > 0 && showing(screen, mark).length === 0 && showing(screen, old.node.value ?? "").length > 0;
    const lost = [momentOf(trace, "return"), momentOf(trace, "reload")].find(
      (moment) => moment && wasMade(moment.outcome) && moment.after.url === sent.after.url && isOld(moment.after),
    );
    // A new address is often taken only once its owner has confirmed it.
    if (!lost || (wrote && old.node.value?.includes("@"))) return [];
    const [how, field] = [loadedPage(lost) ? "reload" : "move", fieldOn(lost.after)];
    return [
      failure("lost-data", lost, {
        key: wrote ? `${how} ${plan.form}` : how,
        summary: `A change to ${quote(old.label)} that ${quote(plan.name)} saves is gone after ${how === "move" ? "a visit to another page" : "a reload"}.`,
        measured: `it was saved as ${quote(mark)}, and is ${quote(old.node.value ?? "")} again`,
        expected: "the change is still there",
        nodes: field ? [field.node] : showing(lost.after, old.node.value ?? "").slice(0, 1),
        contrast: { at: sent.at, nodes: success ? [success] : records },
        assert: field
          ? { verb: "expect", target: `field:${byText(old.label)}`, state: "text", text: mark }
          : { verb: "expect", target: byText(mark), state: "visible" },
      }),
    ];
  },
};
