// A save that the server fails is shown as a failure. The request is answered by proofwalk, and reaches no server.
import { quote } from "../../../core/text.js";
import { onlyShows } from "../../../heuristics/scenario-words.js";
import { formsOn, isPrefilled, textFields } from "../model/forms.js";
import { type Change, holdsText, recordsOn, responseTo, wasMade } from "../model/response.js";
import { appeared, textOf, usableOn } from "../model/texts.js";
import { failure, type Property, suppressed } from "../property.js";
import { expectNoText, momentOf } from "../tester.js";
import { fillAndSend, MARK, type Values } from "./fill.js";
import { type FormPlan, knownForms } from "./known-forms.js";

/** An app may try again before it gives up and says so. */
const PATIENCE_SECONDS = 2;

const failedIn = ({ outcome }: Change) =>
  outcome.events
    .filter((event) => event.type === "request")
    .filter(({ method, status }) => method !== "GET" && status === 500);

export const failedSave: Property<FormPlan & { values?: Values }> = {
  name: "failed-save",
  pictureBefore: ["wait", "reload"],
  kind: "silent-failure",
  candidates(seen) {
    if (!seen.verbs.includes("network")) return [];
    const what = "with a request that fails";
    const edits = seen.screens.flatMap(({ id, observation }) =>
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
        return {
          id: `${form.key} ${what}`,
          title: `the form ${quote(form.name)} ${what}`,
          screen: id,
          priority: seen.hasServer ? 60 : 35,
          plan,
        };
      }),
    );
    return [
      ...knownForms(seen).flatMap(({ fetches, candidate }) => (fetches ? candidate(what, 82, {}) : [])),
      ...edits,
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
    const sign = success ?? records[0] ?? busy;
    // Words that are not understood may well be the message.
    if (!sign && added.length > 0) return [];
    const shows = success
      ? `says ${quote(textOf(success))}`
      : records[0]
        ? "shows the record as saved"
        : busy
          ? "stays busy"
          : "shows no message";
    const submit = usableOn(waited.after).filter(({ role, name }) => role === "button" && name === plan.name);
    return [
      failure("silent-failure", success ? sent : waited, {
        key: `save ${plan.form}`,
        severity: success || records[0] ? "high" : "medium",
        summary: `When its request fails, ${quote(plan.name)} ${shows}.`,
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
