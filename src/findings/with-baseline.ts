import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Report, ReportScreen } from "../core/report.js";
import { entriesOf } from "../journal/entries.js";
import { BASELINE_FILE } from "../journal/folder.js";
import type { ReadJournal } from "../journal/read.js";
import { readScreen } from "../journal/stored-screen.js";
import { describeScreen } from "../snapshot/same-place.js";
import { compareWithBaseline } from "./baseline.js";

/** A report tells the content of so many screens of each finding. */
const DESCRIBED = 5;

/** The screens with their content, where it is wanted and the run folder has it. */
async function described(folder: string, screens: ReportScreen[], wanted?: Set<string>): Promise<ReportScreen[]> {
  const all: ReportScreen[] = [];
  for (const screen of screens) {
    const needed = !("content" in screen) && (wanted?.has(screen.id) ?? true);
    const stored = needed ? await readScreen(folder, screen.id).catch(() => undefined) : undefined;
    all.push({ ...screen, ...(stored && { content: describeScreen(stored.observation).content }) });
  }
  return all;
}

/** Adds what the screens of its findings say, so that the report alone can serve as a baseline. */
export async function withContent(folder: string, report: Report): Promise<Report> {
  const wanted = new Set(report.findings.flatMap(({ screens }) => screens.slice(0, DESCRIBED)));
  return { ...report, screens: await described(folder, report.screens, wanted) };
}

/** Makes a run's report fit to be a baseline, and compares it with its own baseline if it has one. */
export async function withBaseline({ folder, entries }: ReadJournal, plain: Report): Promise<Report> {
  const report = await withContent(folder, plain);
  const baseline = entriesOf(entries, "baseline").at(-1);
  if (!baseline) return report;
  const earlier: Report = JSON.parse(await readFile(join(folder, BASELINE_FILE), "utf8"));
  const screens = await described(folder, report.screens);
  return { ...compareWithBaseline({ ...report, screens }, earlier, baseline.run), screens: report.screens };
}
