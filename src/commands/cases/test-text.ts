import { join } from "node:path";
import type { CaseResult } from "../../core/cases.js";
import type { Report } from "../../core/report.js";
import { count, oneLine } from "../../core/text.js";

const LONGEST_NAME = 120;

function caseLines(testCase: CaseResult, at: number, all: CaseResult[]): string[] {
  const { name, result, held, step, expected, seen, hint, remark, finding } = testCase;
  const aside = [finding, result === "pass" && held === 0 && "no assertion", remark].filter(Boolean).join("; ");
  const head = `${result}: ${oneLine(name, LONGEST_NAME)}${aside && ` (${aside})`}`;
  if (!expected) return [seen ? `${head}: ${seen}` : head];
  const first = all.slice(0, at).find((other) => other.expected === expected && other.seen === seen);
  if (first?.result === "blocked" && result === "blocked") return [`${head}: as above, at ${expected}`];
  return [head, `  ${step ? `step ${step}, ` : ""}${expected}: ${seen}`, ...(hint ? [`  ${hint}`] : [])];
}

function requirementsLine({ requirements = [] }: Report): string | undefined {
  const parts = (["passed", "failed", "not_tested"] as const).flatMap((result) => {
    const those = requirements.filter((each) => each.result === result);
    const ids = result === "passed" ? [] : those.flatMap(({ id }) => id ?? []);
    return those.length > 0
      ? `${those.length} ${result.replace("_", " ")}${ids.length > 0 ? ` (${oneLine(ids.join(" "))})` : ""}`
      : [];
  });
  return parts.length > 0 ? `Requirements: ${parts.join(", ")}.` : undefined;
}

/** One line a case. Only one that did not pass adds what was expected and what was seen. */
export function testText(report: Report, folder: string, justRun?: readonly string[]): string {
  const { cases = [], status, reason } = report;
  const amount = (result: CaseResult["result"]): number => cases.filter((each) => each.result === result).length;
  return [
    status === "error" && `error: ${oneLine(reason, 600)}`,
    `${count(cases.length, "case")}: ${amount("pass")} passed, ${amount("fail")} failed, ${amount("blocked")} blocked.${justRun?.length ? " Run now:" : ""}`,
    ...cases.filter(({ name }) => justRun?.includes(name) ?? true).flatMap(caseLines),
    requirementsLine(report),
    `Report: ${join(folder, "report.md")}`,
  ]
    .filter(Boolean)
    .join("\n");
}
