import { findingId } from "../../checks/keys.js";
import type { LayoutFacts } from "../../checks/layout/faults.js";
import type { Driver } from "../../core/driver.js";
import type { Picture, SkippedCheck } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";
import { probeTree } from "./native.js";
import { PixelTest } from "./pixel-test.js";
import { revisit, type Sought } from "./revisit.js";
import { defectOf, LAYOUT_CHECKS, scan as scanDocuments } from "./scan.js";
import { sweep } from "./sweep.js";
import type { TestedSuspects } from "./tested.js";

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
  tested?: TestedSuspects;
  omit?: { layout: boolean };
}

const MAX_DEFECTS = 30;

const forAll = (why: string): SkippedCheck[] => LAYOUT_CHECKS.map(({ kind }) => ({ kind, why }));

/** Measures the live app for the checks of geometry, and leaves the screen as it was. */
export async function probeLayout(driver: Driver, options: LayoutProbeOptions): Promise<LayoutFacts> {
  const { queries } = driver.executor;
  const { viewport, presence, dialog } = options.observation;
  if (presence !== "running" || dialog) return { faults: [], skipped: forAll("the app was not there to be measured") };
  if (options.omit?.layout) return { faults: [], skipped: forAll("no finding of layout was looked for") };
  const unswept = options.sweep && !queries.resize ? forAll("this target cannot be swept: its width is fixed") : [];
  if (!queries.layouts) {
    const { faults, skipped } = await probeTree(driver, options.observation);
    return { faults, skipped: [...skipped, ...unswept] };
  }

  const pixelTest = new PixelTest(driver, options);
  const scan = await pixelTest.scan();
  const skipped = scan.cut ? forAll("the page is too large or too deep to be measured to its end") : [];
  const defects = [...scan.candidates.values()];
  for (const [first] of defects.slice(MAX_DEFECTS))
    if (first)
      skipped.push({ kind: first.kind, why: `only the ${MAX_DEFECTS} gravest suspects of a screen are tried` });
  let faults = await pixelTest.confirm(defects.slice(0, MAX_DEFECTS), viewport, options.picture);
  const cleared = [...pixelTest.cleared];
  skipped.push(...unswept);
  if (options.sweep && queries.resize) {
    const sought = options.sought?.filter(({ id }) => !faults.some((found) => findingId(found) === id));
    const again = sought && (await revisit(driver, pixelTest, { sought, viewport }));
    const swept = again
      ? { faults: [...faults, ...again] }
      : await sweep(driver, pixelTest, { viewport, scan, faults });
    faults = swept.faults;
    if (swept.shortfall) skipped.push(...forAll(swept.shortfall));
  }
  for (const kind of pixelTest.unseen) skipped.push({ kind, why: "a suspect lay where no picture could be taken" });
  return {
    faults: [...faults, ...cleared.filter((one) => !faults.some((found) => defectOf(found) === defectOf(one)))],
    exempt: scan.exempt,
    skipped: [...new Map(skipped.map((one) => [one.kind + one.why, one])).values()],
    suspected: [...scan.candidates.keys()],
  };
}

/** The defects that the geometry proposes now. It takes no picture, so it costs far less than a probe. */
export async function suspectedDefects(driver: Driver): Promise<string[]> {
  return [...scanDocuments((await driver.query("layouts", {})) ?? []).candidates.keys()];
}
