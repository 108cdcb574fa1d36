import { quote } from "../../core/text.js";
import { expectWhenQuiet } from "../assertion.js";
import { type CheckResult, type Exemption, exemptionOf, failUnless, type ScreenCheck } from "../check.js";
import { type LoaderFact, recordOf, type ScreenFacts } from "../facts.js";

const EXEMPTIONS: Exemption<[LoaderFact]>[] = [
  {
    name: "sample",
    means: 'It stands under a title such as "Spinners", or beside a state such as "Pending".',
    applies: ({ sample }) => sample,
  },
];

function evaluate({ loaders }: ScreenFacts): CheckResult[] {
  return loaders.map((loader) => {
    const { shape, waitedMs, alone, earlier } = loader;
    const { name } = recordOf(loader);
    const seconds = Number((waitedMs / 1000).toFixed(1));
    return failUnless(exemptionOf(EXEMPTIONS, loader), {
      element: loader,
      severity: alone ? "high" : "medium",
      summary: `${name ? quote(name, 50) : "A loading indicator"} is still showing after ${seconds} seconds.`,
      measured: `it stayed for the ${seconds} s that it was watched${earlier ? " on an earlier screen of this page, and is still there" : ""}`,
      expected: "the content, or a message that says what went wrong",
      key: shape,
      harm: earlier ? 0.5 : alone ? 0.9 : 0.7,
    });
  });
}

export const stuckLoading: ScreenCheck = {
  kind: "stuck-loading",
  sort: "screen",
  severity: "medium",
  means: "A loading indicator does not go away.",
  appearance: "empty",
  needs: ["loaders"],
  exemptions: EXEMPTIONS,
  evaluate,
  assert: (test) => (test.one ? expectWhenQuiet(test, `await expect(${test.one}).toBeHidden();`) : undefined),
};
