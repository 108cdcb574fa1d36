import { hex } from "../../core/colour.js";
import type { Severity } from "../../core/finding.js";
import { quote } from "../../core/text.js";
import { CONTRAST, type Thresholds } from "../../heuristics/thresholds.js";
import { expectMeasure } from "../assertion.js";
import {
  type CheckContext,
  type CheckResult,
  type Exemption,
  fail,
  incomplete,
  type ScreenCheck,
  suppressed,
} from "../check.js";
import { recordOf, type ScreenFacts, type TextContrast } from "../facts.js";

const EXEMPTIONS: Exemption[] = [
  { name: "disabled", means: "It is in a control that is disabled or inert, or it labels one." },
  { name: "logo", means: "It is part of a logo." },
  { name: "symbol", means: "It is a sign or a part of a drawing, and no word." },
  { name: "fading", means: "It is in the middle of a fade or a move." },
];

export const requiredFor = (type: TextContrast["type"], thresholds: Thresholds): number =>
  ({ normal: thresholds.textContrast, large: thresholds.largeTextContrast, code: CONTRAST.codeSample })[type];

/** Falling short of the standard is low. Text that many cannot read is medium, and text that nobody can is high. */
function severityOf({ ratio, type, minor }: TextContrast): Severity {
  if (minor) return ratio < CONTRAST.unreadable ? "medium" : "low";
  if (ratio < (type === "normal" ? CONTRAST.unreadable : CONTRAST.invisible)) return "high";
  return ratio < CONTRAST.hard[type] ? "medium" : "low";
}

function evaluate({ texts }: ScreenFacts, { thresholds }: CheckContext): CheckResult[] {
  return texts.flatMap((text) => {
    if (!text.contrast) return [];
    const { ratio, type, ink, backdrop, size, coarse, unproven, blamed, value, cause } = text.contrast;
    const required = requiredFor(type, thresholds);
    if (ratio >= required || (coarse && ratio >= CONTRAST.coarsePicture)) return [];
    if (text.exempt) return suppressed(text.exempt, text.name);
    if (unproven)
      return incomplete("some text was not measured closely enough for so strict a threshold. Explore again");
    const shown = `${(Math.floor(ratio * 100) / 100).toFixed(2)}:1`;
    const verdict = ratio < CONTRAST.invisible ? "cannot be seen on its background" : "is too faint on its background";
    const colours = `${hex(ink)} on ${hex(backdrop)}`;
    const record = recordOf(text);
    return fail({
      element: text,
      severity: severityOf(text.contrast),
      summary: `The text ${quote(record.text || record.name, 50)} ${verdict} (${shown}).`,
      measured: `${shown}, ${colours}${size ? `, ${Math.round(size)} px type` : ""}`,
      expected: `at least ${required}:1`,
      key: `${blamed === "picture" ? "background" : blamed} ${cause?.steady ?? value}`,
      akin: colours,
      cause: cause && { rule: cause.rule, source: cause.source },
      harm: 0.15 + 0.7 * (1 - ratio / required),
    });
  });
}

export const lowContrast: ScreenCheck = {
  kind: "low-contrast",
  sort: "screen",
  severity: "low",
  means: "Text is too faint against its background.",
  appearance: "contrast",
  foldedAs: "Faint text",
  needs: ["texts", "picture"],
  exemptions: EXEMPTIONS,
  thresholds: ["textContrast", "largeTextContrast"],
  evaluate,
  assert(test) {
    const least = /\d(\.\d+)?/.exec(test.finding.expected ?? "")?.[0] ?? 4.5;
    return expectMeasure(test, "contrastOf", `toBeGreaterThanOrEqual(${least})`);
  },
};
