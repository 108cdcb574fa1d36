import type { Sighting, SkippedCheck } from "../core/finding.js";
import type { ScreenFacts } from "./facts.js";
import { judgeLayout } from "./layout/index.js";

/** `typed` is the text that the run itself has entered, which the app is not to blame for. */
export function judgeScreen(
  facts: ScreenFacts,
  _context: { typed?: readonly string[] } = {},
): { sightings: Sighting[]; skipped: SkippedCheck[] } {
  const layout = judgeLayout(facts.layout);
  return { sightings: layout.sightings, skipped: [...facts.skipped, ...layout.skipped] };
}
