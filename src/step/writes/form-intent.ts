// Whether sending a form creates a record, saves a stored one, or changes credentials.
import type { UiNode } from "../../core/observation.js";
import { leaves } from "../../heuristics/label-words.js";
import * as words from "../../heuristics/write-words.js";
import type { Risk } from "../../snapshot/risk.js";
import type { EnteredValues } from "./entered.js";
import type { Intent, IntentContext } from "./intent-types.js";
import * as around from "./surroundings.js";

const DAY_MS = 86_400_000;

/** What a new form has in a number or a date before anything is entered. */
const isDefault = (value: string): boolean =>
  /^[01]?([.,]0+)?$/.test(value) || Math.abs(Date.parse(value) - Date.now()) < DAY_MS;

/** Whether the app has put a value of its own into any of these fields. */
export const isPrefilled = (fields: UiNode[], entered: EnteredValues): boolean =>
  fields.some((field) => {
    const stored = field.editable && !field.options && field.inputType !== "color" ? entered.storedValue(field) : "";
    return around.takesFreeText(field) ? stored !== "" : !isDefault(stored);
  });

export const showsOwnRecord = (fields: UiNode[], entered: EnteredValues): boolean =>
  fields.slice(0, 2).some((field) => entered.isMarked(entered.storedValue(field)));

/** A form with a password signs in or signs up only if it asks who for, and speaks of no change. */
function credentialsRisk(label: string, fields: UiNode[], { screen, entered }: IntentContext): Risk | undefined {
  const [secret] = fields.filter(({ secure, rules }) => secure && !rules?.autocomplete?.startsWith("cc-"));
  if (fields.some(({ name, rules }) => rules?.autocomplete === "cc-number" || words.namesCard(name)))
    return { word: "card", sort: "pay" };
  if (!secret) return undefined;
  const [who] = fields.filter((field) => around.takesFreeText(field) && !field.secure);
  const stored = who ? entered.storedValue(who) : "";
  const asksWho = who !== undefined && (stored === "" || entered.isMarked(stored) || words.creates(label));
  const signsIn = asksWho && !words.alters(`${label} ${around.headingOf(secret, screen)}`) && !words.saves(label);
  const replaces = fields.some(({ secure, name }) => secure && words.namesAnotherPassword(name));
  return signsIn && !replaces ? undefined : { word: "password", sort: "credentials" };
}

/** Undefined where the control does not seem to send these fields. */
export function sendingIntent(control: UiNode, label: string, context: IntentContext): Intent | undefined {
  const { screen, entered } = context;
  const fields = around.fieldsOf(control, screen);
  const texts = fields.filter(around.takesFreeText);
  const named = words.creates(label) || words.saves(label) || words.alters(label);
  const filled = fields.some((field) => entered.wasEntered(field));
  if (fields.length === 0 || leaves(label) || !(control.submits || named || filled)) return undefined;
  if (texts.length === 1 && texts.every(around.isSearchField)) {
    // What is added through a search field exists already, as a collaborator does.
    if (control.submits) return { kind: named ? "change" : "navigate" };
    return words.showsMore(label) ? { kind: "navigate" } : undefined;
  }
  const risk = credentialsRisk(label, fields, context);
  const place = `${around.headingOf(control, screen)} ${screen.url?.replace(/^\w+:\/\/[^/]*/, "") ?? ""}`;
  const saysCreate = words.creates(label) && !words.alters(label);
  const beganEmpty = texts.length > 0 && !words.alters(label) && !isPrefilled(texts.slice(0, 1), entered);
  // A form that says it creates may have defaults, such as a branch's name, but not in its first text.
  const edits = saysCreate
    ? isPrefilled(texts.slice(0, 1), entered)
    : isPrefilled(fields, entered) || words.alters(label) || words.holdsSettings(place);
  if (edits)
    return {
      kind: "change",
      edits: texts.length > 0,
      own: showsOwnRecord(texts, entered) || undefined,
      risk,
      beganEmpty,
    };
  // A file that is sent alone, such as an avatar or an import, takes the place of what was there.
  if (texts.length === 0) return fields.some(({ inputType }) => inputType === "file") ? { kind: "change" } : undefined;
  const plain = around.isOnlySubmit(control, screen) || (saysCreate && (control.submits || filled));
  return { kind: "create", needs: plain ? undefined : "entered value", risk };
}
