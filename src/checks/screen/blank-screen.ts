import { hex } from "../../core/colour.js";
import { quote } from "../../core/text.js";
import { SHOWS_SOMETHING } from "../assertion.js";
import { type CheckResult, fail, incomplete, type ScreenCheck } from "../check.js";
import type { ScreenFacts } from "../facts.js";
import { WAITS_FOR_HELD } from "../held-back.js";
import { pagePattern, shortAddress, textPattern } from "../keys.js";

function evaluate({ blank, url, title, held, picture }: ScreenFacts): CheckResult[] {
  if (!blank) return [];
  if (held.awaited) return [incomplete(WAITS_FOR_HELD)];
  return [
    fail({
      summary: `${url ? `The page ${quote(shortAddress(url, url))}` : "The screen"} shows nothing.`,
      measured: `nothing is drawn on its background (${hex(blank)})`,
      expected: "content, or a message that says why there is none",
      key: url ? pagePattern(url) : textPattern(title),
      picture,
      harm: 0.95,
    }),
  ];
}

export const blankScreen: ScreenCheck = {
  kind: "blank-screen",
  sort: "screen",
  severity: "high",
  means: "A screen shows nothing but its background.",
  appearance: "empty",
  replacesScreen: true,
  needs: ["picture"],
  evaluate,
  assert: () => ({ last: [SHOWS_SOMETHING] }),
};
