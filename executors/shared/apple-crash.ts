// The `.ips` reports that macOS writes when an app crashes, on the Mac itself or on a simulator.
import { readdir, readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { z } from "zod";
import { oneLine } from "../../src/core/text.js";
import { poll } from "./poll.js";
import { toolJson } from "./tool-json.js";

/** The system writes a report some seconds after the crash. */
export const REPORT_MS = 10_000;
export const FATAL = /Fatal error|Terminating app due to uncaught exception|(Precondition|Assertion) failed/;

const text = z.string().optional().catch(undefined);
const headerSchema = z.object({ bug_type: text, bundleID: text });
const frameSchema = z.object({ symbol: text, sourceFile: text, sourceLine: z.number().optional() });
const bodySchema = z.object({
  procName: text,
  procPath: text,
  pid: z.number().optional(),
  bundleInfo: z.object({ CFBundleIdentifier: text }).optional(),
  exception: z.object({ type: text, signal: text }).optional(),
  termination: z.object({ indicator: text }).optional(),
  asi: z.record(z.string(), z.array(z.string())).optional().catch(undefined),
  faultingThread: z.number().default(0),
  threads: z.array(z.object({ frames: z.array(frameSchema).default([]) })).default([]),
});

export interface CrashReport {
  bundle?: string;
  process?: string;
  path?: string;
  pid?: number;
  reason: string;
}

/** A report is two JSON documents: one line of header, then the body. */
export function parseCrashReport(ips: string): CrashReport | undefined {
  const cut = ips.indexOf("\n");
  const header = toolJson(headerSchema, ips.slice(0, cut));
  const body = toolJson(bodySchema, ips.slice(cut + 1));
  if (header?.bug_type !== "309" || !body) return undefined;
  const { exception, termination, asi = {}, threads, faultingThread } = body;
  const frames = threads[faultingThread]?.frames ?? [];
  const frame = frames.find((each) => each.sourceLine && each.sourceFile) ?? frames.find((each) => each.symbol);
  const file = frame?.sourceFile && frame.sourceLine ? ` (${basename(frame.sourceFile)}:${frame.sourceLine})` : "";
  const kind = [exception?.type, exception?.signal && `(${exception.signal})`].filter(Boolean).join(" ");
  const parts = [
    kind,
    termination?.indicator,
    Object.values(asi)
      .flat()
      .find((line) => FATAL.test(line)),
    frame?.symbol && `in ${frame.symbol}${file}`,
  ];
  const bundle = header.bundleID ?? body.bundleInfo?.CFBundleIdentifier;
  return {
    bundle,
    process: body.procName,
    path: body.procPath,
    pid: body.pid,
    reason: oneLine(parts.filter(Boolean).join(", "), 350),
  };
}

/** A report written after `since` that `wanted` accepts. */
async function findCrashReport(
  since: number,
  wanted: (report: CrashReport) => boolean,
): Promise<CrashReport | undefined> {
  const folder = join(homedir(), "Library", "Logs", "DiagnosticReports");
  for (const name of await readdir(folder).catch(() => [])) {
    const file = join(folder, name);
    const modified = name.endsWith(".ips") && (await stat(file).catch(() => undefined))?.mtimeMs;
    const fresh = modified && modified >= since;
    const report = fresh ? parseCrashReport(await readFile(file, "utf8").catch(() => "")) : undefined;
    if (report && wanted(report)) return report;
  }
  return undefined;
}

/** Waits for the system to write such a report. */
export const awaitCrashReport = (since: number, wanted: (report: CrashReport) => boolean) =>
  poll(() => findCrashReport(since, wanted), { timeoutMs: REPORT_MS });
