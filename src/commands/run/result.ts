import { resolve } from "node:path";
import { z } from "zod";
import { EXIT } from "../../core/errors.js";
import { type Finding, SEVERITIES, type Severity } from "../../core/finding.js";
import type { Report } from "../../core/report.js";
import type { Context } from "../context.js";

export const resultFlags = {
  baseline: z.string().min(1).optional().meta({
    value: "RUN",
    description: "An earlier run, to mark findings as new, known or gone.",
  }),
  failOn: z.enum(SEVERITIES).optional().describe("Exit 2 if there is a new finding of this severity or above."),
};

export const outFlag = z.string().min(1).optional().meta({
  value: "DIR",
  description: "The run folder (runs/run-<timestamp>). A run that is there is never overwritten.",
});

/** What `explore`, `report` and `merge` answer. The rest is in `report.json`. */
export interface RunResult extends Pick<Report, "status" | "reason"> {
  /** Absolute. */
  folder: string;
  steps: number;
  screens: number;
  findings: Pick<Finding, "id" | "kind" | "severity" | "summary" | "evidence" | "repro" | "baseline" | "code">[];
  /** Anything but `ok` and `off` means that screens were left unjudged. */
  critic: Report["critic"]["status"];
  /** How the run fell short of --min-coverage. */
  tooLittle?: string;
  /** What is printed. */
  text: string;
}

export async function resultOf(report: Report, folder: string, text?: string): Promise<RunResult> {
  const { summaryText } = await import("../../report/index.js");
  return {
    folder,
    status: report.status,
    reason: report.reason,
    steps: report.steps.length,
    screens: report.screens.length,
    findings: report.findings.map(({ id, kind, severity, summary, evidence, repro, baseline, code }) => {
      return { id, kind, severity, summary, evidence, repro, baseline, code };
    }),
    critic: report.critic.status,
    text: text ?? summaryText(report, folder),
  };
}

function findingsExit({ findings, critic, tooLittle }: RunResult, { failOn }: { failOn?: Severity }): number {
  if (tooLittle) return EXIT.findings;
  if (failOn === undefined) return EXIT.ok;
  const counts = ({ severity, baseline }: RunResult["findings"][number]): boolean =>
    baseline !== "known" && SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(failOn);
  if (findings.some(counts)) return EXIT.findings;
  // A critic that was asked for and did not judge every screen cannot let a run pass.
  return critic === "failed" || critic === "partial" ? EXIT.error : EXIT.ok;
}

/** How the run ended comes first: findings from half a run are not its result. */
export function runExit(result: RunResult, input: { failOn?: Severity }): number {
  if (result.status === "error") return EXIT.error;
  return result.status === "app_left_foreground" ? EXIT.appGone : findingsExit(result, input);
}

/** Writing a report succeeds however its run ended. With `--fail-on` it passes only if that run saw the app. */
export function reportExit(result: RunResult, input: { failOn?: Severity }): number {
  if (input.failOn === undefined) return EXIT.ok;
  return findingsExit(result, input) || (result.screens === 0 ? EXIT.error : runExit(result, input));
}

export async function claimOut(out: string | undefined, { cwd }: Context): Promise<string> {
  const { claimFolder, claimNewFolder } = await import("../../journal/folder.js");
  return out === undefined ? claimNewFolder(resolve(cwd, "runs")) : claimFolder(resolve(cwd, out));
}
