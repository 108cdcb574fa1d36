import { hex } from "../../core/colour.js";
import type { Severity, Sighting } from "../../core/finding.js";
import type { TextPaint } from "../../core/paint-facts.js";
import { quote } from "../../core/text.js";
import { type FaintText, type ScreenFacts, sightingAt } from "../facts.js";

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

export function lowContrast(facts: ScreenFacts): Sighting[] {
  return facts.faint.map((faint) => {
    const { element, ratio, required, ink, backdrop, size, blamed, value, cause } = faint;
    const shown = `${(Math.floor(ratio * 100) / 100).toFixed(2)}:1`;
    const verdict = ratio < 1.15 ? "cannot be seen on its background" : "is too faint on its background";
    const colours = `${hex(ink)} on ${hex(backdrop)}`;
    return sightingAt(facts, faint, 0.15 + 0.7 * (1 - ratio / required), {
      kind: "low-contrast",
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
