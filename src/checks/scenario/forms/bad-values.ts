// The values that a field's own type, label or neighbours rule out.
import { quote } from "../../../core/text.js";
import { FIELD_WORDS as WORDS } from "../../../heuristics/scenario-words.js";
import { aboutField, type Field, type Form, isDay, isRequired, rangesIn, textFields } from "../model/forms.js";
import { daysFrom } from "../model/values.js";
import { MARK, type Values } from "./fill.js";
import { DAY } from "./pick.js";

export const NEGATIVE = "-37";

export interface BadValue {
  rule:
    | "email"
    | "domain"
    | "phone"
    | "url"
    | "card"
    | "negative"
    | "past"
    | "future"
    | "range"
    | "blank"
    | "spaces"
    | "empty"
    | "mismatch";
  /** Ends the sentence "The form accepts …". */
  what: string;
  values: Values;
  /** The field's markup rules it out, so the browser stops it unless the form has turned that off. */
  declared?: boolean;
}

const named = ({ label }: Field): string => quote(label, 40);

function badValuesOf(field: Field, form: Form): BadValue[] {
  const { node, key, label } = field;
  const type = node.inputType ?? "text";
  const isValidated = node.form !== undefined && (form.submit?.submits ?? true);
  const isLine = field.takes === "text" && !node.multiline;
  const bad = (rule: BadValue["rule"], what: string, value: string, isDeclared?: unknown): BadValue => ({
    rule,
    what: `${what} as ${named(field)}`,
    values: { [key]: value },
    declared: Boolean(isDeclared) && isValidated,
  });
  if (node.secure) {
    const repeats =
      /confirm|repeat|again|re-?(type|enter)/i.test(label) && form.fields.find((it) => it.node.secure) !== field;
    return repeats ? [bad("mismatch", "another password", "An0ther-Marker-57!")] : [];
  }
  // The last word says what a field holds: "Email attribute" and "URL slug" hold no address.
  const head =
    label
      .replace(/\s*\(.*\)/, "")
      .replace(/\s+(address|number|no\.?)$/i, "")
      .split(" ")
      .at(-1) ?? "";
  const isOnly = (kind: (text: string) => boolean) =>
    isLine && kind(head) && !WORDS.either(label) && label.split(" ").length <= 3;
  if (type === "email" || isOnly(WORDS.email)) {
    const noAt = bad("email", "an address with no @", `${MARK}.example.com`, type === "email" || node.rules?.pattern);
    // A host on a private network needs no dot, so only a field whose own example has one is held to that.
    const asksForDomain = /@\w+\.\w/.test(node.placeholder ?? "");
    return asksForDomain ? [noAt, bad("domain", "an address with no domain ending", `${MARK}@example`)] : [noAt];
  }
  if (type === "tel" || isOnly(WORDS.phone)) return [bad("phone", "letters", "no digits", node.rules?.pattern)];
  if (type === "url" || isOnly(WORDS.url)) return [bad("url", "plain words", "just some words", type === "url")];
  if (isLine && WORDS.card(aboutField(field)))
    return [bad("card", "three digits", "123", node.rules?.pattern ?? node.rules?.minLength)];
  const expiry = /^MM ?\/ ?(YY)?YY$/i.exec(node.placeholder ?? "");
  if (isLine && expiry && form.fields.some((it) => WORDS.card(aboutField(it))))
    return [bad("past", "a month in the past", expiry[1] ? "01/2020" : "01/20")];
  const min = Number(node.rules?.min ?? Number.NaN);
  const isAmount = WORDS.neverNegative(label) && !WORDS.mayBeNegative(`${label} ${node.placeholder}`) && !(min < 0);
  const isNumber = type === "number" || (isLine && /^\W?[\d.,]+$/.test(node.placeholder ?? ""));
  if (isNumber && (min >= 0 || isAmount)) return [bad("negative", "a negative number", NEGATIVE, min >= 0)];
  if (type === "date" && WORDS.liesBehind(label))
    return [bad("future", "a date in the future", daysFrom(400), node.rules?.max)];
  if (!liesAhead(field, form)) return [];
  const past = field.takes === "calendar" ? DAY.past : daysFrom(-40) + (type === "date" ? "" : "T10:30");
  return [bad("past", "a date in the past", past, node.rules?.min), ...earlierToday(field, form)];
}

/** The form reserves something for a time to come. */
export const books = ({ name, heading }: Form): boolean => WORDS.books(name) || WORDS.booksByHeading(heading);

function liesAhead(field: Field, form: Form): boolean {
  const isBooked = books(form) && /^(select |start )?(date|day|when)/i.test(field.label);
  return isDay(field) && (WORDS.liesAhead(field.label) || isBooked) && !WORDS.end(field.label);
}

/** A form that keeps past days out may still take an hour of today that is over. */
function earlierToday(date: Field, { fields }: Form): BadValue[] {
  const [start, end] = fields.filter(({ node }) => node.inputType === "time");
  if (!start || date.node.inputType === "datetime-local" || new Date().getHours() < 2) return [];
  const day = date.takes === "calendar" ? DAY.today : daysFrom(0);
  const values = { [date.key]: day, [start.key]: "00:30", ...(end && { [end.key]: "01:00" }) };
  return [{ rule: "past", what: `a time in the past as ${named(start)}`, values }];
}

/** A start and an end that are the wrong way round. */
export function reversed([start, end]: [Field, Field]): BadValue {
  const type = start.node.inputType ?? "";
  const day = (days: number) => `${daysFrom(days)}T10:30`.slice(0, { month: 7, date: 10 }[type]);
  const days = [day(type === "month" ? 90 : 20), day(10)];
  const [high = "", low = ""] = { number: ["9", "3"], time: ["15:00", "14:00"] }[type] ?? days;
  const what = `${named(end)} ${type === "number" ? "below" : "before"} ${named(start)}`;
  return { rule: "range", what, values: { [start.key]: high, [end.key]: low } };
}

function missingValues(form: Form): BadValue[] {
  const texts = textFields(form);
  const [first] = texts;
  const blanks = texts
    .filter(({ starred, node }) => starred && !node.required)
    .slice(-2)
    .map(
      (field): BadValue => ({
        rule: "blank",
        what: `nothing in the required ${named(field)}`,
        values: { [field.key]: "" },
      }),
    );
  // HTML's `required` lets spaces through, and a short form that leaves it at that has promised no more.
  const promises = first && (first.starred || (first.node.required ? texts.length > 2 : form.fields.length === 1));
  if (
    !promises ||
    WORDS.optional(`${first.label} ${first.node.placeholder}`) ||
    (first.node.inputType ?? "text") !== "text"
  )
    return blanks;
  const what = `only spaces in ${isRequired(first) ? "the required " : ""}${named(first)}`;
  return [...blanks, { rule: "spaces", what, values: { [first.key]: "   " } }];
}

/** In the order in which to try them: a value that is accepted ends a scenario, so those that seldom are come first. */
export function badValuesFor(form: Form, { edits = false } = {}): BadValue[] {
  const values = Object.fromEntries(form.fields.map(({ key }) => [key, ""]));
  const own = form.fields.flatMap((field) => badValuesOf(field, form));
  // Hours that belong to no day may run over midnight.
  const hasDay = form.fields.some(({ node, takes }) => takes === "calendar" || node.inputType === "date");
  const [missing, ranges] = [
    missingValues(form),
    rangesIn(form)
      .filter(([start]) => hasDay || start.node.inputType !== "time")
      .slice(0, 2)
      .map(reversed),
  ];
  const isGuarded = form.fields.some(({ node }) => node.required && node.form !== undefined);
  const empty: BadValue[] = edits || isGuarded ? [] : [{ rule: "empty", what: "a wholly empty record", values }];
  return [
    ...empty,
    // One shows whether the browser's own checks are on.
    ...own.filter(({ declared }) => declared).slice(0, 1),
    ...missing.filter(({ rule }) => rule === "blank"),
    ...ranges,
    // A stored record may well lie in the past.
    ...own.filter(({ declared, rule }) => !declared && !(edits && rule === "past")),
    ...missing.filter(({ rule }) => rule === "spaces"),
  ];
}
