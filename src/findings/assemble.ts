import { criticSummary } from "../agents/critic/run-critic.js";
import { applyIgnores, type Ignore } from "../checks/ignore.js";
import type { CheckSet } from "../checks/registry.js";
import { groupBy, uniqueBy } from "../core/group-by.js";
import { marksIn } from "../core/mark.js";
import type { Usage } from "../core/planner.js";
import type { Baseline, Report, ReportStep } from "../core/report.js";
import { Secrets } from "../core/secrets.js";
import { count } from "../core/text.js";
import { type Ending, type Entry, entriesOf } from "../journal/entries.js";
import { BASELINE_FILE } from "../journal/folder.js";
import type { Journal } from "../journal/journal.js";
import { type ReadJournal, readJournal } from "../journal/read.js";
import { inTriageOrder, writeReport } from "../report/index.js";
import type { WalkStep } from "../run/graph/walks.js";
import { typedBy } from "../run/record/typed.js";
import { actionText } from "../snapshot/action-text.js";
import { casesOf } from "./cases/results.js";
import { writeFindings } from "./findings.js";
import { judgeRun } from "./sightings.js";
import { withBaseline } from "./with-baseline.js";

/** Copies the baseline into the run folder, so that a later rebuild compares with the same one. */
export function keepBaseline(journal: Journal, { run, report }: Baseline): void {
  journal.save(BASELINE_FILE, JSON.stringify(journal.secrets.redactDeep(report)));
  journal.append("baseline", { run });
}

export function endingOf({ run, entries }: ReadJournal): Ending {
  const end = entriesOf(entries, "end").at(-1);
  if (end) return { status: end.status, reason: end.reason, claim: end.claim };
  if (run.planner === "hand") return { status: "completed", reason: "Driven by hand." };
  return { status: "error", reason: "The journal has no end: the run was killed, or is still going." };
}

function reportStep({ index, outcome, intent, from, to }: WalkStep): ReportStep {
  const { replay, verdict, summary, element, rawPoint } = outcome;
  const screens = { from: from?.screen, to: to?.screen };
  return { index, action: replay, text: actionText(replay), verdict, summary, element, rawPoint, intent, ...screens };
}

function usageOf(entries: readonly Entry[]): Usage | undefined {
  const uses = entries.flatMap((entry) => ("usage" in entry && entry.usage) || []);
  const sum = (key: keyof Usage): number => uses.reduce((total, usage) => total + usage[key], 0);
  if (uses.length === 0) return undefined;
  return { inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens"), calls: sum("calls") };
}

/** A changed file has been seen if any part of the run saw it. */
function changedOf(entries: readonly Entry[]): Report["coverage"]["changed"] {
  const parts = entriesOf(entries, "changed");
  const seen = new Set(parts.flatMap((part) => part.seen));
  const last = parts.at(-1);
  return last && { ref: last.ref, seen: [...seen], unseen: last.unseen.filter((file) => !seen.has(file)) };
}

function coverageOf({ entries, torn }: ReadJournal, notes: string[]): Omit<Report["coverage"], "skippedChecks"> {
  const parts = entriesOf(entries, "coverage");
  const events = entriesOf(entries, "step").flatMap((step) => step.outcome.events);
  const held = [...parts.flatMap((part) => part.held ?? []), ...events.filter((event) => event.type === "held")];
  const cut = torn > 0 ? [`${count(torn, "line")} of the journal could not be read, and had to be left out.`] : [];
  const sent = parts.flatMap((part) => part.writes ?? []);
  const inScenarios = entriesOf(entries, "scenario").flatMap(({ steps }) => steps);
  const typed = typedBy([...entriesOf(entries, "step").map((step) => step.outcome.action), ...inScenarios]);
  return {
    writes: groupBy(sent, (write) => JSON.stringify(write)).flatMap((same) =>
      same.slice(0, 1).map((write) => ({ ...write, times: same.length })),
    ),
    changed: changedOf(entries),
    routes: groupBy(
      parts.flatMap((part) => part.routes ?? []),
      ({ route }) => route,
    ).flatMap((same) => same.find(({ visited }) => visited) ?? same.slice(0, 1)),
    forms: parts.flatMap((part) => part.forms ?? []),
    marks: uniqueBy(typed.flatMap(marksIn)),
    untried: uniqueBy(parts.flatMap((part) => part.untried ?? [])),
    held: uniqueBy(held.map(({ method, url, why }) => ({ method, url, why }))),
    notes: uniqueBy([...parts.flatMap((part) => part.notes ?? []), ...notes, ...cut]),
  };
}

async function assemble(journal: ReadJournal, ignores: readonly Ignore[], checks?: CheckSet): Promise<Report> {
  const { run, entries } = journal;
  const judged = await judgeRun(journal, checks);
  const written = await writeFindings(journal, judged);
  const { findings, ignored } = applyIgnores(written.findings, ignores);
  const steps = judged.walks.flatMap((walk) => walk.steps).sort((a, b) => a.index - b.index);
  const last = entriesOf(entries, "end").at(-1) ?? entries.at(-1) ?? run;
  const unseen = run.planner === "hand" ? steps.filter(({ to, outcome }) => !to && outcome.verdict === "changed") : [];
  if (unseen.length > 0) written.notes.push(`The screen was not checked after ${count(unseen.length, "step")}.`);
  const environments = judged.walks.map((walk) => walk.environment).reverse();
  return {
    schema_version: 1,
    ...endingOf(journal),
    mission: run.mission,
    target: run.target,
    planner: run.planner,
    startedAt: new Date(run.at).toISOString(),
    durationMs: last.at - run.at,
    environment: Object.assign({ proofwalk: run.version }, ...environments),
    usage: usageOf(entries),
    critic: criticSummary(entries),
    steps: steps.map(reportStep),
    screens: entriesOf(entries, "screen").map(({ type: _type, at: _at, ...screen }) => screen),
    findings: findings.filter((finding) => finding.confirmation !== "seen_once"),
    seenOnce: findings.filter((finding) => finding.confirmation === "seen_once"),
    ignored,
    ...casesOf(entries),
    coverage: {
      ...coverageOf(journal, [...judged.notes, ...written.notes]),
      skippedChecks: judged.skipped,
      suppressed: judged.suppressed,
    },
  };
}

/**
 * Writes the report of a run from its folder alone. `ending` stands in for one that could not be journalled.
 */
export async function buildReport(
  folder: string,
  { ignores = [], ending, checks }: { ignores?: readonly Ignore[]; ending?: Ending; checks?: CheckSet } = {},
): Promise<Report> {
  const journal = readJournal(folder);
  const compared = await withBaseline(journal, { ...(await assemble(journal, ignores, checks)), ...ending });
  // A run or a baseline of format 1 has its tokens unmasked.
  const report = new Secrets().redactDeep({ ...compared, findings: inTriageOrder(compared.findings) });
  await writeReport(folder, report);
  return report;
}
