// Fills in a form and sends it, as each scenario on a form begins.
import type { Action } from "../../../core/action.js";
import type { UiNode } from "../../../core/observation.js";
import { asksToChoose, consents } from "../../../heuristics/label-words.js";
import { FIELD_WORDS, finishes, goesOn } from "../../../heuristics/scenario-words.js";
import { choicesOf, sending } from "../../../snapshot/page/forms.js";
import { valueFor } from "../../../snapshot/page/values.js";
import { aboutField, type Field, type Form, formsOn, isEmpty, isRequired, rangesIn, sameForm } from "../model/forms.js";
import { appeared, textOf, usableOn } from "../model/texts.js";
import { daysFrom } from "../model/values.js";
import type { Steps, Trace } from "../property.js";
import type { Tester } from "../tester.js";

const MOST = { fields: 16, pages: 4 };
/** In a value, this stands for the scenario's mark. */
export const MARK = "<mark>";
const ENTER = "enter ";

/** Values by the key of their field. An empty one leaves its field alone. */
export type Values = Record<string, string>;

export function goodValue(field: Field, form: Form, mark: string): string {
  const [start] = rangesIn(form).find(([, end]) => end === field) ?? [];
  const from = start?.node.value;
  if (from && field.node.inputType === "number") return String(Number(from) * 2 + 1);
  if (from)
    return (
      daysFrom(field.node.inputType === "month" ? 62 : 7, from.slice(0, 10)).slice(0, from.length) + from.slice(10)
    );
  if (field.node.inputType === "time" && FIELD_WORDS.end(field.label)) return "11:30";
  return choicesOf(field.node)[0] ?? valueFor({ ...field.node, name: field.label }, mark);
}

function wantsValue(field: Field, { fields }: Form): boolean {
  const { node, label, takes } = field;
  if (node.role === "radio") return !fields.some((other) => other.node.role === "radio" && other.node.checked);
  if (takes === "tick") return !node.checked && (isRequired(field) || consents(label));
  if (!isEmpty(field) || (takes === "option" && choicesOf(node).length === 0)) return false;
  // A made-up address would be a broken picture or link in the record.
  const canWait =
    FIELD_WORDS.optional(`${label} ${node.placeholder}`) ||
    node.inputType === "url" ||
    FIELD_WORDS.url(aboutField(field));
  return isRequired(field) || !canWait;
}

export const optionsOn = (tester: Tester): UiNode[] =>
  usableOn(tester.screen).filter((node) => node.role === "option" && !node.disabled);

/** Opens a menu or a calendar, and takes its first option or its last day. */
function* pick(tester: Tester, { node, takes }: Field): Steps {
  const before = tester.screen;
  if (!(yield* tester.press(node))) return;
  const choice =
    takes === "menu"
      ? optionsOn(tester).find((option) => !asksToChoose(option.name))
      : appeared(before, tester.screen).findLast(
          (day) => day.actionable && !day.disabled && /^\d\d?$/.test(textOf(day)),
        );
  if (choice) yield* tester.press(choice);
  const isOpen = tester.screen.nodes.some(({ handle, expanded }) => handle === node.handle && expanded);
  if (isOpen) yield* tester.do({ verb: "key", keys: "Escape" });
}

/** Fills a field at a time, since each answer can change what the form asks next. */
function* fill(tester: Tester, first: Form, values: Values): Steps<Form | undefined> {
  const done = new Set<string>();
  for (let form: Form | undefined = first; form; form = sameForm(tester.screen, form)) {
    const now = form;
    const field = form.fields.find((one) => !done.has(one.key) && (one.key in values || wantsValue(one, now)));
    if (!field || done.size >= MOST.fields) return form;
    done.add(field.key);
    if (values[field.key] === "") continue;
    if (field.takes === "menu" || field.takes === "calendar") yield* pick(tester, field);
    else {
      const value = values[field.key] ?? (field.takes === "tick" ? "true" : goodValue(field, form, tester.mark));
      yield* tester.set(field.node, value.replace(MARK, tester.mark), ENTER + field.key);
    }
  }
  return undefined;
}

export const sendAction = ({ fields, submit }: Form): Action | undefined =>
  sending({ fields: fields.map(({ node }) => node), submit });

export interface Sending {
  values?: Values;
  /** Another way to send it than one press of its button. */
  by?(form: Form): Action | undefined;
  label?: string;
}

/** Fills in the form with this key, and any pages that follow it, and sends it. Says whether it came as far. */
export function* fillAndSend(
  tester: Tester,
  key: string,
  { values = {}, by = sendAction, label = "send" }: Sending = {},
): Steps<boolean> {
  let page = sameForm(tester.screen, { key });
  for (let pages = 0; page && pages < MOST.pages; pages++) {
    const form: Form | undefined = yield* fill(tester, page, values);
    if (!form?.submit || !goesOn(form.submit.name)) {
      const action = form && by(form);
      if (action) yield* tester.do(action, label);
      return action !== undefined && tester.wentThrough;
    }
    if (form.submit.disabled || !(yield* tester.press(form.submit))) return false;
    const submit = usableOn(tester.screen).findLast(
      ({ role, name }) => role === "button" && (finishes(name) || goesOn(name)),
    );
    const [next] = formsOn(tester.screen);
    if (next?.key === form.key) return false;
    page = next ?? (submit && { ...form, fields: [], submit });
  }
  return false;
}

/** What was entered, by the key of its field. */
export function enteredIn({ steps }: Pick<Trace, "steps">): Map<string, string> {
  return new Map(
    steps.flatMap(({ label, outcome: { action, verdict } }): [string, string][] =>
      label?.startsWith(ENTER) && action.verb === "set" && verdict === "changed"
        ? [[label.slice(ENTER.length), action.value]]
        : [],
    ),
  );
}
