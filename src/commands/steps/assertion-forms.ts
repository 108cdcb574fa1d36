// The step strings of assertions and kept values. They are steps only, and no commands.
import { type Action, actionSchema, ELEMENT_STATES } from "../../core/action.js";
import { usageError } from "../../core/errors.js";
import { validate } from "../validate.js";
import { splitComparison, splitElement, splitElements, splitSeconds } from "./syntax.js";
import { compact, type StepForm } from "./verb.js";

function form(
  word: string,
  syntax: string,
  meaning: string,
  read: (text: string) => { verb: Action["verb"] },
): StepForm {
  const parse = (argument: string): Action => {
    const [text, seconds] = splitSeconds(argument);
    const step = read(text.trim());
    const shape = actionSchema.options.find((option) => option.shape.verb.value === step.verb);
    return validate(shape ?? actionSchema, compact({ ...step, seconds }), { label: word });
  };
  return { words: [word], syntax, meaning, parse };
}

const compared = (verb: "expect-count" | "expect-number") => (text: string) => {
  const { element, is, value } = splitComparison(text);
  if (!is || !value || !/\d|\{\{/.test(value)) throw usageError(`${verb}: it needs a number to compare with.`);
  return { verb, target: element, is, value };
};

const kept = (count?: true) => (text: string) => {
  const [, name, target] = /^(?!today\b)([A-Za-z]\w*)\s*=\s*(.+)$/s.exec(text) ?? [];
  if (!name) throw usageError("keep: it needs a name of letters and digits, other than today, and an element.");
  return { verb: "keep" as const, name, target, count };
};

const submitted = (result: string) => (button: string) => ({
  verb: "expect-form" as const,
  target: button || "submit:",
  result,
});

export const assertionForms: readonly StepForm[] = [
  form("expect-state", "ELEMENT=STATE", `One of ${ELEMENT_STATES.join(", ")}.`, (text) => {
    const [target, state] = splitElement(text, "=");
    return { verb: "expect-state", target, state: state?.trim() };
  }),
  form("expect-count", "ELEMENT=N", "How many match. Also != < <= > >=.", compared("expect-count")),
  form("expect-number", "ELEMENT=N", "The number in it, or beside it. Also != < <= > >=.", compared("expect-number")),
  form("expect-order", "ELEMENT|ELEMENT[|ELEMENT]", "Each first shows before the next.", (text) => ({
    verb: "expect-order",
    targets: splitElements(text, "|"),
  })),
  form("expect-url", "[!]TEXT", "The address has this text, or with ! has not.", (text) => ({
    verb: "expect-url",
    text: text.replace(/^!\s*/, ""),
    not: text.startsWith("!") || undefined,
  })),
  form(
    "expect-accepted",
    "[BUTTON]",
    "Presses it, or else the form's submit button, and the app must take the form.",
    submitted("accepted"),
  ),
  form("expect-refused", "[BUTTON]", "The same, and the app must not take the form.", submitted("refused")),
  form("keep", "NAME=ELEMENT", "Keeps what it reads, as {{@NAME}} or {{@NAME+1}}.", kept()),
  form("keep-count", "NAME=ELEMENT", "Keeps how many match.", kept(true)),
];
