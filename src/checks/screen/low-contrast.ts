import { hex } from "../../core/colour.js";
import type { Severity } from "../../core/finding.js";
import type { TextPaint } from "../../core/paint-facts.js";
import { quote } from "../../core/text.js";
import { expectMeasure } from "../assertion.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import type { FaintText, ScreenFacts } from "../facts.js";

export const LARGE_TEXT_RATIO = 3;
const TEXT_RATIO = 4.5;
/** A highlighter has a dozen colours, and fades some on purpose. Only one that can hardly be read counts. */
const SAMPLE_RATIO = 2;

/** WCAG 2 AA. Large text is 18 pt, or 14 pt in bold. */
export function requiredFor({ size, bold, sample }: TextPaint): number {
  if (sample) return SAMPLE_RATIO;
  return size >= (bold ? 18.66 : 24) ? LARGE_TEXT_RATIO : TEXT_RATIO;
}

/** Falling short of the standard is low. Text that many cannot read is medium, and text that nobody can is high. */
function severityOf({ ratio, required, minor }: FaintText): Severity {
  if (minor) return ratio < 1.5 ? "medium" : "low";
  if (ratio < (required === TEXT_RATIO ? 1.5 : 1.15)) return "high";
  return ratio < (2 / 3) * required ? "medium" : "low";
}

function evaluate(facts: ScreenFacts): CheckResult[] {
  return facts.faint.map((faint) => {
    const { element, ratio, required, ink, backdrop, size, blamed, value, cause } = faint;
    const shown = `${(Math.floor(ratio * 100) / 100).toFixed(2)}:1`;
    const verdict = ratio < 1.15 ? "cannot be seen on its background" : "is too faint on its background";
    const colours = `${hex(ink)} on ${hex(backdrop)}`;
    return failAt(facts, faint, 0.15 + 0.7 * (1 - ratio / required), {
      severity: severityOf(faint),
      summary: `The text ${quote(element.text || element.name, 50)} ${verdict} (${shown}).`,
      measured: `${shown}, ${colours}${size ? `, ${Math.round(size)} px type` : ""}`,
      expected: `at least ${required}:1`,
      key: `${blamed === "picture" ? "background" : blamed} ${cause?.steady ?? value}`,
      akin: colours,
      cause: cause && { rule: cause.rule, source: cause.source },
    });
  });
}

export const lowContrast: ScreenCheck = {
  kind: "low-contrast",
  sort: "screen",
  severity: "low",
  means: "Text is too faint against its background.",
  appearance: "contrast",
  needs: ["texts", "picture"],
  evaluate,
  assert(test) {
    const least = /\d(\.\d+)?/.exec(test.finding.expected ?? "")?.[0] ?? 4.5;
    return expectMeasure(test, "contrastOf", `toBeGreaterThanOrEqual(${least})`);
  },
};
