import { quote } from "../../core/text.js";
import { DEFAULT_THRESHOLDS } from "../../heuristics/thresholds.js";
import { expectMeasure } from "../assertion.js";
import {
  type CheckContext,
  type CheckResult,
  type Exemption,
  exemptionOf,
  failUnless,
  type ScreenCheck,
} from "../check.js";
import type { ImageFact, ScreenFacts } from "../facts.js";
import { shortAddress } from "../keys.js";

/** From this stretch on, anyone notices. */
const PLAIN_TO_SEE = 1.4;

const EXEMPTIONS: Exemption<[ImageFact]>[] = [
  {
    name: "no-detail",
    means: "A flat colour or a smooth gradient has no shapes to distort.",
    applies: ({ flat }) => flat,
  },
];

export const stretchOf = ({ aspect }: Pick<ImageFact, "aspect">): number =>
  aspect ? Math.max(aspect.drawn / aspect.natural, aspect.natural / aspect.drawn) : 1;

const percentOver = (stretch: number): number => Math.round((stretch - 1) * 100);

function evaluate({ images, url: page }: ScreenFacts, { thresholds: { imageStretch } }: CheckContext): CheckResult[] {
  const within = imageStretch === DEFAULT_THRESHOLDS.imageStretch ? "" : `, within ${percentOver(imageStretch)}%`;
  return images.flatMap((image) => {
    const { name, shape, url, aspect } = image;
    const stretch = stretchOf(image);
    if (!aspect || stretch <= imageStretch) return [];
    const how = `${percentOver(stretch)}% too ${aspect.drawn > aspect.natural ? "wide" : "tall"}`;
    return failUnless(exemptionOf(EXEMPTIONS, image), {
      element: image,
      severity: stretch >= PLAIN_TO_SEE ? "medium" : "low",
      summary: `The image ${quote(name || shortAddress(url, page), 60)} is drawn ${how}.`,
      measured: `${aspect.drawn.toFixed(2)}:1 on screen`,
      expected: `${aspect.natural.toFixed(2)}:1, as in its file${within}`,
      key: shape,
      harm: Math.min(0.75, 0.3 * stretch),
    });
  });
}

export const distortedImage: ScreenCheck = {
  kind: "distorted-image",
  sort: "screen",
  severity: "low",
  means: "An image is drawn out of proportion.",
  appearance: "image",
  ofLayout: true,
  needs: ["images"],
  exemptions: EXEMPTIONS,
  evaluate,
  thresholds: ["imageStretch"],
  assert(test) {
    const percent = /within (\d+)%$/.exec(test.finding.expected ?? "")?.[1];
    const most = percent ? (100 + Number(percent)) / 100 : DEFAULT_THRESHOLDS.imageStretch;
    return expectMeasure(test, "stretchOf", `toBeLessThanOrEqual(${most})`);
  },
};
