// After a walk: tries the scenarios that the checks propose for its graph, the likeliest first, within a budget.
import { checksOf } from "../../checks/registry.js";
import type { ScenarioCandidate, ScenarioCheck, WalkedGraph } from "../../checks/scenario/scenario.js";
import { messageOf } from "../../core/errors.js";
import type { Observation } from "../../core/observation.js";
import type { Untried } from "../../core/planner.js";
import { isDiskFull } from "../../journal/folder.js";
import type { Journal } from "../../journal/journal.js";
import { readScreen } from "../../journal/stored-screen.js";
import { saveTrace } from "../../journal/traces.js";
import { wording } from "../../snapshot/identity.js";
import type { Run } from "../run.js";
import { performScenario } from "./perform.js";

export interface ScenarioPhaseOptions {
  journal: Journal;
  /** No scenario begins after so many steps, or after the signal. */
  steps: number;
  until: AbortSignal;
  /** The scenarios that earlier walks under the same conditions have proposed. This adds to it. */
  proposed: Set<string>;
  progress(done: number, total: number): void;
}

interface Proposal extends ScenarioCandidate {
  check: ScenarioCheck;
}

async function walkedGraph({ graph, capabilities }: Run, folder: string): Promise<WalkedGraph> {
  const transitions = graph.walks
    .flatMap((walk) => graph.transitionsOf(walk))
    .flatMap(({ from, to, steps }) =>
      from && to ? { from: from.screen, to: to.screen, steps: steps.map(({ outcome }) => outcome) } : [],
    );
  const visits = graph.walks.flatMap(({ start, steps }) => [start, ...steps.map(({ to }) => to)]);
  const screens = new Map<string, Observation>();
  for (const id of new Set(visits.flatMap((visit) => visit?.screen ?? [])))
    screens.set(id, (await readScreen(folder, id)).observation);
  return { capabilities, screens, transitions };
}

async function proposalsFor(run: Run, { journal, proposed }: ScenarioPhaseOptions): Promise<Proposal[]> {
  const graph = await walkedGraph(run, journal.folder);
  const proposals = checksOf("scenario", run.options.checks).flatMap((check) => {
    try {
      return check.candidates(graph).map((candidate) => ({ ...candidate, check }));
    } catch (error) {
      journal.append("coverage", {
        skipped: [{ kind: check.kind, why: `the check threw an error: ${messageOf(error)}` }],
      });
      return [];
    }
  });
  const isNew = ({ check, name }: Proposal): boolean =>
    proposed.size < proposed.add(`${check.kind} ${wording(name)}`).size;
  // Those that begin on one screen stay together, so that they can share a fresh start.
  const order = [...graph.screens.keys()];
  return proposals
    .filter(isNew)
    .sort((a, b) => (b.priority ?? 0.5) - (a.priority ?? 0.5) || order.indexOf(a.screen) - order.indexOf(b.screen));
}

/** Gives how many steps it made and whether it passed, or nothing if its screen was not reached. */
async function tryScenario(run: Run, journal: Journal, proposal: Proposal, afterPass: boolean) {
  const { check, name, screen, plan } = proposal;
  const path = await run.goTo(screen, "replay", { fresh: proposal.fresh || !afterPass });
  const walk = run.graph.firstVisit(screen)?.walk.walk;
  if (!path || walk === undefined) return undefined;
  const id = `t${journal.nextNumber("scenario")}`;
  const { trace, judgement } = await performScenario(run, check, plan, ({ png, box }, step) => {
    const file = `screenshots/${id}-${step}.png`;
    journal.save(file, png);
    return { file, box };
  });
  saveTrace(journal, id, trace);
  const steps = trace.steps.map(({ outcome }) => outcome.replay);
  journal.append("scenario", { id, walk, kind: check.kind, name, screen, path, steps });
  const held = trace.steps
    .flatMap(({ outcome, late }) => [...outcome.events, ...late])
    .filter((it) => it.type === "held");
  if (held.length > 0) journal.append("coverage", { held });
  return { steps: path.length + steps.length, passed: judgement.sightings.length + judgement.skipped.length === 0 };
}

const WHY_UNTRIED = {
  budget: "the run's limits left no room for all of its scenarios",
  unreachable: "the first screen of a scenario could not be reached again",
};

export async function runScenarios(run: Run, options: ScenarioPhaseOptions): Promise<void> {
  const { journal, until, progress } = options;
  const proposals = await proposalsFor(run, options);
  const leaveOut = ({ check, screen, name }: Proposal, why: keyof typeof WHY_UNTRIED): void => {
    const untried: Untried = { screen, control: name, why };
    journal.append("coverage", { untried: [untried], skipped: [{ kind: check.kind, why: WHY_UNTRIED[why] }] });
  };
  let stepsLeft = options.steps;
  let afterPass = false;
  let failedStarts = 0;
  for (const [done, proposal] of proposals.entries()) {
    if (stepsLeft <= 0 || until.aborted || run.options.signal?.aborted) leaveOut(proposal, "budget");
    // A login that keeps being refused may lock the account.
    else if (!run.start.canRestart || failedStarts > 1) leaveOut(proposal, "unreachable");
    else {
      progress(done, proposals.length);
      const tried: Awaited<ReturnType<typeof tryScenario>> = await tryScenario(run, journal, proposal, afterPass).catch(
        (error) => {
          if (isDiskFull(error)) throw error;
          if (!run.options.signal?.aborted)
            journal.note(`The scenario of ${proposal.name} failed to run: ${messageOf(error)}`);
          failedStarts++;
          return undefined;
        },
      );
      if (!tried) leaveOut(proposal, run.options.signal?.aborted ? "budget" : "unreachable");
      stepsLeft -= tried?.steps ?? 1;
      afterPass = tried?.passed ?? false;
    }
  }
}
