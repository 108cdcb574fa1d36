// Compares the claims that `review` or a model critic kept with the key.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const NEAR = 6;
/** An element that is so many times the size of a defect, and of a line of text, does not show where it is. */
const MAX_SIZE = 12;
const LINE_AREA = 300 * 40;

/** Whether one of a finding's elements lies on the planted defect. */
export function isAt({ elements }, { box: at }) {
  const meets = (from, length, to, extent) => from < to + extent + NEAR && to < from + length + NEAR;
  return elements.some(
    ({ box: { x, y, width, height } }) =>
      meets(x, width, at.x, at.width) &&
      meets(y, height, at.y, at.height) &&
      width * height <= MAX_SIZE * Math.max(at.width * at.height, LINE_AREA),
  );
}

/** Each screen of the key with the claims on its defect, and its other claims. Both are undefined if it was not judged. */
export function scoreRun(run, key) {
  const lines = readFileSync(join(run, "journal.jsonl"), "utf8").split("\n").filter(Boolean);
  const critiques = lines.map((line) => JSON.parse(line)).filter(({ type }) => type === "critique");
  return key.map((entry) => {
    const claims = critiques.findLast(({ screen, sightings }) => screen === entry.screen && sightings)?.sightings;
    const hits = claims?.filter((claim) => entry.defect && isAt(claim, entry.defect));
    return { ...entry, hits, others: claims?.filter((claim) => !hits.includes(claim)) };
  });
}
