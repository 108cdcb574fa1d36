// The forms that have been seen to take good values, and how each shows that it did. Other scenarios compare with this.
import { quote } from "../../../core/text.js";
import { type Form, sameForm } from "../model/forms.js";
import { loadedPage, type Response, recordsOn, responseTo } from "../model/response.js";
import { textOf } from "../model/texts.js";
import { pathOf } from "../moving.js";
import { type Candidate, type Seen, tracesOf } from "../property.js";
import { spanOf } from "../tester.js";
import { CHOICE, canWait, enteredIn, type FormPlan, mendedIn, nameOfForm } from "./fill.js";

export const CREATE = "create";
export const KEPT_CHANGE = "kept-change";

/** A form that takes more steps than this is worth less of the budget. */
const SHORT_FORM = 4;

/** How a form answered good values. */
export interface GoodResponse {
  /** How many texts showed the record. */
  records: number;
  success?: string;
  keepsText: boolean;
  /** Its dialog closed and the page behind it changed, with no other sign. */
  closes?: boolean;
  /** The other page to which it led, with no request. */
  leadsTo?: string;
}

export interface KnownPlan extends FormPlan {
  good: GoodResponse;
}

export interface KnownForm {
  form: Form;
  response: Response;
  /** It was sent by a script, so its request can be failed or slowed. */
  fetches: boolean;
  /** A candidate that begins at this form. `what` ends the sentence "Try the form …". */
  candidate<More extends object>(what: string, priority: number, more: More): Candidate<KnownPlan & More>;
}

/** Those that create a record, or with `KEPT_CHANGE` those that change one. A sign-up leaves an account behind each time. */
export function knownForms(seen: Seen, { property = CREATE, signUps = false } = {}): KnownForm[] {
  return tracesOf<FormPlan>(seen, property).flatMap(({ screen, trace }): KnownForm | [] => {
    const { form: key, opener } = trace.plan;
    const name = nameOfForm(trace);
    const [form, own, looked] = [sameForm(trace.start, { key }), spanOf(trace, "send"), spanOf(trace, "look")];
    const follows = (looked && recordsOn(looked.after, trace.mark).length > 0) || undefined;
    const sent = own && looked && follows ? { ...own, after: looked.after, at: looked.at } : own;
    const response = sent && responseTo(sent, trace.mark);
    if (!form || !sent || response?.result !== "accepted") return [];
    if (!signUps && form.fields.some(({ node }) => node.secure)) return [];
    const { records, success, keepsText } = response;
    const good = { records: records.length, success: success && textOf(success).replace(trace.mark, "…"), keepsText };
    const leadsTo =
      follows || response.wrote || loadedPage(sent) || sent.before.url === sent.after.url
        ? undefined
        : pathOf(sent.after);
    const closes = (response.news && !success && records.length === 0) || undefined;
    const chooses = trace.steps.some(({ label }) => label === CHOICE) || undefined;
    const takes = property === CREATE ? mendedIn(trace) : undefined;
    const lookedBy = follows && trace.steps[looked?.at ?? -1]?.outcome.replay;
    const thorough = form.fields.some((field) => canWait(field, form) && enteredIn(trace).has(field.key)) || undefined;
    return {
      form,
      response,
      fetches: sent.outcome.events.some(
        (event) => event.type === "request" && event.method !== "GET" && /fetch|xhr/.test(event.resource),
      ),
      candidate: (what, priority, more) => ({
        id: `${key} ${what}`,
        title: `the form ${quote(name)} ${what}`,
        screen,
        priority: priority * Math.min(1, (SHORT_FORM / (sent.at + 1)) ** 0.35),
        plan: {
          form: key,
          name,
          opener,
          thorough,
          chooses,
          follows: lookedBy,
          takes,
          good: { ...good, leadsTo, closes },
          ...more,
        },
      }),
    };
  });
}
