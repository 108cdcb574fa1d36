import { existsSync, statSync } from "node:fs";
import { cp, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { z } from "zod";
import { runCritic } from "../../agents/critic/run-critic.js";
import { messageOf, ProofwalkError, usageError } from "../../core/errors.js";
import type { Report } from "../../core/report.js";
import { Secrets } from "../../core/secrets.js";
import { buildReport, keepBaseline } from "../../findings/assemble.js";
import { BASELINE_FILE, cannotWrite, isDiskFull, JOURNAL_FILE, RUN_FOLDERS } from "../../journal/folder.js";
import { Journal } from "../../journal/journal.js";
import { readJournal } from "../../journal/read.js";
import { TRACES_FOLDER } from "../../journal/traces.js";
import { readReport, renderReport, zipRun } from "../../report/index.js";
import type { Context } from "../context.js";
import { loadChecks } from "../files/checks.js";
import { modelRequest } from "../model-flags.js";
import { readBaseline } from "./baseline.js";
import type { reportInput } from "./report-input.js";
import { claimOut, type RunResult, resultOf } from "./result.js";

type ReportInput = z.output<typeof reportInput>;

async function rebuild(folder: string, input: ReportInput, context: Context): Promise<Report> {
  readJournal(folder);
  const journal = new Journal(folder);
  const baseline = await readBaseline(input.baseline, context);
  if (input.critic !== undefined) {
    const { critic, announcement } = await (await context.models()).chooseCritic(await modelRequest(input, context));
    context.progress(announcement);
    if (critic) await runCritic(critic, journal, context);
  }
  if (baseline) keepBaseline(journal, baseline);
  journal.releaseRoom();
  const checks = await loadChecks(context);
  return buildReport(folder, { checks, ignores: (await context.config()).ignore }).catch((error) => {
    throw isDiskFull(error) ? cannotWrite(folder, error) : error;
  });
}

async function copyRun(source: string, out: string, context: Context): Promise<string> {
  readJournal(source);
  const folder = await claimOut(out, context);
  for (const name of [...RUN_FOLDERS, TRACES_FOLDER, JOURNAL_FILE, BASELINE_FILE].filter((part) =>
    existsSync(join(source, part)),
  )) {
    await cp(join(source, name), join(folder, name), { recursive: true }).catch((error) => {
      throw cannotWrite(folder, error);
    });
  }
  return folder;
}

/** A report that is up to date is only read when all that is asked for is another form of it. */
function isCurrent(folder: string, { format, zip, critic, baseline }: ReportInput): boolean {
  if (!(format || zip) || critic || baseline) return false;
  const written = (file: string) => statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return written("report.json") > 0 && written("report.json") >= written(JOURNAL_FILE);
}

export async function runReport(input: ReportInput, context: Context): Promise<RunResult & { file?: string }> {
  const { format, finding, zip, out } = input;
  if (finding && !format) throw usageError("A finding is named only with --format, such as --format issue.");
  if (out && format && zip)
    throw usageError("--out names the file of either --format or --zip. Ask for one at a time.");
  const source = await context.runFolder(input.run.replace(/(^|[\\/])(report\.\w+|journal\.jsonl)$/, "$1."));
  if (statSync(source, { throwIfNoEntry: false })?.isFile())
    throw usageError(`${source} is a file. Name a run folder.`);
  const folder = out && !format && !zip ? await copyRun(source, out, context) : source;
  const stored = isCurrent(folder, input) ? await readReport(folder) : await rebuild(folder, input, context);
  // A run of an older version may hold tokens that nobody declared.
  const report = new Secrets().redactDeep(stored);
  const result = await resultOf(report, folder, format && renderReport(report, format, { finding, cwd: context.cwd }));
  if (!zip && !(format && out)) return result;
  const file = resolve(context.cwd, out ?? `${folder}.zip`);
  await (zip ? zipRun(folder, file) : writeFile(file, result.text)).catch((error) => {
    throw new ProofwalkError(`Cannot write ${file}: ${messageOf(error)}. Choose another with --out.`);
  });
  if (!zip || !format) return { ...result, file, text: file };
  context.progress(file);
  return { ...result, file };
}
