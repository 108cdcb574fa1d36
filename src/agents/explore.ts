// `explore`: the walks, each followed by its scenarios; then the critic beside the replays; then the report.
import type { Conditions } from "../core/conditions.js";
import { messageOf } from "../core/errors.js";
import type { Report } from "../core/report.js";
import type { SentWrite } from "../core/requests.js";
import { count } from "../core/text.js";
import { buildReport, keepBaseline } from "../findings/assemble.js";
import { confirmFindings } from "../findings/confirm/confirm.js";
import { type Ending, entriesOf } from "../journal/entries.js";
import { cannotWrite, isDiskFull } from "../journal/folder.js";
import { Journal } from "../journal/journal.js";
import { readJournal } from "../journal/read.js";
import { Budget } from "../run/budget.js";
import { failure, gravest, interruption } from "../run/endings.js";
import type { Run } from "../run/run.js";
import { runScenarios } from "../run/scenarios/phase.js";
import { whyNothingChecked } from "../run/start/first-screen.js";
import { openRun } from "../run/start/open.js";
import { withTimeout } from "../run/timeout.js";
import { runCritic } from "./critic/run-critic.js";
import type { ExploreOptions, WalkPlan } from "./options.js";
import { type WalkResult, walk } from "./walk.js";

const CLOSING_SECONDS = 15;
/** The scenarios of a walk may take this many steps for each that the walk may take. */
const SCENARIO_STEPS = 2;

interface Explored extends Pick<WalkResult, "preview"> {
  report: Report;
}

/** The target under one set of conditions. */
interface OpenTarget {
  run: Run;
  /** Where scenarios and replays are made: the same Run, or for a session a twin from before the walk. */
  replayRun: Run;
  /** The scenarios that its walks have proposed. */
  proposed: Set<string>;
  used?: boolean;
}

const wentWell = ({ status }: Ending): boolean => status === "completed" || status === "step_limit";

class Exploration {
  readonly results: WalkResult[] = [];
  private readonly budget: Budget;
  /** Aborted by the user, or when the time is up. */
  private readonly signal: AbortSignal;
  private readonly setup: Run["options"]["setup"];
  /** The start page of each walk, by its number. The journal has it without its secrets. */
  private readonly addresses = new Map<number, string | undefined>();
  private target?: OpenTarget;

  constructor(
    private readonly journal: Journal,
    private readonly options: ExploreOptions,
  ) {
    this.budget = new Budget(options.limits);
    this.signal = AbortSignal.any([options.signal, this.budget.working]);
    this.setup = { steps: options.setup };
  }

  /** Never throws: whatever goes wrong is how the run ended. */
  async perform(): Promise<Ending> {
    const { journal, options } = this;
    try {
      journal.reserveRoom();
      if (options.requirements) journal.append("requirements", { requirements: options.requirements });
      if (options.baseline) keepBaseline(journal, options.baseline);
      const ending = await this.unlessUnseen(await this.walkAll().catch((error) => this.endingFor(error)));
      if (!options.dryRun && !options.signal.aborted) await this.review();
      return options.signal.aborted ? interruption(options.signal) : ending;
    } catch (error) {
      if (options.signal.aborted) return interruption(options.signal);
      return failure(isDiskFull(error) ? cannotWrite(journal.folder, error) : error);
    } finally {
      this.budget.close();
      await this.close();
    }
  }

  private async walkAll(): Promise<Ending> {
    const { walks, dryRun } = this.options;
    const endings: Ending[] = [];
    for (const [done, plan] of walks.entries()) {
      if (this.budget.walks.aborted || endings.at(-1)?.status === "error") {
        this.journal.note(`${count(walks.length - done, "walk")} of ${walks.length} never began.`);
        endings.push({ status: "step_limit", reason: messageOf(this.budget.walks.reason) });
        break;
      }
      this.budget.beginWalk(walks.length - done);
      endings.push(await this.walkOne(plan));
      if (dryRun) break;
    }
    if (!dryRun && endings.every(wentWell)) await this.testSpec();
    return endings.length > 0
      ? gravest(endings)
      : { status: "completed", reason: "This shard has nothing to explore." };
  }

  private async walkOne(plan: WalkPlan): Promise<Ending> {
    const { journal, options, budget, signal } = this;
    const target = await this.open(plan.conditions);
    const { run, replayRun, proposed } = target;
    await replayRun.closeSpares();
    if (target.used && run.start.canRestart) await run.restart().then(() => run.takeLate());
    target.used = true;
    const result: WalkResult = {};
    this.results.push(result);
    const ending = await walk(run, plan, { options, budget, signal, result }).finally(() => {
      for (const { walk } of run.graph.walks)
        if (!this.addresses.has(walk)) this.addresses.set(walk, run.start.address);
    });
    if (!result.begun || !wentWell(ending) || !run.graph.walks.some(({ steps }) => steps.length > 0)) return ending;
    replayRun.follow(run);
    replayRun.spares = [];
    if (!result.searchSteps) return ending;
    const scenarios = runScenarios(replayRun, {
      ...{ journal, proposed, steps: SCENARIO_STEPS * result.searchSteps, until: budget.scenarios },
      progress: (done, total) => options.progress(`Scenario ${done + 1}/${total}${budget.timeLeft}`, { passing: true }),
    });
    await withTimeout(scenarios, { what: "A scenario", signal });
    return ending;
  }

  private async testSpec(): Promise<void> {
    const { budget, signal, target } = this;
    const { agents, requirements, progress } = this.options;
    if (!target || !requirements || !this.results.some(({ begun }) => begun)) return;
    const spend = budget.spend.bind(budget);
    const testing = agents.testSpec?.(target.replayRun, { requirements, until: budget.walks, signal, spend, progress });
    if (testing) await withTimeout(testing, { what: "A case", signal });
  }

  /** A run is an error unless each walk that it was asked for has checked a screen of the app. */
  private async unlessUnseen(ending: Ending): Promise<Ending> {
    const { walks, dryRun } = this.options;
    const elsewhere = this.results.flatMap(({ notTheApp }) => notTheApp ?? []);
    const begun = this.results.filter((result) => result.begun).length;
    if (walks.length > 1) for (const { reason } of elsewhere) this.journal.note(reason);
    if (!wentWell(ending) || walks.length === 0) return ending;
    const barred = elsewhere.find(({ tolerable }) => !tolerable || begun === 0);
    if (barred) return failure(barred.reason);
    if (dryRun) return ending;
    const missing = walks.length - begun - elsewhere.length;
    const which = begun === 0 ? "No screen was checked" : `${missing} of ${walks.length} walks checked no screen`;
    if (missing > 0) return failure(`${which}. ${ending.reason} Raise that limit, or check why the app is slow.`);
    const read = readJournal(this.journal.folder);
    const why = await whyNothingChecked(read);
    if (!why) return ending;
    // A planner that can see has worked the app from its pictures, which is all that an app with no tree allows.
    const worked = entriesOf(read.entries, "step").some(({ outcome }) => outcome.verdict === "changed");
    if (worked && this.options.agents.name !== "scout")
      return { ...ending, reason: `${ending.reason} ${why.replace("was checked", "could be measured")}` };
    return failure(`${why} Check that the app stays up and shows no dialog, and explore again.`);
  }

  private endingFor(error: unknown): Ending {
    if (isDiskFull(error)) throw error;
    const { working } = this.budget;
    if (working.aborted && this.target) return { status: "step_limit", reason: messageOf(working.reason) };
    return failure(this.redacted(error));
  }

  /** The critic and the replays add to a run. If they fail, the report says so and the status stands. */
  private async review(): Promise<void> {
    const { journal, budget } = this;
    const { agents, progress } = this.options;
    const signal = AbortSignal.any([this.options.signal, budget.asking]);
    const judging =
      agents.critic && runCritic(agents.critic, journal, { signal, progress, spend: (usage) => budget.spend(usage) });
    for (const result of await Promise.allSettled([judging, this.confirm()]))
      if (result.status === "rejected") throw result.reason;
  }

  private async confirm(): Promise<void> {
    const { journal, budget, signal, options } = this;
    if (!options.confirm || !this.target) return;
    const replays = confirmFindings({
      ...{ journal, signal, checks: options.checks, known: options.baseline?.report.findings },
      progress: (done, total) =>
        options.progress(`Replaying, ${done}/${count(total, "finding")} done${budget.timeLeft}`, { passing: true }),
      runFor: async ({ walk, conditions = {} }) => {
        const { replayRun } = await this.open(conditions);
        replayRun.start.address = this.addresses.get(walk);
        return replayRun;
      },
    });
    await withTimeout(replays, { what: "Replaying", signal }).catch((error) => {
      if (isDiskFull(error)) throw error;
      journal.append("unreplayed", { why: this.redacted(signal.aborted ? signal.reason : error) });
    });
  }

  /** One target is open at a time. */
  private async open(conditions: Conditions): Promise<OpenTarget> {
    const { journal, options, signal, setup } = this;
    if (this.target && JSON.stringify(this.target.run.options.conditions) === JSON.stringify(conditions))
      return this.target;
    signal.throwIfAborted();
    await this.close();
    const { open, loginFlag, checks, sources, sweep, a11y } = options;
    const onWrite = (write: SentWrite) => void journal.append("coverage", { writes: [write] });
    const run = await openRun({
      ...{ open, loginFlag, checks, sources, sweep, a11y, conditions, journal, signal, setup },
      policy: { ...options.policy, onWrite },
      hasStarts: options.starts.length > 0,
    });
    this.target = { run, replayRun: run, proposed: new Set() };
    if (run.options.inSession) this.target.replayRun = (await run.fork()) ?? run;
    return this.target;
  }

  private async close(): Promise<void> {
    const { run, replayRun } = this.target ?? {};
    this.target = undefined;
    const closing = Promise.allSettled([replayRun !== run && replayRun?.finish()]).then(() => run?.finish());
    await withTimeout(closing, { what: "Closing the app", seconds: CLOSING_SECONDS }).catch((error) =>
      this.options.progress(messageOf(error)),
    );
  }

  private redacted(error: unknown): string {
    return this.target?.run.driver.secrets.redact(messageOf(error)) ?? messageOf(error);
  }
}

/** Explores a target into a run folder. The report is written whatever happens. */
export async function explore(options: ExploreOptions): Promise<Explored> {
  const { folder, mission, target, agents, ignores, checks } = options;
  const journal = Journal.begin(folder, { mission, target, planner: agents.name });
  const exploration = new Exploration(journal, options);
  const ending = await exploration.perform();
  journal.releaseRoom();
  try {
    journal.append("end", ending);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
  }
  await journal.close();
  const report = await buildReport(folder, { ignores, ending, checks }).catch((error) => {
    throw isDiskFull(error) ? cannotWrite(folder, error) : error;
  });
  return { report, preview: exploration.results[0]?.preview };
}
