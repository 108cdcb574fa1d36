import { join } from "node:path";
import type { Finding } from "../core/finding.js";
import type { Report } from "../core/report.js";
import { count, oneLine, printable } from "../core/text.js";
import {
  baselineText,
  changedText,
  claimText,
  codeText,
  criticText,
  extentText,
  headline,
  writesText,
} from "./plain-text.js";
import { inTriageOrder } from "./triage.js";

const LISTED = 10;

function findingLine(finding: Finding): string {
  const { severity, kind, summary, baseline } = finding;
  const source = finding.code ? ` (${oneLine(codeText(finding) ?? "")})` : "";
  return `  ${severity.padEnd(6)} ${kind}${baseline === "known" ? " (known)" : ""}: ${oneLine(summary, 160)}${source}`;
}

/** What a run prints when it ends: the status, a short list of findings, and the paths. */
export function summaryText(report: Report, folder: string): string {
  const { status, reason, findings, seenOnce, critic } = report;
  const [baseline, claim, writes] = [baselineText(report), claimText(report), writesText(report)];
  const changed = changedText(report);
  const lines = [
    `${status}: ${oneLine(reason, 600)}`,
    `${headline(report)}; ${extentText(report)}`,
    ...inTriageOrder(findings).slice(0, LISTED).map(findingLine),
    findings.length > LISTED && `  and ${findings.length - LISTED} more`,
    seenOnce.length > 0 && `${count(seenOnce.length, "more finding")} did not come back on a replay.`,
    baseline && `Baseline: ${baseline}`,
    changed && `Changed: ${oneLine(changed, 1500)}`,
    writes && `Data: ${oneLine(writes)}`,
    claim && `The model said: ${oneLine(claim, 800)}`,
    (critic.status === "failed" || critic.status === "partial") && `Vision critic: ${oneLine(criticText(report), 400)}`,
    `Report:   ${join(folder, "report.md")}`,
    `Pictures: ${join(folder, "report.html")}`,
  ];
  return printable(lines.filter(Boolean).join("\n"));
}
