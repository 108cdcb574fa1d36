// A save that fails is shown as a failure.
import { quote } from "../../../core/text.js";
import { fillAndSend } from "../forms/fill.js";
import { type EditPlan, editCandidates } from "../forms/kept.js";
import { knownForms } from "../forms/known-forms.js";
import { busySign, type Change, holdsText, recordsOn, responseTo, wasMade } from "../model/response.js";
import { appeared, isControl, textOf, usableOn } from "../model/texts.js";
import { failure, type Property, suppressed } from "../property.js";
import { beforeThe, expectNoText, spanOf } from "../tester.js";
import { ANSWERS, EXPECT_MESSAGE, type Fault, failedIn, isBlank, PATIENCE_SECONDS } from "./signs.js";

const writesIn = (change: Change) => failedIn(change).filter(({ method }) => method !== "GET");

const FAULTS: [Fault, string, number][] = [
  ["fail", "with a request that fails", 85],
  ["drop", "with a request that gets no answer", 55],
  ["refuse", "with a request that is refused", 45],
];

export const failedSave: Property<EditPlan & { mode: Fault }> = {
  name: "failed-save",
  pictureBefore: ["send", "wait", "reload"],
  kind: "silent-failure",
  candidates: (seen) =>
    (seen.verbs.includes("network") ? FAULTS : []).flatMap(([mode, what, priority]) => [
      ...knownForms(seen).flatMap(({ fetches, candidate }) => (fetches ? candidate(what, priority, { mode }) : [])),
      // The guard holds a change to a stored record, so a failed request is the only way to try such a form.
      ...editCandidates(seen, what, priority * (seen.fetches ? 0.8 : 0.3)).map((it) => ({
        ...it,
        plan: { ...it.plan, mode },
      })),
    ]),

  *steps(tester, plan) {
    yield* tester.do({ verb: "network", mode: plan.mode, containing: tester.mark });
    const sent = (yield* fillAndSend(tester, plan, { values: plan.values })) ? tester.last : undefined;
    if (!sent) return false;
    const { complaint, success } = responseTo(sent, tester.mark);
    if (complaint || writesIn(sent).length === 0) return true;
    yield* tester.do({ verb: "pause", seconds: success ? 0.5 : PATIENCE_SECONDS }, "wait");
    if (recordsOn(tester.screen, tester.mark).length > 0 || success) yield* tester.do({ verb: "reload" }, "reload");
    return true;
  },

  evaluate(trace) {
    const { plan, mark } = trace;
    const [sent, waited, reloaded] = ["send", "wait", "reload"].map((label) => spanOf(trace, label));
    const [request] = sent ? writesIn(sent) : [];
    if (!sent || !waited || !request || !wasMade(sent.outcome) || failedIn(waited).length > 0) return [];
    const { success, records } = responseTo(sent, mark);
    if (responseTo({ ...waited, before: sent.before }, mark).complaint) return [];
    if (reloaded && (recordsOn(reloaded.after, mark).length > 0 || holdsText(reloaded.after, mark)))
      return [suppressed("silent-failure", "kept-locally", plan.name)];
    const [sign, shows] = (
      [
        [success, `says ${quote(success?.name ?? "")}`],
        [
          recordsOn(sent.before, mark).length < records.length ? recordsOn(waited.after, mark)[0] : undefined,
          "shows the record as saved",
        ],
        [busySign(sent.before, waited.after), "stays busy"],
      ] as const
    ).find(([node]) => node) ?? [undefined, isBlank(waited.after) ? "leaves the page blank" : "shows no message"];
    // Words that are not understood may well be the message, and the browser itself tells of a lost connection or login.
    const hasWords = ({ after, outcome }: Change) =>
      outcome.events.some(({ type }) => type === "dialog") ||
      appeared(sent.before, after).some((it) => /\p{L}/u.test(textOf(it)) && !isControl(it));
    const isTold = plan.mode !== "fail" || hasWords(sent) || hasWords(waited);
    if (!sign && !isBlank(waited.after) && isTold) return [];
    const buttonOn = (screen: Change["after"]) =>
      usableOn(screen).filter(({ role, name }) => role === "button" && name === plan.name);
    return [
      failure("silent-failure", success ? sent : waited, {
        key: `save ${plan.form}`,
        severity: success || records[0] ? "high" : "medium",
        summary: `${quote(plan.name)} ${shows} when its request fails.`,
        measured: `${request.method} ${new URL(request.url).pathname} ${ANSWERS[plan.mode]}, and the page ${shows}`,
        expected: "a message that it was not saved",
        nodes: sign ? [sign] : buttonOn(waited.after),
        contrast: beforeThe(sent, buttonOn(sent.before)),
        assert: sign?.name ? expectNoText(textOf(sign)) : EXPECT_MESSAGE,
      }),
    ];
  },
};
