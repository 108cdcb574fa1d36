// The values that a field's own type, label or neighbours rule out.
import { quote } from "../../../core/text.js";
import { FIELD_WORDS as WORDS } from "../../../heuristics/scenario-words.js";
import { aboutField, type Field, type Form, isRequired, rangesIn, textFields } from "../model/forms.js";
import { daysFrom } from "../model/values.js";
import { MARK, type Values } from "./fill.js";

export const NEGATIVE = "-37";

export interface BadValue {
  rule: "email" | "phone" | "url" | "card" | "negative" | "past" | "range" | "blank" | "spaces" | "empty";
  /** Ends the sentence "The form accepts …". */
  what: string;
  values: Values;
  /** From 0 to 1: how often forms let it through. A value that the browser itself should stop seldom is. */
  odds: number;
}

function badValuesOf(field: Field, form: Form): BadValue[] {
  const { node, key, label } = field;
  const about = aboutField(field);
  const type = node.inputType ?? "text";
  const isValidated = node.form !== undefined && (form.submit?.submits ?? true);
  const isLine = field.takes === "text" && !node.multiline;
  const bad = (rule: BadValue["rule"], what: string, value: string, isDeclared: unknown): BadValue[] => [
    {
      rule,
      what: `${what} ${quote(label, 40)}`,
      values: { [key]: value },
      odds: isDeclared && isValidated ? 0.1 : 0.8,
    },
  ];
  const isOnly = (kind: (text: string) => boolean) =>
    isLine && kind(label) && !WORDS.either(label) && label.split(" ").length <= 3;
  if (type === "email" || isOnly(WORDS.email))
    return bad("email", "an address with no @ as", `${MARK}.example.com`, type === "email" || node.rules?.pattern);
  if (type === "tel" || isOnly(WORDS.phone)) return bad("phone", "letters as", "no digits", node.rules?.pattern);
  if (type === "url" || isOnly(WORDS.url)) return bad("url", "plain words as", "just some words", type === "url");
  if (isLine && WORDS.card(about))
    return bad("card", "three digits as", "123", node.rules?.pattern ?? node.rules?.minLength);
  const min = Number(node.rules?.min ?? Number.NaN);
  const isAmount = WORDS.neverNegative(label) && !WORDS.mayBeNegative(`${label} ${node.placeholder}`) && !(min < 0);
  const isNumber = type === "number" || (isLine && /^\W?[\d.,]+$/.test(node.placeholder ?? ""));
  if (isNumber && (min >= 0 || isAmount)) return bad("negative", "a negative number as", NEGATIVE, min >= 0);
  const isAhead =
    WORDS.liesAhead(label) || (WORDS.books(`${form.name}`) && /^(select |start )?(date|day|when)/i.test(label));
  const isEnd = rangesIn(form).some(([, end]) => end === field);
  if (/^date/.test(type) && isAhead && !isEnd)
    return bad("past", "a date in the past as", daysFrom(-40) + (type === "date" ? "" : "T10:30"), node.rules?.min);
  return [];
}

function reversed([start, end]: [Field, Field]): BadValue {
  const type = start.node.inputType;
  const day = (days: number) => `${daysFrom(days)}T10:30`.slice(0, { month: 7, date: 10 }[type ?? ""]);
  const [high, low] = type === "number" ? ["9", "3"] : [day(type === "month" ? 90 : 20), day(10)];
  const what = `${quote(end.label, 40)} ${type === "number" ? "below" : "before"} ${quote(start.label, 40)}`;
  return { rule: "range", what, values: { [start.key]: high, [end.key]: low }, odds: 0.9 };
}

function missingValues(form: Form): BadValue[] {
  const texts = textFields(form);
  const [first] = texts;
  const blanks = texts
    .filter(({ starred, node }) => starred && !node.required)
    .slice(-2)
    .map(
      ({ key, label }): BadValue => ({
        rule: "blank",
        what: `nothing in the required ${quote(label, 40)}`,
        values: { [key]: "" },
        odds: 0.4,
      }),
    );
  // HTML's `required` lets spaces through, and a short form that leaves it at that has promised no more.
  const promises =
    first && (first.starred || (isRequired(first) && texts.length > 2)) && (first.node.inputType ?? "text") === "text";
  const spaces: BadValue[] = promises
    ? [
        {
          rule: "spaces",
          what: `only spaces in the required ${quote(first.label, 40)}`,
          values: { [first.key]: "   " },
          odds: 0.5,
        },
      ]
    : [];
  const values = Object.fromEntries(form.fields.map(({ key }) => [key, ""]));
  const odds = form.fields.some(isRequired) ? 0.05 : 0.6;
  return [...blanks, ...spaces, { rule: "empty", what: "a wholly empty record", values, odds }];
}

export const badValuesFor = (form: Form): BadValue[] => [
  ...rangesIn(form).map(reversed),
  ...form.fields.flatMap((field) => badValuesOf(field, form)),
  ...missingValues(form),
];
