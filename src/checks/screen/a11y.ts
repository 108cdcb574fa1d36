import { oneLine } from "../../core/text.js";
import { type CheckResult, fail, type ScreenCheck } from "../check.js";
import type { ScreenFacts } from "../facts.js";

/** One finding a rule of the audit, with every element that breaks it as a place. */
function evaluate({ audit }: ScreenFacts): CheckResult[] {
  return audit.map(({ element, severity, help, tool, rule, detail }) =>
    fail({
      element,
      severity,
      summary: `${oneLine(help).replace(/\.$/, "")} (${tool}, ${oneLine(rule, 60)}).`,
      measured: detail && oneLine(detail, 300),
      key: `${tool} ${rule}`,
      harm: 0.2,
    }),
  );
}

export const a11y: ScreenCheck = {
  kind: "a11y",
  sort: "screen",
  severity: "low",
  means: "With --a11y, an element breaks a rule of the platform's own accessibility audit.",
  foldedAs: "Accessibility rules",
  needs: ["audit"],
  evaluate,
  assert({ finding, literal }) {
    const rule = /\(axe[\w-]*, ([\w-]+)\)\.$/.exec(finding.summary)?.[1];
    if (!rule) return undefined;
    return {
      imports: 'import { AxeBuilder } from "@axe-core/playwright";',
      last: [`expect((await new AxeBuilder({ page }).withRules(${literal(rule)}).analyze()).violations).toEqual([]);`],
    };
  },
};
