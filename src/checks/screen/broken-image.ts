import { area } from "../../core/geometry.js";
import { quote } from "../../core/text.js";
import { expectMeasure } from "../assertion.js";
import { type CheckResult, type Exemption, exemptionOf, failUnless, type ScreenCheck } from "../check.js";
import type { ImageFact, ScreenFacts } from "../facts.js";
import { addressPattern, shortAddress } from "../keys.js";
import { failedRequestId } from "../step/failed-request.js";

const EXEMPTIONS: Exemption<[ImageFact]>[] = [
  { name: "request-held", means: "proofwalk held its request back.", applies: ({ held }) => held },
];

function evaluate({ images, url: page }: ScreenFacts): CheckResult[] {
  return images
    .filter(({ broken }) => broken)
    .map((image) => {
      const { name, box, shape, url } = image;
      const address = quote(shortAddress(url, page));
      return failUnless(exemptionOf(EXEMPTIONS, image), {
        element: image,
        summary: `The image ${name ? quote(name, 60) : url ? address : "with no address"} does not load.`,
        measured: url ? `no picture came from ${address}` : "its src is empty",
        expected: "a picture",
        // The file's name is data: the next product has another.
        key: `${shape} ${addressPattern(url, page).replace(/[^/]*$/, "")}`,
        covers: [failedRequestId("GET", url, page)],
        harm: Math.min(0.9, 0.65 + area(box) / 200_000),
      });
    });
}

export const brokenImage: ScreenCheck = {
  kind: "broken-image",
  sort: "screen",
  severity: "medium",
  means: "An image does not load.",
  appearance: "image",
  needs: ["images"],
  exemptions: EXEMPTIONS,
  evaluate,
  assert: (test) => expectMeasure(test, "hasLoaded", "toBe(true)"),
};
