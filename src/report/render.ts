import { usageError } from "../core/errors.js";
import type { Finding } from "../core/finding.js";
import { allFindings, type Report } from "../core/report.js";
import { quote } from "../core/text.js";
import { junit } from "./junit.js";
import { findingMarkdown } from "./markdown/finding.js";
import { runMarkdown } from "./markdown/run.js";
import { sarif } from "./sarif.js";

/** A finding by its number in the report, its id, or a start of its id that no other has. */
export function pickFinding(report: Report, name: string): Finding {
  const all = allFindings(report);
  const exact =
    all.find(({ id }) => id === name) ?? (/^\d+$/.test(name) ? report.findings[Number(name) - 1] : undefined);
  const [match, ...rivals] = exact ? [exact] : all.filter(({ id }) => id.startsWith(name));
  if (match && rivals.length === 0) return match;
  const ids = (match ? [match, ...rivals] : all).slice(0, 10).map(({ id }) => id);
  if (ids.length === 0) throw usageError("This run has no findings.");
  throw usageError(
    `${match ? "Several findings match" : "No finding matches"} ${quote(name)}. Name one by its number or id: ${ids.join(", ")}.`,
  );
}

export function renderReport(
  report: Report,
  format: "issue" | "junit" | "sarif",
  options: { finding?: string; cwd?: string } = {},
): string {
  const finding = options.finding === undefined ? undefined : pickFinding(report, options.finding);
  if (format === "issue") return finding ? findingMarkdown(report, finding) : runMarkdown(report, false);
  const part = finding ? { ...report, findings: [finding], seenOnce: [], ignored: [], cases: undefined } : report;
  return format === "junit" ? junit(part) : sarif(part, options.cwd);
}
