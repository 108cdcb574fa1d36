import type { Action } from "../core/action.js";
import type { CaseResult, Requirement } from "../core/cases.js";
import type { Conditions } from "../core/conditions.js";
import type { Kind, Severity, Sighting, SkippedCheck, Suppression } from "../core/finding.js";
import type { Outcome } from "../core/outcome.js";
import type { AppReach, Critique, Untried, Usage } from "../core/planner.js";
import type { Report, ReportScreen, RunStatus } from "../core/report.js";
import type { SentWrite } from "../core/requests.js";
import type { Origin } from "../core/source-facts.js";

export interface Ending {
  status: RunStatus;
  reason: string;
  claim?: string;
}

/** Where a walk stands. */
export interface ScreenVisit {
  screen: string;
  /** It leads there from the start page. */
  address?: string;
  /** Where the address holds a record's id: the opening of a page and the press on a link, which need no such id. */
  byLink?: [open: Action, press: Action];
  dark?: boolean;
}

/** The lines of journal.jsonl, by `type`. A walk is one unbroken sequence of steps on one open app. */
export interface Entries {
  /** Always the first line. */
  run: { schema_version: 1 | 2; version: string; mission: string; target: string; planner: string };
  /** `setup` leads from the freshly opened `target` to where the walk begins. */
  walk: { walk: number; target: string; conditions?: Conditions; environment: Record<string, string>; setup: Action[] };
  /** What a model answered, before any of it is performed. */
  plan: { walk: number; raw?: unknown; usage?: Usage };
  /** Written as soon as the step has its verdict. `via` leads to the same address without its secret, by its link. */
  step: { walk: number; outcome: Outcome; intent?: string; travel?: boolean; via?: Action[] };
  /** A distinct screen. Its tree and facts are in `screens/<id>.json`. */
  screen: ReportScreen;
  /** Where the walk stands after its last step. */
  arrival: { walk: number } & ScreenVisit;
  /** A defect that the walk's last step gave away (`byStep`), or that was seen or noted where it stands. */
  sighting: { walk: number; sighting: Sighting; byStep?: boolean };
  /** A scenario that was performed. `path` leads to its first `screen`, and its trace is in `traces/<id>.json.gz`. */
  scenario: { id: string; walk: number; kind: Kind; name: string; screen: string; path: Action[]; steps: Action[] };
  /** `steps` brought the finding back on `screen`, or were the last to be tried. */
  replay: { finding: string; screen: string; confirmed: boolean; steps: Action[] };
  /** No replay could decide on this finding, or without `finding` on any that has no line of its own. */
  unreplayed: { finding?: string; why: string };
  /** What came of the case at this place in its file. `steps` lead to its end, the `earlier` ones to its start. */
  case: { index: number; outcome: CaseResult; steps: Action[]; earlier?: number; severity?: Severity };
  requirements: { requirements: Requirement[] };
  /** The steps of a failed case or a note, from where its walk began. The last is its assertion. */
  assertion: { finding: string; steps: Action[] };
  /** A note or a case is taken back, with all that was journalled of it so far. */
  withdrawn: { finding: string };
  /** A note gets other words, or another severity. */
  amended: { finding: string; changes: Partial<Pick<Sighting, "summary" | "severity" | "expected">> };
  /** A critic begins, or gives up. */
  critic: { model: string; failure?: string };
  critique: Critique;
  coverage: AppReach & {
    untried?: Untried[];
    held?: Report["coverage"]["held"];
    notes?: string[];
    writes?: SentWrite[];
    skipped?: SkippedCheck[];
    suppressed?: Suppression[];
  };
  /** The line of source behind a sighting. */
  origin: Origin;
  /** Which of the changed files have been seen so far. */
  changed: NonNullable<Report["coverage"]["changed"]>;
  /** `baseline.json` is a copy of the report of this run. */
  baseline: { run: string };
  end: Ending;
}

export type EntryType = keyof Entries;

/** `at` is in milliseconds since 1970. */
export type EntryOf<T extends EntryType> = { type: T; at: number } & Entries[T];
export type Entry = { [T in EntryType]: EntryOf<T> }[EntryType];

export function entriesOf<T extends EntryType>(entries: readonly Entry[], type: T): Extract<Entry, { type: T }>[] {
  return entries.filter((entry): entry is Extract<Entry, { type: T }> => entry.type === type);
}
