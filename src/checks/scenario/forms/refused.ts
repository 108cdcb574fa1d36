// A refusal shows a message, and keeps what was typed.
import { quote } from "../../../core/text.js";
import { sameForm, textFields } from "../model/forms.js";
import { appeared, isControl, textOf } from "../model/texts.js";
import { failure, type Result } from "../property.js";
import { beforeThe, byText } from "../tester.js";
import type { Attempt } from "./accepted.js";

export function judgeRefusal({ trace: { plan, mark, start }, bad, sent, response, form }: Attempt): Result[] {
  const now = sameForm(sent.after, form);
  const others = textFields(form).filter(({ key, node }) => !(key in bad.values) && node.value?.includes(mark));
  const [other] = others;
  if (!now || !other) return [];
  const emptied = now.fields.filter(({ key, node }) => others.some((one) => one.key === key) && !node.value);
  if (response.complaint && emptied.length === others.length && response.records.length === 0) {
    return [
      failure("lost-data", sent, {
        key: `refusal ${plan.form}`,
        severity: "medium",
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
  // A counter of characters is no message, and a browser's own bubble shows only by the focus that it moves.
  const isMute = appeared(start, sent.after).every(
    (node) => isControl(node) || /^[\d\W]+(characters?)?.{0,10}$/.test(textOf(node)),
  );
  const isPointedOut = now.fields.some(({ node }) => node.invalid || (node.focused && node.editable));
  const isIdle = response.result === "unknown" && response.keepsText && sent.outcome.events.length === 0;
  if (!isIdle || !isMute || isPointedOut || !now.submit) return [];
  return [
    failure("silent-failure", sent, {
      key: `refusal ${plan.form}`,
      severity: "low",
      summary: `${quote(plan.name)} refuses ${bad.what} without saying so.`,
      measured: "with good values it saves; with this one, pressing it shows no message and marks no field",
      expected: "a message that says what is wrong",
      nodes: [now.submit, ...now.fields.filter(({ key }) => key in bad.values).map(({ node }) => node)],
      assert: { verb: "expect", target: "css:[role=alert], [aria-invalid=true], :user-invalid", state: "visible" },
    }),
  ];
}
