// A save that the server fails is shown as a failure. The request is answered by proofwalk, and reaches no server.
import { quote } from "../../../core/text.js";
import { type Change, holdsText, recordsOn, responseTo, wasMade } from "../model/response.js";
import { appeared, textOf, usableOn } from "../model/texts.js";
import { failure, type Property, suppressed } from "../property.js";
import { expectNoText, momentOf } from "../tester.js";
import { fillAndSend } from "./fill.js";
import { type EditPlan, editCandidates } from "./kept.js";
import { knownForms } from "./known-forms.js";

/** An app may try again before it gives up and says so. */
const PATIENCE_SECONDS = 2;

const failedIn = ({ outcome }: Change) =>
  outcome.events
    .filter((event) => event.type === "request")
    .filter(({ method, status }) => method !== "GET" && status === 500);

export const failedSave: Property<EditPlan> = {
  name: "failed-save",
  pictureBefore: ["wait", "reload"],
  kind: "silent-failure",
  candidates(seen) {
    if (!seen.verbs.includes("network")) return [];
    const what = "with a request that fails";
    return [
      ...knownForms(seen).flatMap(({ fetches, candidate }) => (fetches ? candidate(what, 82, {}) : [])),
      ...editCandidates(seen, what, seen.hasServer ? 60 : 35),
    ];
  },

  *steps(tester, { form, values }) {
    yield* tester.do({ verb: "network", mode: "fail", containing: tester.mark });
    const sent = (yield* fillAndSend(tester, form, { values })) ? tester.last : undefined;
    if (!sent || failedIn(sent).length === 0) return false;
    const { complaint, success } = responseTo(sent, tester.mark);
    if (complaint) return true;
    yield* tester.do({ verb: "pause", seconds: success ? 0.5 : PATIENCE_SECONDS }, "wait");
    if (recordsOn(tester.screen, tester.mark).length > 0 || success) yield* tester.do({ verb: "reload" }, "reload");
    return true;
  },

  evaluate(trace) {
    const { plan, mark } = trace;
    const [sent, waited, reloaded] = ["send", "wait", "reload"].map((label) => momentOf(trace, label));
    const [request] = sent ? failedIn(sent) : [];
    if (!sent || !waited || !request || !wasMade(sent.outcome) || failedIn(waited).length > 0) return [];
    const { success, records } = responseTo(sent, mark);
    if (responseTo({ ...waited, before: sent.before }, mark).complaint) return [];
    if (reloaded && (recordsOn(reloaded.after, mark).length > 0 || holdsText(reloaded.after, mark)))
      return [suppressed("silent-failure", "kept-locally", plan.name)];
    const added = appeared(sent.before, waited.after).filter((node) => /\p{L}/u.test(textOf(node)));
    const busy = usableOn(waited.after).find(
      (node) =>
        (added.includes(node) && /ing\b.*(…|\.\.\.)$/.test(textOf(node))) ||
        (node.role === "progressbar" && !node.value),
    );
    const [sign, shows] = (
      [
        [success, `says ${quote(success?.name ?? "")}`],
        [records[0], "shows the record as saved"],
        [busy, "stays busy"],
      ] as const
    ).find(([node]) => node) ?? [undefined, "shows no message"];
    // Words that are not understood may well be the message.
    if (!sign && added.length > 0) return [];
    const submit = usableOn(waited.after).filter(({ role, name }) => role === "button" && name === plan.name);
    return [
      failure("silent-failure", success ? sent : waited, {
        key: `save ${plan.form}`,
        severity: success || records[0] ? "high" : "medium",
        summary: `${quote(plan.name)} ${shows} when its request fails.`,
        measured: `${request.method} ${new URL(request.url).pathname} was answered with a 500, and the page ${shows}`,
        expected: "a message that it was not saved",
        nodes: sign ? [sign] : submit,
        assert: sign?.name
          ? expectNoText(textOf(sign))
          : { verb: "expect", target: "css:[role=alert], [role=status]", state: "visible" },
      }),
    ];
  },
};
