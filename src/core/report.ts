import type { Action } from "./action.js";
import type { CaseResult, RequirementResult } from "./cases.js";
import type { Conditions } from "./conditions.js";
import type { Content } from "./content.js";
import type { Finding, Kind, Severity, SkippedCheck, Suppression } from "./finding.js";
import type { Point, Size } from "./geometry.js";
import type { Outcome, Verdict } from "./outcome.js";
import type { AppReach, Untried, Usage } from "./planner.js";
import type { SentWrite } from "./requests.js";

export type RunStatus = "completed" | "step_limit" | "app_left_foreground" | "error";

export interface ReportStep {
  /** From 1. */
  index: number;
  action: Action;
  /** The action in words. */
  text: string;
  verdict: Verdict;
  summary: string;
  element?: Outcome["element"];
  rawPoint?: Point;
  /** The planner's reason for it. */
  intent?: string;
  /** The screens before and after. */
  from?: string;
  to?: string;
}

export interface ReportScreen {
  id: string;
  image: string;
  title: string;
  url?: string;
  viewport: Size;
  conditions?: Conditions;
  /** On the screens of findings. By it a later run tells whether it came to the same screen. */
  content?: Content;
}

export interface CriticSummary {
  status: "ok" | "partial" | "failed" | "off";
  model?: string;
  reason?: string;
  /** The screens that it did not judge. */
  unjudged?: string[];
}

/** A finding of the baseline that this run does not have. */
export interface AbsentFinding {
  id: string;
  kind: Kind;
  severity: Severity;
  summary: string;
}

/** report.json. Paths are relative to the run folder. */
export interface Report {
  schema_version: 1;
  status: RunStatus;
  reason: string;
  mission: string;
  target: string;
  /** `scout`, `provider:model`, or `hand` for a session. */
  planner: string;
  /** What the model said when it stopped. The verdicts may say otherwise. */
  claim?: string;
  startedAt: string;
  durationMs: number;
  environment: Record<string, string>;
  usage?: Usage;
  critic: CriticSummary;
  steps: ReportStep[];
  screens: ReportScreen[];
  /** Set in a run of `test`, in the file's order. */
  cases?: CaseResult[];
  requirements?: RequirementResult[];
  /** What is new comes first: broken behaviour, then layout, then the rest, each worst first. */
  findings: Finding[];
  /** Findings that did not come back on a replay. They do not count for `--fail-on`. */
  seenOnce: Finding[];
  /** Findings that the config ignores, with its reason. */
  ignored: (Finding & { reason: string })[];
  baseline?: { run: string; gone: AbsentFinding[]; notReached: AbsentFinding[] };
  coverage: AppReach & {
    untried: Untried[];
    /** Requests that proofwalk held back. */
    held: { method: string; url: string; why: string }[];
    /** The writes that the walks and the replays sent. Absent in a report of an older release. */
    writes?: (SentWrite & { times: number })[];
    /** The words by which the values that the run entered are known. */
    marks?: string[];
    skippedChecks: SkippedCheck[];
    /** What an exemption kept from being a finding. Absent in a report of an older release. */
    suppressed?: Suppression[];
    /** With `--changed`: the files that differ from `ref`, by whether a screen showed them. */
    changed?: { ref: string; seen: string[]; unseen: string[] };
    /** Anything else that was cut short or could not be read. */
    notes: string[];
  };
}

export interface Baseline {
  /** As the user named it. */
  run: string;
  report: Report;
}

/** Its findings, with those that were seen once or are ignored. */
export const allFindings = ({ findings, seenOnce, ignored }: Report): Finding[] => [
  ...findings,
  ...seenOnce,
  ...ignored,
];
