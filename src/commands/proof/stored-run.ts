import { statSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "../../core/finding.js";
import type { Report } from "../../core/report.js";
import { buildReport } from "../../findings/assemble.js";
import { JOURNAL_FILE } from "../../journal/folder.js";
import { type ReadJournal, readJournal } from "../../journal/read.js";
import { readReport } from "../../report/index.js";
import type { Context } from "../context.js";
import { type ReadJourney, readJourney } from "../files/journey.js";

export interface StoredRun {
  journal: ReadJournal;
  report: Report;
  /** It was made with --offline. */
  offline: boolean;
}

/** Reads a run. The report of a session, or of a run that was killed, is first brought up to date. */
export async function readRun(run: string, context: Context): Promise<StoredRun> {
  const folder = await context.runFolder(run.replace(/(^|[\\/])(report\.\w+|journal\.jsonl)$/, "$1."));
  const journal = readJournal(folder);
  const written = (file: string): number => statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // A copied folder has new times in any order, but a run that has ended has a report that is up to date.
  const current = written("report.json") >= written(JOURNAL_FILE) || journal.entries.at(-1)?.type === "end";
  const report =
    current && written("report.json") > 0
      ? await readReport(folder)
      : await buildReport(folder, { ignores: (await context.config()).ignore });
  return { journal, report, offline: report.coverage.held.some(({ why }) => why === "offline") };
}

export async function journeyOf(
  finding: Finding,
  { journal, report }: StoredRun,
  context: Context,
): Promise<ReadJourney & { target: string }> {
  const journey = await readJourney(join(journal.folder, finding.repro), context);
  return { ...journey, target: journey.target ?? report.target };
}
