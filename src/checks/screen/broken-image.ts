import { area } from "../../core/geometry.js";
import type { Survey } from "../../core/paint-facts.js";
import { quote } from "../../core/text.js";
import type { Suspect } from "../../gather/content/place.js";
import { expectMeasure } from "../assertion.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import type { ImageFacts, ScreenFacts } from "../facts.js";
import { addressPattern, shortAddress } from "../keys.js";
import { failedRequestId } from "../step/failed-request.js";

export function findBroken({ images }: Survey, wasHeld: (url: string) => boolean): Suspect<ImageFacts>[] {
  return images
    .filter(({ broken, url }) => broken && !wasHeld(url))
    .map((image) => ({ subject: image, facts: { url: image.url } }));
}

function evaluate(facts: ScreenFacts): CheckResult[] {
  return facts.broken.map((image) => {
    const { element, shape, url } = image;
    const address = quote(shortAddress(url, facts.url));
    return failAt(facts, image, Math.min(0.9, 0.65 + area(element.box) / 200_000), {
      severity: "medium",
      summary: `The image ${element.name ? quote(element.name, 60) : url ? address : "with no address"} does not load.`,
      measured: url ? `no picture came from ${address}` : "its src is empty",
      expected: "a picture",
      // The file's name is data: the next product has another.
      key: `${shape} ${addressPattern(url, facts.url).replace(/[^/]*$/, "")}`,
      covers: [failedRequestId("GET", url, facts.url)],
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
  evaluate,
  assert: (test) => expectMeasure(test, "hasLoaded", "toBe(true)"),
};
