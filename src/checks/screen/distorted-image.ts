import { distance } from "../../core/colour.js";
import { type Box, grow } from "../../core/geometry.js";
import type { Survey, SurveyedImage } from "../../core/paint-facts.js";
import { quote } from "../../core/text.js";
import type { Suspect } from "../../gather/content/place.js";
import { coloursIn, type Pixels } from "../../gather/contrast/cells.js";
import { expectMeasure } from "../assertion.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import type { ImageFacts, ScreenFacts } from "../facts.js";
import { shortAddress } from "../keys.js";

/** Up to this, few people notice. */
const TOLERATED = 1.2;

const stretchOf = (aspect: SurveyedImage["aspect"]): number =>
  aspect ? Math.max(aspect.drawn / aspect.natural, aspect.natural / aspect.drawn) : 1;

export function findDistorted({ images }: Survey): Suspect<ImageFacts>[] {
  return images
    .filter(({ aspect }) => stretchOf(aspect) > TOLERATED)
    .map((image) => ({ subject: image, facts: { url: image.url, aspect: image.aspect } }));
}

/** A flat colour or a smooth gradient has no shapes to distort. */
export function hasDetail(box: Box, pixels: Pixels): boolean {
  const inner = grow(box, -0.15 * Math.min(box.width, box.height));
  const rows = Array.from({ length: 12 }, (_, row) => ({
    ...inner,
    y: inner.y + (row * inner.height) / 12,
    height: 2,
  }));
  return rows.some((row) => {
    const colours = coloursIn(pixels, row, 4000);
    const half = colours.slice(0, Math.floor(row.width) - 1);
    return half.some((colour, index) => distance(colour, half[index + 3] ?? colour) > 16);
  });
}

function evaluate(facts: ScreenFacts): CheckResult[] {
  return facts.distorted.flatMap((image) => {
    const { element, shape, url, aspect } = image;
    if (!aspect) return [];
    const stretch = stretchOf(aspect);
    const how = `${Math.round((stretch - 1) * 100)}% too ${aspect.drawn > aspect.natural ? "wide" : "tall"}`;
    return failAt(facts, image, Math.min(0.75, 0.3 * stretch), {
      severity: stretch >= 1.4 ? "medium" : "low",
      summary: `The image ${quote(element.name || shortAddress(url, facts.url), 60)} is drawn ${how}.`,
      measured: `${aspect.drawn.toFixed(2)}:1 on screen`,
      expected: `${aspect.natural.toFixed(2)}:1, as in its file`,
      key: shape,
    });
  });
}

export const distortedImage: ScreenCheck = {
  kind: "distorted-image",
  sort: "screen",
  severity: "low",
  means: "An image is drawn out of proportion.",
  appearance: "image",
  needs: ["images"],
  evaluate,
  assert: (test) => expectMeasure(test, "stretchOf", "toBeLessThanOrEqual(1.2)"),
};
