// What a pull request shows of a run: annotations on its lines, and a comment.
import type { Finding } from "../core/finding.js";
import type { Report } from "../core/report.js";
import { oneLine, printable } from "../core/text.js";
import { runMarkdown, type SourceUrl } from "./markdown/run.js";
import { findingText } from "./plain-text.js";
import { repositoryPath } from "./repository.js";
import { inTriageOrder } from "./triage.js";

const LEVELS = { high: "error", medium: "warning", low: "notice" } as const;
/** GitHub shows this many annotations of each level for a step. */
const MOST_OF_A_LEVEL = 10;

const escapeData = (text: string): string => printable(text).replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** A line of the log that the runner acts on. No text can end it or begin another. */
export function workflowCommand(
  name: string,
  message: string,
  properties: Record<string, string | number> = {},
): string {
  const pairs = Object.entries(properties).map(([key, value]) => `${key}=${escapeProperty(`${value}`)}`);
  return `::${name}${pairs.length > 0 ? " " : ""}${pairs.join(",")}::${escapeData(message)}`;
}

function annotation(finding: Finding, cwd: string): string {
  const { code, severity, summary } = finding;
  const place = code && { file: repositoryPath(cwd, code.file), line: code.line };
  return workflowCommand(LEVELS[severity], findingText(finding), { ...place, title: oneLine(summary, 160) });
}

/** One for each new finding in the app's own code. */
export function annotations({ findings }: Report, cwd: string): string[] {
  const fresh = inTriageOrder(findings).filter(({ baseline, thirdParty }) => baseline !== "known" && !thirdParty);
  return Object.keys(LEVELS)
    .flatMap((severity) => fresh.filter((each) => each.severity === severity).slice(0, MOST_OF_A_LEVEL))
    .map((finding) => annotation(finding, cwd));
}

/** The report's table and status, with the rest folded away. */
export function commentMarkdown(report: Report, sourceUrl?: SourceUrl): string {
  const [head, ...sections] = runMarkdown(report, false, sourceUrl).split(/^(?=## (?!Requirements:|Cases:|Summary$))/m);
  return `#${head}<details><summary>Steps, causes and coverage</summary>\n\n${sections.join("")}\n</details>\n`;
}
