// Enter in a form's field sends the form or does nothing. It does not throw away what was typed.
import { quote } from "../../../core/text.js";
import { type Form, textFields } from "../model/forms.js";
import { responseTo, wasMade } from "../model/response.js";
import { showing } from "../model/texts.js";
import { failure, type Property } from "../property.js";
import { beforeThe, expectText, spanOf } from "../tester.js";
import { fillAndSend } from "./fill.js";
import { type KnownPlan, knownForms } from "./known-forms.js";

const lineOf = (form: Form) => textFields(form).find(({ node }) => !node.multiline && node.role !== "combobox");

export const enterKey: Property<KnownPlan & { label: string }> = {
  name: "enter-key",
  pictureBefore: ["send"],
  kind: "lost-data",
  candidates: (seen) =>
    knownForms(seen).flatMap(({ form, response, candidate }) => {
      const line = lineOf(form);
      if (!line || !form.submit || response.records.length === 0) return [];
      // Enter presses a form's first submit button, so it goes wrong where the button that saves is not that.
      const isAtRisk = line.node.form !== undefined && !form.submit.submits;
      return candidate("sent with Enter", isAtRisk ? 85 : 28, { label: line.label });
    }),

  *steps(tester, plan) {
    return yield* fillAndSend(tester, plan, {
      by(filled) {
        const line = lineOf(filled);
        return line && { verb: "key", keys: "Enter", target: { handle: line.node.handle } };
      },
    });
  },

  evaluate(trace) {
    const { plan, mark } = trace;
    const sent = spanOf(trace, "send");
    if (!sent || !wasMade(sent.outcome)) return [];
    const { result } = responseTo(sent, mark);
    const wrote = sent.outcome.events.some((event) => event.type === "request" && event.method !== "GET");
    const typed = sent.before.nodes.filter(({ value }) => value?.includes(mark));
    const isKept = sent.after.nodes.some(({ value }) => value?.includes(mark)) || showing(sent.after, mark).length > 0;
    if (result !== "unknown" || wrote || isKept || typed.length === 0 || sent.after.dialog) return [];
    const reloads = sent.outcome.events.some((event) => event.type === "request" && event.resource === "document");
    return [
      failure("lost-data", sent, {
        key: `enter ${plan.form}`,
        summary: `Enter in ${quote(plan.label)} ${reloads ? "reloads the page" : "throws away what was typed"} and saves nothing.`,
        measured: `pressing ${quote(plan.name)} saves the record; after Enter, ${quote(typed[0]?.value ?? "")} is neither saved nor in its field`,
        expected: `Enter does what ${quote(plan.name)} does`,
        contrast: beforeThe(sent, typed),
        assert: expectText(mark),
      }),
    ];
  },
};
