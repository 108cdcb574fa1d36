import { firstThatHolds } from "../../core/first-that-holds.js";
import { TARGET } from "../../heuristics/thresholds.js";
import { expectMeasure } from "../assertion.js";
import { type CheckContext, type CheckResult, type Exemption, failUnless, type ScreenCheck } from "../check.js";
import { controlLabel } from "../control-label.js";
import { type ControlFact, recordOf, type ScreenFacts } from "../facts.js";
import { componentOf } from "../keys.js";

const EXEMPTIONS: Exemption[] = [
  { name: "disabled", means: "The control is disabled." },
  { name: "moving", means: "It is in the middle of a fade or a move." },
  {
    name: "stock-control",
    means: "It is the platform's own checkbox, slider or field, at the size that it was given.",
  },
  { name: "has-label", means: "Its label, or a control around it, takes presses too." },
  { name: "in-sentence", means: "It is a link in a sentence." },
  { name: "partly-scrolled", means: "A part of it is scrolled out of sight." },
  { name: "easy-for-mouse", means: "A mouse hits a word, or a control that is long enough one way, with ease." },
  { name: "larger-twin", means: "A larger link leads to the same address." },
];

const shorter = ({ box }: ControlFact): number => Math.min(box.width, box.height);

/** WCAG 2.2 AA: a control has the least size, or that much room around its centre. */
function evaluate(
  { controls, pointer }: ScreenFacts,
  { thresholds: { targetSize: least } }: CheckContext,
): CheckResult[] {
  const isUndersized = (control: ControlFact): boolean => shorter(control) < least - 0.5;
  const seen = controls.filter(({ unseen }) => !unseen);
  const roomy = new Set(seen.flatMap((control) => (control.href && !isUndersized(control) ? control.href : [])));
  return seen.filter(isUndersized).flatMap((control) => {
    const { box, role, shape, crowded, worded, href = "" } = control;
    const longer = Math.max(box.width, box.height);
    const neighbour = crowded && crowded.room < least ? crowded.by : undefined;
    if (!neighbour && longer >= TARGET.tiny[pointer]) return [];
    const suitsMouse = pointer === "mouse" && (longer >= least - 0.5 || (worded && longer >= TARGET.tiny.mouse));
    const exemption =
      control.anySize ?? firstThatHolds({ "easy-for-mouse": suitsMouse, "larger-twin": roomy.has(href) });
    const size = `${Math.round(box.width)}×${Math.round(box.height)}`;
    const beside = neighbour ? `, right beside ${neighbour === role ? "another" : "the"} ${neighbour}` : "";
    return failUnless(exemption, {
      element: control,
      severity: pointer === "finger" && longer < least ? "medium" : "low",
      summary: `The ${controlLabel(recordOf(control), 40)} is hard to ${pointer === "finger" ? "tap" : "hit"}: it is ${size}${beside}.`,
      measured: neighbour ? `${size}, with another control less than ${least} from its centre` : size,
      expected: `at least ${least}×${least}${neighbour ? ", or that much room around it" : ""}`,
      key: componentOf(shape),
      harm: 0.6 * (1 - shorter(control) / least),
    });
  });
}

export const smallTarget: ScreenCheck = {
  kind: "small-target",
  sort: "screen",
  severity: "low",
  means: "A control is too small, or too close to another, to be hit with ease.",
  foldedAs: "Targets too small to hit",
  needs: ["controls", "pointer"],
  exemptions: EXEMPTIONS,
  thresholds: ["targetSize"],
  evaluate,
  assert(test) {
    const pointer = / is hard to tap: it is \d/.test(test.finding.summary) ? "finger" : "mouse";
    const least = /at least ([\d.]+)×/.exec(test.finding.expected ?? "")?.[1] ?? "24";
    return expectMeasure(test, "isEasyToHit", "toBe(true)", [
      test.one,
      test.literal(pointer),
      ...(least === "24" ? [] : [least]),
    ]);
  },
};
