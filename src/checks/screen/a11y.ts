import { oneLine } from "../../core/text.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import type { ScreenFacts } from "../facts.js";

/** One finding a rule of the audit, with every element that breaks it as a place. */
function evaluate(facts: ScreenFacts): CheckResult[] {
  return facts.audit.map((issue) =>
    failAt(facts, issue, 0.2, {
      severity: issue.severity,
      summary: `${oneLine(issue.help).replace(/\.$/, "")} (${issue.tool}, ${oneLine(issue.rule, 60)}).`,
      measured: issue.detail && oneLine(issue.detail, 300),
      key: `${issue.tool} ${issue.rule}`,
    }),
  );
}

export const a11y: ScreenCheck = {
  kind: "a11y",
  sort: "screen",
  severity: "low",
  means: "With --a11y, an element breaks a rule of the platform's own accessibility audit.",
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
