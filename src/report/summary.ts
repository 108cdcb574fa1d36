import { join } from "node:path";
import type { Report } from "../core/report.js";
import { count, oneLine, printable } from "../core/text.js";
import { baselineText, claimText, criticText, extentText, headline, writesText } from "./words.js";

const LISTED = 10;

/** What a run prints when it ends: the status, a short list of findings, and the paths. */
export function summaryText(report: Report, folder: string): string {
  const { status, reason, findings, seenOnce, critic } = report;
  const [baseline, claim, writes] = [baselineText(report), claimText(report), writesText(report)];
  const lines = [
    `${status}: ${oneLine(reason, 600)}`,
    `${headline(report)}; ${extentText(report)}`,
    ...findings.slice(0, LISTED).map(({ severity, kind, summary, baseline: known }) => {
      return `  ${severity.padEnd(6)} ${kind}${known === "known" ? " (known)" : ""}: ${oneLine(summary, 160)}`;
    }),
    findings.length > LISTED && `  and ${findings.length - LISTED} more`,
    seenOnce.length > 0 && `${count(seenOnce.length, "more finding")} did not come back on a replay.`,
    baseline && `Baseline: ${baseline}`,
    writes && `Data: ${oneLine(writes)}`,
    claim && `The model said: ${oneLine(claim, 800)}`,
    (critic.status === "failed" || critic.status === "partial") && `Vision critic: ${oneLine(criticText(report), 400)}`,
    `Report:   ${join(folder, "report.md")}`,
    `Pictures: ${join(folder, "report.html")}`,
  ];
  return printable(lines.filter(Boolean).join("\n"));
}
