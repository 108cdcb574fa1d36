import type { AssertionContext, TestAssertion } from "../../../checks/assertion.js";
import { type CheckSet, checkOf } from "../../../checks/registry.js";
import type { Finding } from "../../../core/finding.js";
import type { Flow } from "../flow.js";
import { type Code, comment, literal } from "./code.js";
import { element } from "./elements.js";
import { byCss } from "./locators.js";
import { fail } from "./steps.js";

/** Where nothing can measure the finding, the test fails until someone writes its assertion, and `unexpressed` says so. */
export function assertionFor(
  flow: Flow,
  finding: Finding,
  code: Code,
  unexpressed: string[],
  checks?: CheckSet,
): TestAssertion {
  const [one, other] = finding.elements.slice(0, 2).map(({ selector }) => {
    if (!selector) return undefined;
    if (!flow.framed) return `page.${byCss(selector)}`;
    return `(await ${code.call("inAnyFrame", "page", `(frame) => frame.${byCss(selector)}`)})`;
  });
  const lastPressed = (): string | undefined => {
    const { action, outcome } = flow.steps.at(-1) ?? {};
    return action?.verb === "press" ? element(action.target, { code, known: outcome?.element }) : undefined;
  };
  const context: AssertionContext = { finding, one, other, lastPressed, literal, call: code.call.bind(code) };
  const written = finding.source === "measured" && checkOf(finding.kind, checks)?.assert?.(context);
  if (written) return written;
  unexpressed.push(`${finding.id} cannot be measured, so its test fails until you write an assertion`);
  const advice = "No check measures this. Once it is fixed, put an assertion such as toHaveScreenshot in its place.";
  return { last: [comment(advice), fail(finding.summary)] };
}
