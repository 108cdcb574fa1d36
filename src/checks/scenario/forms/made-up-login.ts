// A login refuses an account that nobody has made.
import type { Observation } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { signsIn, takesAnyLogin } from "../../../heuristics/scenario-words.js";
import { loginFormOn } from "../../../snapshot/login-form.js";
import { formsOn, textFields } from "../model/forms.js";
import { recordsOn, responseTo, wasMade } from "../model/response.js";
import { textOf, textsOn } from "../model/texts.js";
import { failure, type Property, suppressed } from "../property.js";
import { beforeThe, expectNoText, spanOf } from "../tester.js";
import { type FormPlan, fillAndSend } from "./fill.js";

const loginsOn = (screen: Observation) =>
  formsOn(screen).filter(
    (form) =>
      signsIn(form.name) && textFields(form).length === 1 && form.fields.filter(({ node }) => node.secure).length === 1,
  );

export const madeUpLogin: Property<FormPlan> = {
  name: "made-up-login",
  kind: "accepts-invalid",
  repeated: 0.2,
  pictureBefore: ["send"],
  // A server counts failed logins, and may lock out the address that the run comes from.
  candidates: ({ screens, hasServer }) =>
    (hasServer ? [] : screens).flatMap(({ id, observation }) =>
      loginsOn(observation).map(({ key, name }) => ({
        id: key,
        title: `the form ${quote(name)} with a made-up account`,
        screen: id,
        priority: 78,
        plan: { form: key, name },
      })),
    ),

  steps: (tester, plan) => fillAndSend(tester, plan),

  evaluate(trace) {
    const { plan, mark, start } = trace;
    const sent = spanOf(trace, "send");
    if (!sent || !wasMade(sent.outcome) || loginFormOn(sent.after)) return [];
    const { result, success } = responseTo(sent, mark);
    const sign = recordsOn(sent.after, mark)[0] ?? success;
    if (!sign || result === "refused") return [];
    const notice = textsOn(start).find((node) => !node.actionable && takesAnyLogin(textOf(node)));
    if (notice) return [suppressed("accepts-invalid", "demo-login", textOf(notice))];
    return [
      failure("accepts-invalid", sent, {
        key: `${plan.form} login`,
        summary: `${quote(plan.name)} lets in an account that was never made, with a made-up password.`,
        measured: `from a fresh start, with no sign-up, it shows ${quote(textOf(sign))}`,
        expected: "a message that the name or the password is wrong",
        nodes: [sign],
        contrast: beforeThe(
          sent,
          sent.before.nodes.filter(({ editable, value }) => editable && value),
        ),
        assert: expectNoText(textOf(sign)),
      }),
    ];
  },
};
