// What is created comes back as it was entered: a date in any time zone, and text with any characters.
import { quote } from "../../../core/text.js";
import { FIELD_WORDS } from "../../../heuristics/scenario-words.js";
import { rangesIn, textFields } from "../model/forms.js";
import { responseTo } from "../model/response.js";
import { listAround } from "../model/rows.js";
import { appeared, textOf } from "../model/texts.js";
import { daysFrom, namesDay } from "../model/values.js";
import { failure, type Property } from "../property.js";
import { beforeThe, expectNoText, expectText, spanOf } from "../tester.js";
import { enteredIn, fillAndSend, goodValue, MARK } from "./fill.js";
import { type KnownPlan, knownForms } from "./known-forms.js";

type ValuePlan = KnownPlan & { field: string; label: string; value: string; zone?: string };

/** Midnight in UTC is the day before here. */
const ZONE = "America/Los_Angeles";
const ODD_TEXT = `${MARK} O'Neil & Søn <b>日本</b>`;
/** Longer than the 255 characters at which a database's column often ends. */
const LONG_TEXT = `${MARK} ${"and a good deal more to say ".repeat(10)}in the end`;
const GARBLED = /&(amp|lt|gt|quot|apos|#x?\d+);|\\'|''|Ã|S\?+n|\?\?|\ufffd/;

export const dates: Property<ValuePlan> = {
  name: "dates",
  pictureBefore: ["send"],
  kind: "wrong-effect",
  candidates: (seen) =>
    knownForms(seen).flatMap(({ form, response, candidate }) => {
      const field = form.fields.find(({ node }) => node.inputType === "date");
      if (!field || response.records.length === 0) return [];
      // A form that starts at today is mostly for what has happened. Today itself is shown beside many records.
      const isLog =
        field.node.value &&
        !field.node.rules?.min &&
        !FIELD_WORDS.liesAhead(field.label) &&
        rangesIn(form).length === 0;
      const value = isLog ? daysFrom(-5) : goodValue(field, form, "");
      return candidate("in another time zone", 75, {
        field: field.key,
        label: field.label,
        value,
        zone: seen.verbs.includes("timezone") ? ZONE : undefined,
      });
    }),

  *steps(tester, plan) {
    const { field, value, zone } = plan;
    if (zone) yield* tester.do({ verb: "timezone", zone });
    return yield* fillAndSend(tester, plan, { values: { [field]: value } });
  },

  evaluate(trace) {
    const { label, value, field, form, zone } = trace.plan;
    const sent = spanOf(trace, "send");
    const [record] = sent ? responseTo(sent, trace.mark).records : [];
    if (!sent || !record || enteredIn(trace).get(field) !== value) return [];
    const added = appeared(trace.start, sent.after);
    const near = listAround(sent.after, record).row.nodes.filter((node) => added.includes(node));
    const others = [...enteredIn(trace).values()];
    const days = [-1, 1].map((days) => daysFrom(days, value)).filter((day) => !others.includes(day));
    const shifted = near.find((node) => days.some((day) => namesDay(textOf(node), day)));
    if (!shifted || near.some((node) => namesDay(textOf(node), value))) return [];
    const way = namesDay(textOf(shifted), daysFrom(-1, value)) ? "early" : "late";
    return [
      failure("wrong-effect", sent, {
        key: `date ${form} ${field}`,
        summary: `The date entered as ${quote(label)} is shown a day ${way}.`,
        measured: `${value} is shown as ${quote(textOf(shifted))}${zone ? `, with the browser in ${zone}` : ""}`,
        expected: "the day that was entered, in any time zone",
        nodes: [shifted],
        contrast: beforeThe(
          sent,
          sent.before.nodes.filter((node) => node.value === value),
        ),
        assert: expectNoText(textOf(shifted)),
      }),
    ];
  },
};

export const oddText: Property<ValuePlan> = {
  name: "odd-text",
  pictureBefore: ["send"],
  kind: "wrong-effect",
  candidates: (seen) =>
    knownForms(seen).flatMap(({ form, response, candidate }) => {
      const [field] = textFields(form);
      const isFree =
        field &&
        (field.node.inputType ?? "text") === "text" &&
        !FIELD_WORDS.email(field.label) &&
        !field.node.rules?.pattern;
      if (!isFree || response.records.length === 0) return [];
      const about = { field: field.key, label: field.label };
      return [
        candidate("with quotes, markup and other scripts", response.wrote ? 60 : 30, { ...about, value: ODD_TEXT }),
        ...(field.node.rules?.maxLength
          ? []
          : [candidate("with a long text", response.wrote ? 50 : 10, { ...about, value: LONG_TEXT })]),
      ];
    }),

  *steps(tester, plan) {
    const { field, value } = plan;
    return yield* fillAndSend(tester, plan, { values: { [field]: value } });
  },

  evaluate(trace) {
    const { label, field, form } = trace.plan;
    const [sent, value] = [spanOf(trace, "send"), enteredIn(trace).get(field)];
    const response = sent && responseTo(sent, trace.mark);
    if (!sent || !value || response?.result !== "accepted") return [];
    const entry = sent.before.nodes.find((node) => node.value === value);
    const shown = response.records.filter((node) => /O.{1,6}Neil/.test(textOf(node)));
    // A long field may take markup by design.
    const isSwallowed = (text: string) =>
      !entry?.multiline && /Søn 日本/.test(text) && !shown.some((node) => textOf(node).includes("<b>"));
    // A text that the app shortens for show ends in an ellipsis, and is whole somewhere else.
    const isCut = (text: string) => /good deal/.test(text) && value.startsWith(text) && text.length < value.length;
    const altered =
      shown.find((node) => GARBLED.test(textOf(node)) || isSwallowed(textOf(node))) ??
      (response.records.every((node) => isCut(textOf(node))) && entry ? response.records[0] : undefined);
    if (!altered) return [];
    return [
      failure("wrong-effect", sent, {
        key: `text ${form} ${field}`,
        summary: `Text entered as ${quote(label)} comes back ${isCut(textOf(altered)) ? "cut short, with no warning" : "altered"}.`,
        measured: isCut(textOf(altered))
          ? `of ${value.length} characters, the record has the first ${textOf(altered).length}`
          : `${quote(value)} is shown as ${quote(textOf(altered))}`,
        expected: "the text as it was entered",
        nodes: [altered],
        contrast: beforeThe(sent, entry ? [entry] : []),
        assert: expectText(value),
      }),
    ];
  },
};
