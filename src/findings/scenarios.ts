// The findings of scenario checks. They are judged from stored traces, and tested by performing the scenario again.
import type { Judgement } from "../checks/judge.js";
import { findingId } from "../checks/keys.js";
import { type CheckSet, checkOf } from "../checks/registry.js";
import { type Contrast, judgeTrace } from "../checks/scenario/judge-trace.js";
import type { ScenarioCheck } from "../checks/scenario/scenario.js";
import type { Action } from "../core/action.js";
import { messageOf, ProofwalkError } from "../core/errors.js";
import type { Kind, Sighting } from "../core/finding.js";
import { entriesOf } from "../journal/entries.js";
import type { ReadJournal } from "../journal/read.js";
import { readTrace } from "../journal/traces.js";
import type { Moment } from "../run/graph/walks.js";
import type { Run } from "../run/run.js";
import { type PictureSaver, performScenario } from "../run/scenarios/perform.js";

/** The scenario that showed a finding. */
export interface ScenarioOrigin {
  /** That of the check which performs the plan. The finding may be of another. */
  kind: Kind;
  plan: unknown;
  /** The mark that the finding's words name. */
  mark: string;
  /** From a fresh start to the scenario's first screen, and from there to the defect. */
  path: Action[];
  steps: Action[];
  contrast?: Contrast;
}

function scenarioCheck(kind: Kind, checks: CheckSet | undefined): ScenarioCheck {
  const check = checkOf(kind, checks);
  if (check?.sort === "scenario") return check;
  throw new ProofwalkError(`there is no scenario check ${kind} here`);
}

/** Judges the stored traces of a run. `firstVisits` says when each screen was come to. */
export async function judgeTraces(
  { folder, entries }: ReadJournal,
  firstVisits: Map<string, Moment>,
  checks?: CheckSet,
) {
  const seen: { screen: string; sighting: Sighting; moment: Moment; scenario: ScenarioOrigin }[] = [];
  const judgements: Partial<Judgement>[] = [];
  // Scenarios that ran side by side are journalled in the order in which they ended.
  const scenarios = entriesOf(entries, "scenario").sort((a, b) => Number(a.id.slice(1)) - Number(b.id.slice(1)));
  // What the walk has seen by itself has a shorter way to it.
  const ofWalk = new Set(entriesOf(entries, "sighting").map(({ sighting }) => findingId(sighting)));
  for (const { id, kind, screen, path, walk } of scenarios) {
    try {
      const trace = await readTrace(folder, id);
      const judgement = judgeTrace(scenarioCheck(kind, checks), trace, checks);
      // The path begins where the scenario's own walk began, which need not be the walk that first saw the screen.
      const own = [...firstVisits.values()].find((visit) => visit.walk.walk === walk);
      const moment =
        firstVisits.get(screen)?.walk.walk === walk ? firstVisits.get(screen) : (own ?? firstVisits.get(screen));
      judgements.push(judgement);
      for (const [sighting, steps] of judgement.stepsOf) {
        const [plan, contrast] = [judgement.planOf.get(sighting), judgement.contrastOf.get(sighting)];
        if (moment && !ofWalk.has(findingId(sighting)))
          seen.push({ screen, sighting, moment, scenario: { kind, plan, mark: trace.mark, path, steps, contrast } });
      }
    } catch (error) {
      judgements.push({ skipped: [{ kind, why: `a scenario was not judged: ${messageOf(error)}` }] });
    }
  }
  return { seen, judgements };
}

/** Performs the scenario of a finding where the app stands. `unproven` says why it shows nothing either way. */
export async function performAgain(run: Run, kind: Kind, origin: ScenarioOrigin, save?: PictureSaver) {
  const check = scenarioCheck(origin.kind, run.options.checks);
  const { judgement, trace } = await performScenario(run, check, origin.plan, save);
  const events = trace.steps.flatMap(({ outcome, late }) => [...outcome.events, ...late]);
  const sightings = judgement.sightings.filter((sighting) => sighting.kind === kind);
  // Each performance has a mark of its own, and a finding tells of one.
  for (const [sighting, steps] of judgement.stepsOf)
    judgement.stepsOf.set(sighting, JSON.parse(JSON.stringify(steps).replaceAll(trace.mark, origin.mark)));
  return { ...judgement, sightings, events, unproven: judgement.skipped[0]?.why };
}
