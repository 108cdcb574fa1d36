// Tries every width: geometry at many, pixels at the worst of each range, and bisection for where a range ends.

import { extentOf } from "../../checks/layout/check.js";
import type { MeasuredFault } from "../../checks/layout/faults.js";
import type { Driver } from "../../core/driver.js";
import type { Size } from "../../core/geometry.js";
import type { PixelTest } from "./pixel-test.js";
import { resizePatiently } from "./resize.js";
import { defectOf, type LayoutScan } from "./scan.js";
import { firstWidths, NARROWEST, nextWidth, runsOf, WIDEST, type WidthRange } from "./widths.js";

const MAX_WIDTHS = 220;
/** Widths times parts: a very large page gets fewer widths. */
const MAX_WORK = 1_500_000;
const MAX_TESTS = 60;

interface WidthRun {
  defect: string;
  widths: number[];
}

class Sweep {
  readonly scans = new Map<number, LayoutScan>();
  /** The widths at which the pixels showed a defect. */
  readonly proven = new Map<string, number[]>();
  readonly faults = new Map<string, MeasuredFault>();
  short = false;
  private looks = 0;
  private tests = 0;

  constructor(
    private readonly driver: Driver,
    private readonly pixelTest: PixelTest,
    private readonly height: number,
    readonly budget: number,
  ) {}

  get widths(): number[] {
    return [...this.scans.keys()].sort((a, b) => a - b);
  }

  shows(defect: string, width: number): boolean {
    return this.scans.get(width)?.candidates.has(defect) ?? false;
  }

  accept(defect: string, found: MeasuredFault): void {
    this.proven.set(defect, [...(this.proven.get(defect) ?? []), found.viewport.width]);
    const known = this.faults.get(defect);
    if (!known || extentOf(found) > extentOf(known) * 1.1) this.faults.set(defect, found);
  }

  async look(width: number, patient = false): Promise<LayoutScan> {
    const size = { width, height: this.height };
    await (patient ? resizePatiently(this.driver, size) : this.driver.query("resize", { size }));
    const scan = await this.pixelTest.scan();
    this.scans.set(width, scan);
    this.looks++;
    return scan;
  }

  async bisect(worth: (low: number, high: number) => boolean, budget = this.budget): Promise<void> {
    for (let width = nextWidth(this.widths, worth); width; width = nextWidth(this.widths, worth)) {
      if (this.looks >= budget) return;
      await this.look(width);
    }
  }

  runs(defect: string): number[][] {
    return runsOf(this.widths, (width) => this.shows(defect, width));
  }

  /** Those of a defect's runs that hold a width at which it was proven. */
  provenRuns(defect: string): number[][] {
    return this.runs(defect).filter((run) => run.some((width) => this.proven.get(defect)?.includes(width)));
  }

  /** Worst first; among equals, the nearest to the middle. */
  ranked({ defect, widths }: WidthRun): number[] {
    const weight = (width: number) => {
      const [worst] = this.scans.get(width)?.candidates.get(defect) ?? [];
      return worst ? Math.round(extentOf(worst)) : 0;
    };
    const offCentre = (width: number) => Math.abs(widths.indexOf(width) - (widths.length - 1) / 2);
    return widths.toSorted((a, b) => weight(b) - weight(a) || offCentre(a) - offCentre(b));
  }

  /** Tests each run at the width that `pick` gives, and returns those that the pixels did not show. */
  async confirm(runs: WidthRun[], pick: (run: WidthRun) => number | undefined): Promise<WidthRun[]> {
    const picked = runs.map((run) => ({ run, width: pick(run) }));
    const cleared: WidthRun[] = [];
    for (const width of new Set(picked.flatMap((one) => one.width ?? []).sort((a, b) => b - a))) {
      const here = picked.filter((one) => one.width === width).map(({ run }) => run);
      const due = here.filter(({ defect }) => !this.proven.get(defect)?.includes(width));
      this.short ||= due.length > 0 && this.tests >= MAX_TESTS;
      if (due.length === 0 || this.short) continue;
      const { candidates } = await this.look(width, true);
      this.tests += due.length;
      for (const run of due) {
        const [found] = await this.pixelTest.confirm([candidates.get(run.defect) ?? []], {
          width,
          height: this.height,
        });
        if (found) this.accept(run.defect, found);
        else cleared.push(run);
      }
    }
    return cleared;
  }
}

/** A row that is whole at one width and has lost several items at the next has lost just one somewhere between. */
function skipsStray(low: LayoutScan | undefined, high: LayoutScan | undefined): boolean {
  return [...(low?.wrapped ?? [])].some(([row, wrapped]) => wrapped > 1 && high?.wrapped.get(row) === 0);
}

/** Evenly thinned out to at most `most`. */
function thinned(widths: number[], most: number): number[] {
  const every = Math.ceil(widths.length / most);
  return widths.filter((_, index) => (widths.length - 1 - index) % every === 0);
}

/** Each defect once, at its worst and with its ranges. `first` is what was found at the viewport's own size. */
export async function sweep(
  driver: Driver,
  pixelTest: PixelTest,
  first: { viewport: Size; scan: LayoutScan; faults: MeasuredFault[] },
): Promise<{ faults: MeasuredFault[]; shortfall?: string }> {
  const { viewport } = first;
  const budget = Math.max(12, Math.min(MAX_WIDTHS, Math.floor(MAX_WORK / first.scan.parts)));
  const state = new Sweep(driver, pixelTest, viewport.height, budget);
  const inRange = viewport.width >= NARROWEST && viewport.width <= WIDEST;
  if (inRange) state.scans.set(viewport.width, first.scan);
  for (const found of first.faults) state.accept(defectOf(found), found);
  const wanted = firstWidths((await driver.query("breakpoints", {})) ?? []);
  const widths = thinned(wanted, Math.ceil(budget * 0.6));

  try {
    for (const width of widths) if (!state.scans.has(width)) await state.look(width);
    await state.bisect((low, high) => skipsStray(state.scans.get(low), state.scans.get(high)), budget * 0.7);
    const defects = new Set([...state.scans.values()].flatMap(({ candidates }) => [...candidates.keys()]));
    const runs = [...defects].flatMap((defect) => state.runs(defect).map((run) => ({ defect, widths: run })));
    const cleared = await state.confirm(runs, (run) => state.ranked(run)[0]);
    // The widest boxes need not cross the most ink, so a long run gets a second test.
    await state.confirm(cleared, (run) =>
      run.widths.length > 2 ? state.ranked(run)[run.widths.length >> 1] : undefined,
    );
    await state.bisect((low, high) =>
      [...state.proven.keys()].some((defect) =>
        state.provenRuns(defect).some((run) => run.includes(low) !== run.includes(high)),
      ),
    );
  } finally {
    await resizePatiently(driver, viewport, { back: true });
  }

  const faults = [...state.faults].map(([defect, found]): MeasuredFault => {
    const ranges = state.provenRuns(defect).map((run): WidthRange => [Math.min(...run), Math.max(...run)]);
    const own = !inRange && state.proven.get(defect)?.includes(viewport.width);
    const all: WidthRange[] = own ? [...ranges, [viewport.width, viewport.width]] : ranges;
    return { ...found, widths: all.sort((a, b) => a[0] - b[0]) };
  });
  const thin =
    widths.length < wanted.length && `the sweep tried ${widths.length} of ${wanted.length} widths on so large a page`;
  return {
    faults,
    shortfall: state.short ? `the sweep confirmed only its first ${MAX_TESTS} suspects` : thin || undefined,
  };
}
