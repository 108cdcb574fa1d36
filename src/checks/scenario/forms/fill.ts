// Fills in a form and sends it, as each scenario on a form begins.
import type { Action } from "../../../core/action.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { succeeded } from "../../../core/outcome.js";
import { consents } from "../../../heuristics/label-words.js";
import { FIELD_WORDS, finishes, goesOn } from "../../../heuristics/scenario-words.js";
import { firstChoices } from "../../../snapshot/page/choices.js";
import { choicesOf, sending } from "../../../snapshot/page/forms.js";
import { distinctFrom, valueFor } from "../../../snapshot/page/values.js";
import { PageView } from "../../../snapshot/page/view.js";
import {
  aboutField,
  type Field,
  type Form,
  formsOn,
  isEmpty,
  isRequired,
  rangesIn,
  sameForm,
  textFields,
} from "../model/forms.js";
import { busySign, loadedPage, responseTo } from "../model/response.js";
import { usableOn } from "../model/texts.js";
import { daysFrom } from "../model/values.js";
import type { Steps, Trace } from "../property.js";
import type { Tester } from "../tester.js";
import { DAY, pick } from "./pick.js";

const MOST = { fields: 16, pages: 4, choices: 3 };
const ANSWER_SECONDS = [0.4, 0.8, 1];
/** In a value, this stands for the scenario's mark. */
export const MARK = "<mark>";
/** As a value, this asks for a good one in place of what the field holds. */
export const GOOD = "<good>";
/** A long field takes prose, whatever its label speaks of. */
const UNLABELLED = { name: "", placeholder: "", id: "" };
const ENTER = "enter ";
export const CHOICE = "choice";

/** Values by the key of their field. An empty one leaves its field empty. */
export type Values = Record<string, string>;

/** What a plan keeps of a form. */
export interface FormPlan {
  form: string;
  name: string;
  /** The step that brings the form up. */
  opener?: Action;
  /** It needs more than the fields that it marks as required. */
  thorough?: boolean;
  /** It needs one of a row of stars, cards or boxes too. */
  chooses?: boolean;
  /** The good values that differ from those which its labels suggest. */
  takes?: Values;
  /** Its record is listed in another view, to which this press leads. */
  follows?: Action;
}

export function goodValue(field: Field, form: Form, mark: string): string {
  const { inputType } = field.node;
  if (field.takes === "tick") return "true";
  if (field.takes === "calendar")
    return form.fields.find(({ takes }) => takes === "calendar") === field ? "" : DAY.last;
  if (field.node.multiline) return valueFor({ ...field.node, ...UNLABELLED }, mark);
  const [start] = rangesIn(form).find(([, end]) => end === field) ?? [];
  const from = start?.node.value;
  if (inputType === "time" && FIELD_WORDS.end(field.label)) return from && from >= "11:30" ? "23:30" : "11:30";
  if (from && inputType === "number") return String(Math.abs(Number(from)) * 2 + 1);
  if (from) return daysFrom(inputType === "month" ? 62 : 7, from.slice(0, 10)).slice(0, from.length) + from.slice(10);
  const value = choicesOf(field.node)[0] ?? valueFor({ ...field.node, name: field.label, value: undefined }, mark);
  return distinctFrom(
    value,
    field.node,
    form.fields.map(({ node }) => node),
  );
}

/** A form that marks what it requires is first tried with no more than that, which saves steps. */
export const canWait = (field: Field, form: Form): boolean =>
  /^(text|value)$/.test(field.takes) &&
  !field.node.secure &&
  !isRequired(field) &&
  field !== textFields(form)[0] &&
  form.fields.some(isRequired);

function wantsValue(field: Field, form: Form, thorough: boolean): boolean {
  const { node, label, takes } = field;
  if (node.role === "radio") return !form.fields.some((other) => other.node.role === "radio" && other.node.checked);
  if (takes === "tick") return !node.checked && (isRequired(field) || consents(label));
  if (!isEmpty(field) || (takes === "option" && choicesOf(node).length === 0)) return false;
  if (isRequired(field)) return true;
  if (node.role === "combobox" && node.editable) return false;
  // A made-up address would be a broken picture or link in the record.
  const isAddress = node.inputType === "url" || FIELD_WORDS.url(aboutField(field));
  if (isAddress || FIELD_WORDS.optional(`${label} ${node.placeholder}`)) return false;
  return thorough || !canWait(field, form);
}

/** Fills a field at a time, since each answer can change what the form asks next. */
export function* fill(tester: Tester, first: Form, values: Values, thorough = false): Steps<Form | undefined> {
  const done = new Set<string>();
  for (let form: Form | undefined = first; form; form = sameForm(tester.screen, form)) {
    const now = form;
    const field = form.fields.find(
      (one) => !done.has(one.key) && (one.key in values || wantsValue(one, now, thorough)),
    );
    if (!field || done.size >= MOST.fields) return form;
    done.add(field.key);
    const asked = values[field.key] ?? GOOD;
    if (asked === "" && !(field.takes === "text" && field.node.value)) continue;
    const value = asked === GOOD ? goodValue(field, form, tester.mark) : asked.replace(MARK, tester.mark);
    if (field.node.editable && field.node.value === value) continue;
    if (field.takes === "menu" || field.takes === "calendar") yield* pick(tester, field.node, value, ENTER + field.key);
    else yield* tester.set(field.node, value, ENTER + field.key);
  }
  return undefined;
}

export const choicesIn = (screen: Observation, { fields, submit }: Form): UiNode[] =>
  firstChoices(new PageView(screen), { fields: fields.map(({ node }) => node), submit });

/** Chooses once in a scenario, since a second press may take a choice back. */
function* choose(tester: Tester, form: Form): Steps<Form | undefined> {
  const choices = tester.hasChosen ? [] : choicesIn(tester.screen, form).slice(0, MOST.choices);
  tester.hasChosen = true;
  for (const choice of choices) yield* tester.press(choice, CHOICE);
  return sameForm(tester.screen, form);
}

export const sendAction = ({ fields, submit }: Form): Action | undefined =>
  sending({ fields: fields.map(({ node }) => node), submit });

/** A message may come a moment after the page has come to rest, and a busy button promises one. */
function* awaitAnswer(tester: Tester): Steps {
  for (const [tries, seconds] of ANSWER_SECONDS.entries()) {
    const { last, screen, mark } = tester;
    if (!last || !succeeded(last.outcome.verdict) || screen.dialog || loadedPage(last)) return;
    const { result, records } = responseTo(last, mark);
    const isBusy = busySign(last.before, screen) !== undefined && records.length === 0;
    const isStopped =
      usableOn(screen).some((node) => node.focused && node.editable) && last.outcome.action.verb === "press";
    if (!isBusy && (tries > 0 || result !== "unknown" || isStopped)) return;
    yield* tester.goOn({ verb: "pause", seconds });
  }
}

function* goToList(tester: Tester, press: Action): Steps {
  const response = tester.last && responseTo(tester.last, tester.mark);
  const isSent = response && response.result !== "refused" && !response.keepsText && response.records.length === 0;
  if (isSent) yield* tester.goOn(press, { recorded: true });
}

export interface Sending {
  values?: Values;
  /** Another way to send it than one press of its button. */
  by?(form: Form): Action | undefined;
  label?: string;
}

/** Fills in the plan's form, and any pages that follow it, and sends it. Says whether it came as far. */
export function* fillAndSend(
  tester: Tester,
  { form: key, thorough, chooses, follows, takes = {} }: FormPlan,
  { values = {}, by = sendAction, label = "send" }: Sending = {},
): Steps<boolean> {
  let page = sameForm(tester.screen, { key });
  const wanted = { ...takes, ...values };
  for (const [field, good] of Object.entries(takes)) if (wanted[field] === GOOD) wanted[field] = good;
  for (let pages = 0; page && pages < MOST.pages; pages++) {
    let form: Form | undefined = yield* fill(tester, page, wanted, thorough);
    if (form && chooses) form = yield* choose(tester, form);
    if (!form?.submit || !goesOn(form.submit.name)) {
      const action = form && by(form);
      if (action) yield* tester.do(action, label);
      if (action) yield* awaitAnswer(tester);
      if (!sameForm(tester.screen, { key })) tester.hasChosen = false;
      if (action && follows) yield* goToList(tester, follows);
      return action !== undefined && tester.wentThrough;
    }
    if (form.submit.disabled || !(yield* tester.press(form.submit, "next"))) return false;
    const submit = usableOn(tester.screen).findLast(
      ({ role, name }) => role === "button" && (finishes(name) || goesOn(name)),
    );
    const [next] = formsOn(tester.screen);
    if (next?.key === form.key) return false;
    // A page may have a small form of its own, such as one that adds a guest, above the button that goes on.
    page = next && next.submit === submit ? next : submit && { ...form, key: "", fields: [], submit };
  }
  return false;
}

/** A form of several pages goes by the button that ends it, and not by "Next". */
export function nameOfForm({ plan, steps }: Trace<FormPlan>): string {
  const last = steps.findLast(({ label, outcome }) => label === "send" && outcome.element?.role === "button");
  return (goesOn(plan.name) && last?.outcome.element?.name) || plan.name;
}

/** The values that were entered in place of others, which the form had refused. */
export function mendedIn(trace: Trace): Values | undefined {
  const sent = trace.steps.findIndex(({ label }) => label === "send");
  const first = enteredIn({ steps: trace.steps.slice(0, sent) });
  const mended = [...enteredIn(trace)].filter(([key, value]) => first.has(key) && first.get(key) !== value);
  if (mended.length === 0) return undefined;
  return Object.fromEntries(mended.map(([key, value]) => [key, value.replace(trace.mark, MARK)]));
}

/** What was last entered or picked, by the key of its field. */
export function enteredIn({ steps }: Pick<Trace, "steps">): Map<string, string> {
  return new Map(
    steps.flatMap(({ label, outcome: { action, verdict, element } }): [string, string][] =>
      label?.startsWith(ENTER) && verdict === "changed"
        ? [[label.slice(ENTER.length), action.verb === "set" ? action.value : (element?.name ?? "")]]
        : [],
    ),
  );
}
