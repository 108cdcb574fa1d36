import type { ScenarioTrace, WalkedGraph } from "../../checks/scenario/scenario.js";
import { messageOf } from "../../core/errors.js";
import type { Untried } from "../../core/planner.js";
import { entriesOf } from "../../journal/entries.js";
import { isDiskFull } from "../../journal/folder.js";
import type { Journal } from "../../journal/journal.js";
import { readJournal } from "../../journal/read.js";
import { saveTrace } from "../../journal/traces.js";
import { mayRunInParallel, runJobs } from "../parallel.js";
import type { Run } from "../run.js";
import { performScenario } from "./perform.js";
import { likeliestFirst, type Proposal, proposalsFor, walkedGraph } from "./proposals.js";

const JOB_SIZE = 3;
const UNCOUNTED_JOBS = 2;
/** What a scenario is taken to cost until it is known. */
const USUAL_STEPS = 8;
/** A fresh start takes as long as so many steps. */
const START_STEPS = 3;
/** How likely a scenario must be to find a bug. That rises with the steps made, so a small app gets more of them tried. */
const LEAST_PRIORITY = { first: 0.2, perStep: 0.0016 };
/** With a budget of more steps than this, it rises more slowly. */
const USUAL_BUDGET = 300;
const MOST_FAULTS = 2;
/** Each round of the scenarios that others follow from ends when this much of the steps is used. */
const LEADING_SHARES = [0.3, 0.5, 0.6];

export interface ScenarioPhaseOptions {
  journal: Journal;
  /** No scenario begins after about so many steps, or after the signal. */
  steps: number;
  until: AbortSignal;
  /** The scenarios that earlier walks under the same conditions have proposed. This adds to it. */
  proposed: Set<string>;
  progress(done: number, total: number): void;
}

const leastPriority = (made: number, budget: number): number =>
  Math.max(LEAST_PRIORITY.first, LEAST_PRIORITY.perStep * made * Math.min(1, USUAL_BUDGET / budget));

const WHY_UNTRIED = {
  budget: "the run's limits left no room for all of its scenarios",
  unreachable: "the first screen of a scenario could not be reached again",
};

/** Proposals that follow each other and begin on one screen, so that they can share a fresh start. */
function jobsOf(proposals: readonly Proposal[]): Proposal[][] {
  const jobs: Proposal[][] = [];
  for (const proposal of proposals) {
    const last = jobs.at(-1);
    const shares = [last?.[0], proposal].every((it) => it?.screen === proposal.screen && !it.fresh);
    if (last && shares && last.length < JOB_SIZE) last.push(proposal);
    else jobs.push([proposal]);
  }
  return jobs;
}

/** Gives its trace, how many steps it made and whether it passed, or nothing if its screen was not reached. */
async function tryScenario(run: Run, journal: Journal, proposal: Proposal, afterPass: boolean) {
  const { id, check, name, screen, plan } = proposal;
  const path = await run.goTo(screen, "replay", { fresh: !afterPass });
  const walk = run.graph.firstVisit(screen)?.walk.walk;
  if (!path || walk === undefined) return undefined;
  const noteSources = await run.options.sources?.beforeScenario(journal, run.driver);
  const { trace, judgement } = await performScenario(run, check, plan, ({ png, box }, step) => {
    const file = `screenshots/${id}-${step}.png`;
    journal.save(file, png);
    journal.shrink(file);
    return { file, box };
  });
  await noteSources?.(judgement.sightings, trace);
  saveTrace(journal, id, trace);
  const steps = trace.steps.map(({ outcome }) => outcome.replay);
  journal.append("scenario", { id, walk, kind: check.kind, name, screen, path, steps });
  const held = trace.steps
    .flatMap(({ outcome, late }) => [...outcome.events, ...late])
    .filter((it) => it.type === "held");
  if (held.length > 0) journal.append("coverage", { held });
  return {
    trace,
    steps: (afterPass ? 0 : START_STEPS) + path.length + steps.length,
    failed: judgement.sightings.length > 0,
    passed: judgement.sightings.length + judgement.skipped.length === 0,
  };
}

export async function runScenarios(main: Run, options: ScenarioPhaseOptions): Promise<void> {
  const { journal, until, progress } = options;
  const graph = await walkedGraph(main, journal.folder);
  const proposals = likeliestFirst(proposalsFor(main, graph, options), graph);
  const traces = new Map<Proposal, ScenarioTrace>();
  const isOver = (): boolean => until.aborted || main.options.signal?.aborted === true;
  const leaveOut = ({ check, screen, name }: Proposal, why: keyof typeof WHY_UNTRIED): void => {
    const untried: Untried = { screen, control: name, why };
    journal.append("coverage", { untried: [untried], skipped: [{ kind: check.kind, why: WHY_UNTRIED[why] }] });
  };
  const led: WalkedGraph["traces"][number][] = [];
  const failed = new Set<Proposal>();
  let total = proposals.length;
  let made = 0;
  let begun = 0;
  let faults = 0;
  /** Gives how many steps it made. */
  const tryJob = async (run: Run, job: Proposal[], least: number, ended: Proposal[]): Promise<number> => {
    let steps = 0;
    let afterPass = false;
    for (const proposal of job) {
      if (proposal.cause && ended.some((other) => other.cause === proposal.cause && failed.has(other))) continue;
      const fits = proposal.priority >= least;
      // After a few faults no more is tried, since a login that keeps being refused may lock the account.
      const mayTry = fits && !isOver() && run.start.canRestart && faults < MOST_FAULTS;
      let tried: Awaited<ReturnType<typeof tryScenario>>;
      try {
        if (mayTry) progress(begun++, total);
        tried = mayTry ? await tryScenario(run, journal, proposal, afterPass) : undefined;
      } catch (error) {
        if (isDiskFull(error)) throw error;
        if (!isOver()) journal.note(`The scenario of ${proposal.name} could not be run: ${messageOf(error)}`);
        faults++;
      }
      if (!tried) leaveOut(proposal, fits && !isOver() ? "unreachable" : "budget");
      else if (proposal.leads) traces.set(proposal, tried.trace);
      if (tried?.failed) failed.add(proposal);
      steps += tried?.steps ?? Number(mayTry);
      afterPass = tried?.passed ?? false;
    }
    return steps;
  };
  // An app to which the walk has written keeps its data on the server, where scenarios would meet each other's.
  const hasWritten = entriesOf(readJournal(journal.folder).entries, "coverage").some(({ writes }) => writes);
  /** Gives how many steps it made. */
  const tryRound = async (round: Proposal[], most: number): Promise<number> => {
    const stepsOfJobs: Promise<number>[] = [];
    const sumOf = async (some: Promise<number>[]) => (await Promise.all(some)).reduce((sum, each) => sum + each, 0);
    const jobs = jobsOf(round);
    await runJobs(main, jobs, mayRunInParallel(main) && !hasWritten, async (run, job, index) => {
      // The budget counts only jobs that began well before, so that it ends at the same job however many run at once.
      const ended = Math.max(0, index - UNCOUNTED_JOBS);
      const counted = sumOf(stepsOfJobs.slice(0, ended));
      const needed = USUAL_STEPS * (Math.min(index, UNCOUNTED_JOBS) + 1);
      const least = (more: number) => (more + needed <= most ? leastPriority(made + more, options.steps) : Infinity);
      const steps = counted.then((more) => tryJob(run, job, least(more), jobs.slice(0, ended).flat()));
      stepsOfJobs[index] = steps;
      await steps;
    });
    return sumOf(stepsOfJobs);
  };
  let waiting = proposals;
  for (const share of LEADING_SHARES) {
    const leading = waiting.filter(({ leads }) => leads);
    if (leading.length === 0) break;
    const most = Math.max(options.steps * share, Math.min(options.steps, 3 * USUAL_STEPS));
    made += await tryRound(leading, most - made);
    for (const proposal of leading) {
      const trace = traces.get(proposal);
      if (trace) led.push({ screen: proposal.screen, trace });
    }
    const more = proposalsFor(main, { ...graph, traces: led }, options);
    total += more.length;
    waiting = likeliestFirst([...waiting.filter(({ leads }) => !leads), ...more], graph);
  }
  await tryRound(waiting, options.steps - made);
}
