// Bad input is refused, and a refusal is explained.
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { wording } from "../../../snapshot/identity.js";
import { type Form, sameForm, textFields } from "../model/forms.js";
import { type Response, responseTo, wasMade } from "../model/response.js";
import { appeared, isAnnounced, textOf, textsOn } from "../model/texts.js";
import { failure, incomplete, type Property, type Result, suppressed, type Trace } from "../property.js";
import { beforeThe, byText, expectNoText, expectOneFewer, type Moment, momentOf } from "../tester.js";
import { type BadValue, badValuesFor, NEGATIVE } from "./bad-values.js";
import { enteredIn, fillAndSend, MARK } from "./fill.js";
import { type KnownPlan, knownForms } from "./known-forms.js";

type Plan = KnownPlan & { bad: BadValue };

const rowsOn = (screen: Observation): UiNode[] =>
  screen.nodes.filter((node) => /^(row|listitem|article)$/.test(node.role) && !isAnnounced(screen, node));

/** What shows that the form was taken in the way that it takes good values. */
function signOfAcceptance(
  { plan: { good, bad }, mark, start }: Trace<Plan>,
  sent: Moment,
  response: Response,
): UiNode | undefined {
  const { success, records, complaint, keepsText } = response;
  if (complaint || response.result === "refused" || (keepsText && !good.keepsText)) return undefined;
  const words = (text: string) =>
    wording(text.replace(mark, "…"))
      .split(" ")
      .filter((word) => /^\p{L}+\W?$/u.test(word));
  if (
    success &&
    good.success &&
    words(good.success).filter((word) => words(textOf(success)).includes(word)).length * 2 > words(good.success).length
  )
    return success;
  if (good.success || good.records === 0) return undefined;
  if (response.result === "accepted") return records[0];
  const hasNoMark = bad.rule === "empty" || bad.rule === "spaces" || bad.rule === "blank";
  const isOneMore = start.url === sent.after.url && rowsOn(sent.after).length === rowsOn(start).length + 1;
  // A new row that has words of its own may be a complaint in a list, or a record with a default name.
  const isBare = appeared(sent.before, sent.after).every(
    (node) => node.actionable || !/\p{L}+ \p{L}+ \p{L}+/u.test(textOf(node)),
  );
  return hasNoMark && isOneMore && isBare
    ? rowsOn(sent.after).findLast((row) => !start.nodes.some(({ handle }) => handle === row.handle))
    : undefined;
}

function judgeAcceptance(
  { plan }: Trace<Plan>,
  sent: Moment,
  sign: UiNode,
  fields: UiNode[],
  entered: string[],
): Result {
  const { bad, name } = plan;
  const added = appeared(sent.before, sent.after).map(textOf);
  if (
    added.some((text) => /untitled|unnamed|no title|anonymous|draft/i.test(text)) &&
    /empty|spaces|blank/.test(bad.rule)
  )
    return suppressed("accepts-invalid", "default-name", name);
  const amounts = added.filter((text) => new RegExp(`(?<![\\d.:])${NEGATIVE.slice(1)}(?![\\d:])`).test(text));
  if (bad.rule === "negative" && amounts.length > 0 && !amounts.some((text) => /[-−(]/.test(text)))
    return incomplete(
      "accepts-invalid",
      `${quote(name)} takes ${NEGATIVE} and shows it without its sign, which may be meant`,
    );
  const shown = sign.name && textsOn(sent.after).includes(sign) ? quote(textOf(sign)) : "a new row";
  return failure("accepts-invalid", sent, {
    key: `${plan.form} ${bad.rule} ${bad.rule === "empty" ? "" : Object.keys(bad.values)}`,
    severity: /^(phone|url|spaces|past)$/.test(bad.rule) ? "low" : "medium",
    summary: `${quote(name)} accepts ${bad.what}.`,
    measured: `with ${entered.map((value) => JSON.stringify(value)).join(" and ") || "no value"} it shows ${shown}, as it does with good values`,
    expected: "a message that says what is wrong, and nothing saved",
    nodes: [sign],
    contrast: beforeThe(sent, fields),
    assert: sign.name ? expectNoText(textOf(sign)) : expectOneFewer(sent.after, sign),
  });
}

function judgeRefusal(trace: Trace<Plan>, sent: Moment, response: Response, form: Form): Result[] {
  const { plan, mark, start } = trace;
  const now = sameForm(sent.after, form);
  const others = textFields(form).filter(({ key, node }) => !(key in plan.bad.values) && node.value?.includes(mark));
  const [other] = others;
  if (!now || !other) return [];
  const emptied = now.fields.filter(({ key, node }) => others.some((one) => one.key === key) && !node.value);
  if (response.complaint && emptied.length === others.length && response.records.length === 0) {
    return [
      failure("lost-data", sent, {
        key: `refusal ${plan.form}`,
        summary: `When ${quote(plan.name)} refuses one value, it empties ${quote(other.label)} too.`,
        measured: `it held ${quote(other.node.value ?? "")}, and is empty after the refusal`,
        expected: "what was typed stays, so that only the bad value has to be mended",
        nodes: emptied.map(({ node }) => node),
        contrast: beforeThe(
          sent,
          others.map(({ node }) => node),
        ),
        assert: { verb: "expect", target: byText(other.label), state: "text", text: other.node.value },
      }),
    ];
  }
  const isMute = appeared(start, sent.after).every(
    (node) => /^[\d\W]+(characters?)?/.test(textOf(node)) && textOf(node).length < 20,
  );
  const isPointedOut = now.fields.some(({ node }) => node.invalid || node.focused);
  if (
    response.result !== "unknown" ||
    !response.keepsText ||
    !isMute ||
    isPointedOut ||
    !now.submit ||
    sent.outcome.events.length > 0
  )
    return [];
  return [
    failure("silent-failure", sent, {
      key: `refusal ${plan.form}`,
      severity: "low",
      summary: `${quote(plan.name)} refuses ${plan.bad.what} without saying so.`,
      measured: "with good values it saves; with this one, pressing it shows no message and marks no field",
      expected: "a message that says what is wrong",
      nodes: [now.submit, ...now.fields.filter(({ key }) => key in plan.bad.values).map(({ node }) => node)],
      assert: { verb: "expect", target: "css:[role=alert], [aria-invalid=true], :user-invalid", state: "visible" },
    }),
  ];
}

export const badInput: Property<Plan> = {
  name: "bad-input",
  pictureBefore: ["send"],
  kind: "accepts-invalid",
  candidates: (seen) =>
    knownForms(seen).flatMap(({ form, candidate }) =>
      badValuesFor(form).map((bad) => candidate(`with ${bad.what}`, 10 + 80 * bad.odds, { bad })),
    ),

  *steps(tester, { form, bad }) {
    const sent = yield* fillAndSend(tester, form, { values: bad.values });
    // A button that stays disabled has refused the value.
    return sent || Boolean(sameForm(tester.screen, { key: form })?.submit?.disabled);
  },

  evaluate(trace) {
    const { plan, mark } = trace;
    const sent = momentOf(trace, "send");
    const form = sameForm(sent?.before ?? trace.start, { key: plan.form }) ?? sameForm(trace.start, { key: plan.form });
    if (!sent || !form || !wasMade(sent.outcome)) return [];
    const fields = form.fields.filter(({ key }) => key in plan.bad.values);
    const entered = [...enteredIn(trace)].filter(([key]) => key in plan.bad.values).map(([, value]) => value);
    // The form itself may have mended the value as it was typed, or when another one was.
    const isThere = entered.length === Object.values(plan.bad.values).filter(Boolean).length;
    const isKept =
      !sent.before.nodes.includes(form.fields[0]?.node as UiNode) ||
      fields.every(
        ({ node, takes, key }) =>
          (takes !== "text" && plan.bad.rule === "empty") ||
          (node.value ?? "") === plan.bad.values[key]?.replace(MARK, mark),
      );
    if (!isThere || !isKept) return [];
    const response = responseTo(sent, mark);
    const sign = signOfAcceptance(trace, sent, response);
    return sign
      ? [
          judgeAcceptance(
            trace,
            sent,
            sign,
            fields.map(({ node }) => node),
            entered,
          ),
        ]
      : judgeRefusal(trace, sent, response, form);
  },
};
