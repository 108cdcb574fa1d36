// Bad input is refused, and a refusal is explained. One bad value follows another for as long as the form refuses them.
import { quote } from "../../../core/text.js";
import { goesOn } from "../../../heuristics/scenario-words.js";
import { type Form, sameForm } from "../model/forms.js";
import { responseTo, wasMade } from "../model/response.js";
import { type Candidate, type Property, type Result, type Trace, tracesOf } from "../property.js";
import { spanOf } from "../tester.js";
import { type Attempt, judgeAcceptance, signOfAcceptance } from "./accepted.js";
import { type BadValue, badValuesFor } from "./bad-values.js";
import { enteredIn, fillAndSend, GOOD, MARK } from "./fill.js";
import { KEPT_CHANGE, type KnownPlan, knownForms } from "./known-forms.js";
import { judgeRefusal } from "./refused.js";

const NAME = "bad-input";

export type BadPlan = KnownPlan & { bads: BadValue[] };

/** The form as it was sent with this bad value, unless the form itself had mended the value by then. */
function attemptOf(trace: Trace<BadPlan>, bad: BadValue, place: number): Attempt | undefined {
  const { plan, mark, start } = trace;
  const sent = spanOf(trace, `send ${place}`);
  const onScreen = sent && sameForm(sent.before, { key: plan.form });
  const form = onScreen ?? sameForm(start, { key: plan.form });
  if (!sent || !form || !wasMade(sent.outcome)) return undefined;
  const from = spanOf(trace, `send ${place - 1}`)?.at ?? 0;
  const typed = enteredIn({ steps: trace.steps.slice(from, sent.from) });
  const fields = form.fields.filter(({ key }) => key in bad.values);
  const holds = ({ node, takes, key }: Form["fields"][number]): boolean => {
    const wanted = bad.values[key]?.replace(MARK, mark);
    if (takes !== "text" && wanted === "") return true;
    if (node.secure || (takes !== "text" && takes !== "value")) return typed.has(key);
    return (onScreen ? (node.value ?? "") : (typed.get(key) ?? "")) === wanted;
  };
  if (fields.length === 0 || !fields.every(holds)) return undefined;
  const entered = fields.flatMap(({ key }) => typed.get(key) || []);
  return { trace, bad, sent, form, fields, entered, response: responseTo(sent, mark) };
}

const candidateFor = (screen: string, plan: BadPlan, priority: number): Candidate<BadPlan> => ({
  id: `${plan.form} ${plan.bads[0]?.what}`,
  title: `the form ${quote(plan.name)} with ${plan.bads.map(({ what }) => what).join(", then ")}`,
  screen,
  priority,
  plan,
});

/** What a scenario did not come to, without the values that would only show its finding again. */
function leftBy(trace: Trace<BadPlan>): BadValue[] {
  const { bads } = trace.plan;
  const last = bads.findLastIndex((_, place) => spanOf(trace, `send ${place}`));
  // A calendar that offers no past day was sent with a good one.
  const tried = bads[last] && attemptOf(trace, bads[last], last)?.bad;
  const same = { empty: /blank|spaces/, blank: /spaces/, email: /domain/, past: /past/ }[String(tried?.rule)];
  const left = last < 0 ? [] : bads.slice(last + 1).filter(({ rule }) => !same?.test(rule));
  // A form that has taken a worse value is known to check little, so spaces alone are not worth filling it in again.
  return left.every(({ rule }) => rule === "spaces") ? [] : left;
}

const isWorthTrying = ({ plan }: Candidate<BadPlan>): boolean => plan.bads.some(({ declared }) => !declared);

export const badInput: Property<BadPlan> = {
  name: NAME,
  leads: true,
  pictureBefore: ["send"],
  kind: "accepts-invalid",
  candidates(seen) {
    const firsts = [false, true].flatMap((edits) =>
      knownForms(seen, { property: edits ? KEPT_CHANGE : undefined, signUps: true }).map(({ form, candidate }) => {
        const { screen, plan } = candidate("", 0, { bads: badValuesFor(form, { edits }) });
        return candidateFor(screen, plan, edits ? 70 : 90);
      }),
    );
    const further = tracesOf<BadPlan>(seen, NAME).map(({ screen, trace }) =>
      candidateFor(screen, { ...trace.plan, bads: leftBy(trace) }, 80),
    );
    return [...firsts, ...further].filter(isWorthTrying);
  },

  *steps(tester, plan) {
    let spoilt: string[] = [];
    for (const [place, bad] of plan.bads.entries()) {
      const values = { ...Object.fromEntries(spoilt.map((key) => [key, GOOD])), ...bad.values };
      const sent = (yield* fillAndSend(tester, plan, { values, label: `send ${place}` })) ? tester.last : undefined;
      const form = sameForm(tester.screen, { key: plan.form });
      // A button that stays disabled has refused the value, and so has a first page that does not go on.
      const isRefused = form?.submit && (form.submit.disabled || goesOn(form.submit.name));
      if (!sent && !isRefused) return place > 0;
      const response = sent && responseTo(sent, tester.mark);
      if (!form || response?.result === "accepted") break;
      if (sent && response && signOfAcceptance({ plan, mark: tester.mark }, bad, sent, response)) break;
      spoilt = bad.rule === "empty" ? [] : Object.keys(bad.values);
    }
    return true;
  },

  evaluate: (trace) =>
    trace.plan.bads.flatMap((bad, place): Result[] => {
      const attempt = attemptOf(trace, bad, place);
      if (!attempt) return [];
      const sign = signOfAcceptance(trace, bad, attempt.sent, attempt.response);
      const plan = { ...trace.plan, bads: [bad] };
      return (sign ? [judgeAcceptance(attempt, sign)] : judgeRefusal(attempt)).map((result) => ({ ...result, plan }));
    }),
};
