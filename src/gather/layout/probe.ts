import { findingId } from "../../checks/keys.js";
import { CHECKS } from "../../checks/layout/checks.js";
import type { LayoutProbe } from "../../checks/layout/faults.js";
import type { Driver } from "../../core/driver.js";
import type { Picture, SkippedCheck } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";
import { probeTree } from "./native.js";
import { Court } from "./pixel-test.js";
import { revisit, type Sought } from "./revisit.js";
import { survey as surveyScenes } from "./scan.js";
import { sweep } from "./sweep.js";

export type { LayoutProbe } from "../../checks/layout/faults.js";

export interface LayoutProbeOptions {
  /** The run folder. Pictures go under its `screenshots/`. */
  folder: string;
  /** What the names of those pictures start with. */
  name: string;
  observation: Observation;
  /** A picture of the page as it stands. */
  picture?: Picture;
  sweep?: boolean;
  /** The findings of an earlier sweep. If all are still where they were worst, no other width is tried. */
  sought?: readonly Sought[];
  signal?: AbortSignal;
}

const MAX_DEFECTS = 30;

const forAll = (why: string): SkippedCheck[] => CHECKS.map(({ kind }) => ({ kind, why }));

/** Measures the live app for the checks of geometry, and leaves the screen as it was. */
export async function probeLayout(driver: Driver, options: LayoutProbeOptions): Promise<LayoutProbe> {
  const { queries } = driver.executor;
  const { viewport, presence, dialog } = options.observation;
  if (presence !== "running" || dialog) return { cases: [], skipped: forAll("the app was not there to be measured") };
  const unswept = options.sweep && !queries.resize ? forAll("this target cannot be swept: its width is fixed") : [];
  if (!queries.scenes) {
    const { cases, skipped } = await probeTree(driver, options.observation);
    return { cases, skipped: [...skipped, ...unswept] };
  }

  const court = new Court(driver, options);
  const survey = await court.survey();
  const skipped = survey.cut ? forAll("the page is too large or too deep to be measured to its end") : [];
  const defects = [...survey.suspects.values()];
  for (const [first] of defects.slice(MAX_DEFECTS))
    if (first)
      skipped.push({ kind: first.kind, why: `only the ${MAX_DEFECTS} gravest suspects of a screen are tried` });
  let cases = await court.hear(defects.slice(0, MAX_DEFECTS), viewport, options.picture);
  skipped.push(...unswept);
  if (options.sweep && queries.resize) {
    const sought = options.sought?.filter(({ id }) => !cases.some((found) => findingId(found) === id));
    const again = sought && (await revisit(driver, court, { sought, viewport }));
    const swept = again ? { cases: [...cases, ...again] } : await sweep(driver, court, { viewport, survey, cases });
    cases = swept.cases;
    if (swept.shortfall) skipped.push(...forAll(swept.shortfall));
  }
  for (const kind of court.unseen) skipped.push({ kind, why: "a suspect lay where no picture could be taken" });
  return {
    cases,
    skipped: [...new Map(skipped.map((one) => [one.kind + one.why, one])).values()],
    suspected: [...survey.suspects.keys()],
  };
}

/** The defects that the geometry proposes now. It takes no picture, so it costs far less than a probe. */
export async function suspectedDefects(driver: Driver): Promise<string[]> {
  return [...surveyScenes((await driver.query("scenes", {})) ?? []).suspects.keys()];
}
