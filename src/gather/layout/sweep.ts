// Tries every width: geometry at many, pixels at the worst of each range, and bisection for where a range ends.

import type { Case } from "../../checks/layout/faults.js";
import type { Driver } from "../../core/driver.js";
import type { Size } from "../../core/geometry.js";
import type { Court } from "./pixel-test.js";
import { resizePatiently } from "./resize.js";
import { defectOf, gravity, type Survey } from "./scan.js";
import { firstWidths, NARROWEST, nextWidth, type Range, runsOf, WIDEST } from "./widths.js";

const MAX_WIDTHS = 220;
/** Widths times parts: a very large page gets fewer widths. */
const MAX_WORK = 1_500_000;
const MAX_HEARINGS = 60;

interface Run {
  defect: string;
  widths: number[];
}

class Sweep {
  readonly surveys = new Map<number, Survey>();
  /** The widths at which the pixels bore a defect out. */
  readonly proven = new Map<string, number[]>();
  readonly cases = new Map<string, Case>();
  short = false;
  private looks = 0;
  private hearings = 0;

  constructor(
    private readonly driver: Driver,
    private readonly court: Court,
    private readonly height: number,
    readonly budget: number,
  ) {}

  get widths(): number[] {
    return [...this.surveys.keys()].sort((a, b) => a - b);
  }

  shows(defect: string, width: number): boolean {
    return this.surveys.get(width)?.suspects.has(defect) ?? false;
  }

  accept(defect: string, found: Case): void {
    this.proven.set(defect, [...(this.proven.get(defect) ?? []), found.viewport.width]);
    const known = this.cases.get(defect);
    if (!known || gravity(found) > gravity(known) * 1.1) this.cases.set(defect, found);
  }

  async look(width: number, patient = false): Promise<Survey> {
    const size = { width, height: this.height };
    await (patient ? resizePatiently(this.driver, size) : this.driver.query("resize", { size }));
    const survey = await this.court.survey();
    this.surveys.set(width, survey);
    this.looks++;
    return survey;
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
  ranked({ defect, widths }: Run): number[] {
    const weight = (width: number) => {
      const [worst] = this.surveys.get(width)?.suspects.get(defect) ?? [];
      return worst ? Math.round(gravity(worst)) : 0;
    };
    const offCentre = (width: number) => Math.abs(widths.indexOf(width) - (widths.length - 1) / 2);
    return widths.toSorted((a, b) => weight(b) - weight(a) || offCentre(a) - offCentre(b));
  }

  /** Hears each run at the width that `pick` gives, and returns those that were not borne out. */
  async hear(runs: Run[], pick: (run: Run) => number | undefined): Promise<Run[]> {
    const picked = runs.map((run) => ({ run, width: pick(run) }));
    const cleared: Run[] = [];
    for (const width of new Set(picked.flatMap((one) => one.width ?? []).sort((a, b) => b - a))) {
      const here = picked.filter((one) => one.width === width).map(({ run }) => run);
      const due = here.filter(({ defect }) => !this.proven.get(defect)?.includes(width));
      this.short ||= due.length > 0 && this.hearings >= MAX_HEARINGS;
      if (due.length === 0 || this.short) continue;
      const { suspects } = await this.look(width, true);
      this.hearings += due.length;
      for (const run of due) {
        const [found] = await this.court.hear([suspects.get(run.defect) ?? []], { width, height: this.height });
        if (found) this.accept(run.defect, found);
        else cleared.push(run);
      }
    }
    return cleared;
  }
}

/** A row that is whole at one width and has lost several items at the next has lost just one somewhere between. */
function skipsStray(low: Survey | undefined, high: Survey | undefined): boolean {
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
  court: Court,
  first: { viewport: Size; survey: Survey; cases: Case[] },
): Promise<{ cases: Case[]; shortfall?: string }> {
  const { viewport } = first;
  const budget = Math.max(12, Math.min(MAX_WIDTHS, Math.floor(MAX_WORK / first.survey.parts)));
  const state = new Sweep(driver, court, viewport.height, budget);
  const inRange = viewport.width >= NARROWEST && viewport.width <= WIDEST;
  if (inRange) state.surveys.set(viewport.width, first.survey);
  for (const found of first.cases) state.accept(defectOf(found), found);
  const wanted = firstWidths((await driver.query("breakpoints", {})) ?? []);
  const widths = thinned(wanted, Math.ceil(budget * 0.6));

  try {
    for (const width of widths) if (!state.surveys.has(width)) await state.look(width);
    await state.bisect((low, high) => skipsStray(state.surveys.get(low), state.surveys.get(high)), budget * 0.7);
    const defects = new Set([...state.surveys.values()].flatMap(({ suspects }) => [...suspects.keys()]));
    const runs = [...defects].flatMap((defect) => state.runs(defect).map((run) => ({ defect, widths: run })));
    const cleared = await state.hear(runs, (run) => state.ranked(run)[0]);
    // The widest boxes need not cross the most ink, so a long run gets a second hearing.
    await state.hear(cleared, (run) => (run.widths.length > 2 ? state.ranked(run)[run.widths.length >> 1] : undefined));
    await state.bisect((low, high) =>
      [...state.proven.keys()].some((defect) =>
        state.provenRuns(defect).some((run) => run.includes(low) !== run.includes(high)),
      ),
    );
  } finally {
    await resizePatiently(driver, viewport, { back: true });
  }

  const cases = [...state.cases].map(([defect, found]): Case => {
    const ranges = state.provenRuns(defect).map((run): Range => [Math.min(...run), Math.max(...run)]);
    const own = !inRange && state.proven.get(defect)?.includes(viewport.width);
    const all: Range[] = own ? [...ranges, [viewport.width, viewport.width]] : ranges;
    return { ...found, widths: all.sort((a, b) => a[0] - b[0]) };
  });
  const thin =
    widths.length < wanted.length && `the sweep tried ${widths.length} of ${wanted.length} widths on so large a page`;
  return {
    cases,
    shortfall: state.short ? `the sweep confirmed only its first ${MAX_HEARINGS} suspects` : thin || undefined,
  };
}
