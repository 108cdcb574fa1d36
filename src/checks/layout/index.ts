import type { Driver } from "../../core/driver.js";
import type { Sighting, SkippedCheck } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";

export interface LayoutProbeOptions {
  /** The run folder. Pictures go under its `screenshots/`. */
  folder: string;
  /** What the names of those pictures start with. */
  name: string;
  observation: Observation;
  sweep?: boolean;
  signal?: AbortSignal;
}

/** What the checks of geometry need of one screen, as plain JSON. */
export interface LayoutProbe {
  skipped: SkippedCheck[];
}

const KINDS = ["overlap", "clipped-text", "overflow", "protrusion", "stray-wrap", "obscured-control"] as const;

export async function probeLayout(_driver: Driver, _options: LayoutProbeOptions): Promise<LayoutProbe> {
  return { skipped: KINDS.map((kind) => ({ kind, why: "this version does not measure layout" })) };
}

export function judgeLayout(probe: LayoutProbe): { sightings: Sighting[]; skipped: SkippedCheck[] } {
  return { sightings: [], skipped: probe.skipped };
}
