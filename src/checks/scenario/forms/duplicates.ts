// One intent makes one record.
import { succeeded } from "../../../core/outcome.js";
import { quote } from "../../../core/text.js";
import { appliesOnce, FIELD_WORDS, isPickedByName } from "../../../heuristics/scenario-words.js";
import { isDay, sameForm, textFields } from "../model/forms.js";
import { recordsOn, responseTo, wasMade } from "../model/response.js";
import { listAround } from "../model/rows.js";
import { textOf } from "../model/texts.js";
import { failure, type Property } from "../property.js";
import { beforeThe, expectNoText, expectOneFewer, spanOf } from "../tester.js";
import { books } from "./bad-values.js";
import { fillAndSend } from "./fill.js";
import { type KnownPlan, knownForms } from "./known-forms.js";

export const doublePress: Property<KnownPlan & { slow: boolean }> = {
  name: "double-press",
  kind: "duplicate-record",
  candidates: (seen) =>
    knownForms(seen)
      .filter(({ form, response }) => form.submit && response.records.length > 0)
      .map(({ candidate, fetches }) =>
        candidate("with a double press", fetches ? 80 : 45, { slow: fetches && seen.verbs.includes("network") }),
      ),

  *steps(tester, plan) {
    const { slow } = plan;
    if (slow) yield* tester.do({ verb: "network", mode: "slow", containing: tester.mark });
    return yield* fillAndSend(tester, plan, {
      by: ({ submit }) => submit && { verb: "press", target: { handle: submit.handle }, count: 2 },
    });
  },

  evaluate(trace) {
    const { name, form, good, slow } = trace.plan;
    const sent = spanOf(trace, "send");
    const records = sent && wasMade(sent.outcome) ? recordsOn(sent.after, trace.mark) : [];
    const twins = records.filter((node) => textOf(node) === textOf(records[0] ?? node));
    if (!sent || !twins[1] || records.length < 2 * good.records) return [];
    return [
      failure("duplicate-record", sent, {
        key: `double ${form}`,
        summary: `A double press on ${quote(name)} saves the record twice.`,
        measured: `one press makes one record; two quick presses${slow ? " while the request is slow" : ""} show ${quote(textOf(twins[1]))} twice`,
        expected: "one record: the button takes no second press while the first is being saved",
        nodes: twins,
        assert: expectOneFewer(sent.after, twins[1]),
      }),
    ];
  },
};

export const sameName: Property<KnownPlan & { label: string; once?: boolean; isBooking?: boolean }> = {
  name: "same-name",
  pictureBefore: ["send"],
  kind: "duplicate-record",
  candidates: (seen) =>
    knownForms(seen).flatMap(({ form, response: { records, wrote }, candidate }) => {
      const [first] = textFields(form);
      const email = textFields(form).find(({ label }) => FIELD_WORDS.email(label));
      const isName = first && !first.node.multiline && !/messag|comment|reply|say\b|type/i.test(first.label);
      const isNamed =
        isName && isPickedByName(/name|title/i.test(first.label) ? `${first.label}, ${form.name}` : first.label);
      const isPerson =
        email && !form.fields.some(({ node }) => node.multiline) && records.some((node) => textOf(node).includes("@"));
      // With no list to look at, only an app that sends nothing is known not to have dropped the second.
      const once = Boolean(email && appliesOnce(form.name) && records.length === 0 && !wrote);
      const day = books(form) ? form.fields.find(isDay) : undefined;
      const field = day ?? (isPerson || once ? email : isNamed ? first : undefined);
      const byMessage = once || (day !== undefined && records.length === 0 && !wrote);
      return field && (records.length > 0 || byMessage)
        ? candidate(`with the same ${quote(field.label)} twice`, 82, {
            ...{ label: field.label, once: byMessage, isBooking: day !== undefined },
          })
        : [];
    }),

  *steps(tester, plan) {
    const { opener } = plan;
    const { url } = tester.screen;
    if (!(yield* fillAndSend(tester, plan, { label: "first" }))) return false;
    const isOpen = () => sameForm(tester.screen, { key: plan.form }) !== undefined;
    if (!isOpen() && opener && !succeeded((yield* tester.redo(opener)).outcome.verdict) && tester.screen.url !== url)
      yield* tester.do({ verb: "back" });
    return yield* fillAndSend(tester, plan);
  },

  evaluate(trace) {
    const { name, form, label, isBooking } = trace.plan;
    const same = isBooking ? "the same booking" : `the same ${quote(label)}`;
    const [first, second] = [spanOf(trace, "first"), spanOf(trace, "send")];
    if (!first || !second || responseTo(second, trace.mark).result !== "accepted") return [];
    const { success } = responseTo(second, trace.mark);
    if (trace.plan.once && success && textOf(success) === trace.plan.good.success)
      return [
        failure("duplicate-record", second, {
          key: `name ${form}`,
          severity: "low",
          summary: `${quote(name)} accepts ${same} a second time.`,
          measured: `sent twice with the same values, it says ${quote(textOf(success))} both times`,
          expected: "a message that there is one already",
          nodes: [success],
          contrast: beforeThe(
            second,
            second.before.nodes.filter(({ value }) => value?.includes(`${trace.mark}@`)),
          ),
          assert: expectNoText(textOf(success)),
        }),
      ];
    const [once, twice] = [first, second].map(({ after }) => recordsOn(after, trace.mark));
    const twins = twice?.filter((node) => textOf(node) === textOf(twice[0] ?? node)) ?? [];
    if (!once?.length || !twins[1] || (twice?.length ?? 0) < 2 * once.length) return [];
    // A number or a time beside each tells them apart.
    const [one, other] = [twins[0], twins.at(-1)].map((node) => (node ? listAround(second.after, node) : undefined));
    const said = [one, other].map((list) =>
      list?.marked ? list.row.nodes.map(textOf).join(" ").match(/#\d+/g) : null,
    );
    if (String(said[0]) !== String(said[1])) return [];
    return [
      failure("duplicate-record", second, {
        key: `name ${form}`,
        severity: "low",
        summary: `${quote(name)} accepts ${same} twice, and the two records cannot be told apart.`,
        measured: `${quote(textOf(twins[1]))} is listed twice`,
        expected: "a message that there is one already",
        nodes: twins,
        assert: expectOneFewer(second.after, twins[1]),
      }),
    ];
  },
};
