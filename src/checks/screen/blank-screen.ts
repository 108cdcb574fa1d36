import { distance, hex, type Rgb } from "../../core/colour.js";
import { boxOf, inset, intersect, roundOut } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Survey } from "../../core/paint-facts.js";
import { quote } from "../../core/text.js";
import type { Pixels } from "../../gather/contrast/cells.js";
import { toPixels } from "../../image/draw.js";
import { SHOWS_SOMETHING } from "../assertion.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import type { ScreenFacts } from "../facts.js";
import { pagePattern, shortAddress, textPattern } from "../keys.js";

/** Whether the app has put nothing on the screen, as far as its tree tells. A new, empty tab is not the app. */
export function isEmpty({ texts, images, controls, loaders, media }: Survey, { url, nodes }: Observation): boolean {
  const drawn = nodes.some(({ role, visibility }) => role === "img" && visibility === "visible");
  const parts = texts.length + images.length + controls.length + loaders.length;
  return parts === 0 && !media && !drawn && !url?.startsWith("about:");
}

/** The colour in the corner of a picture that has no edge in it, the system's margins aside. A gradient has none. */
export function evenColour({ raster, box }: Pixels, { insets, viewport }: Observation): Rgb | undefined {
  const part = intersect(roundOut(toPixels(insets ? inset(boxOf(viewport), insets) : box, box, raster)), boxOf(raster));
  if (!part) return undefined;
  const colourAt = (x: number, y: number): Rgb => {
    const at = (y * raster.width + x) * 4;
    return [raster.data[at] ?? 0, raster.data[at + 1] ?? 0, raster.data[at + 2] ?? 0];
  };
  const [left, top] = [part.x + 1, part.y + 1];
  for (let y = top; y < part.y + part.height - 1; y += 2) {
    for (let x = left; x < part.x + part.width - 1; x += 2) {
      const before = x > left ? colourAt(x - 2, y) : colourAt(x, Math.max(top, y - 2));
      if (distance(colourAt(x, y), before) > 6) return undefined;
    }
  }
  return colourAt(left, top);
}

function evaluate(facts: ScreenFacts): CheckResult[] {
  const { blank, url, title } = facts;
  if (!blank) return [];
  return [
    failAt(facts, {}, 0.95, {
      severity: "high",
      summary: `${url ? `The page ${quote(shortAddress(url, url))}` : "The screen"} shows nothing.`,
      measured: `nothing is drawn on its background (${hex(blank)})`,
      expected: "content, or a message that says why there is none",
      key: url ? pagePattern(url) : textPattern(title),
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
