// The forms that have been seen to take good values, and how each shows that it did. Other scenarios compare with this.
import type { Action } from "../../../core/action.js";
import { quote } from "../../../core/text.js";
import { type Form, sameForm } from "../model/forms.js";
import { type Response, responseTo } from "../model/response.js";
import { textOf } from "../model/texts.js";
import type { Candidate, Seen } from "../property.js";
import { momentOf } from "../tester.js";

export const CREATE = "create";

/** What a plan keeps of a form. */
export interface FormPlan {
  form: string;
  name: string;
  /** The step that brings the form up. */
  opener?: Action;
}

/** How a form answered good values. */
export interface GoodResponse {
  /** How many texts showed the record. */
  records: number;
  success?: string;
  keepsText: boolean;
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

export function knownForms({ traces }: Seen): KnownForm[] {
  return traces.flatMap(({ screen, trace }): KnownForm | [] => {
    const plan = trace.plan as FormPlan & { property?: string };
    if (plan.property !== CREATE || trace.stopped) return [];
    const [form, sent] = [sameForm(trace.start, { key: plan.form }), momentOf(trace, "send")];
    const response = sent && responseTo(sent, trace.mark);
    if (!form || !sent || response?.result !== "accepted") return [];
    const { records, success, keepsText } = response;
    const good = { records: records.length, success: success && textOf(success).replace(trace.mark, "…"), keepsText };
    return {
      form,
      response,
      fetches: sent.outcome.events.some(
        (event) => event.type === "request" && event.method !== "GET" && /fetch|xhr/.test(event.resource),
      ),
      candidate: (what, priority, more) => ({
        id: `${plan.form} ${what}`,
        title: `the form ${quote(plan.name)} ${what}`,
        screen,
        priority,
        plan: { ...plan, good, ...more },
      }),
    };
  });
}
