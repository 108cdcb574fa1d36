import type { Conditions } from "../core/conditions.js";
import type { Preview } from "../core/driver.js";
import { messageOf } from "../core/errors.js";
import type { Report } from "../core/report.js";
import type { SentWrite } from "../core/requests.js";
import { count } from "../core/text.js";
import { buildReport, keepBaseline } from "../findings/assemble.js";
import { replayFindings } from "../findings/replays.js";
import type { Ending } from "../journal/entries.js";
import { cannotWrite, isDiskFull } from "../journal/folder.js";
import { Journal } from "../journal/journal.js";
import { readJournal } from "../journal/read.js";
import { Budget } from "../run/budget.js";
import { failure, gravest, interruption } from "../run/endings.js";
import type { ExploreOptions } from "../run/options.ts";
import { whyNothingChecked } from "../run/start/first-screen.js";
import { Stage } from "../run/start/open.js";
import { bounded } from "../run/timeout.js";
import { runCritic } from "./critic/run-critic.js";
import { Walks } from "./walks.js";

const CLOSING_SECONDS = 15;

export interface Explored {
  report: Report;
  /** What a dry run would have done first. */
  preview?: Preview & { intent?: string };
}

/** One run: the walks, then the critic, then the replays. */
class Run {
  readonly walks: Walks;
  private readonly budget: Budget;
  /** Aborted by the user, or when the time is up. */
  private readonly signal: AbortSignal;
  private stage?: Stage;

  constructor(
    private readonly journal: Journal,
    private readonly options: ExploreOptions,
  ) {
    this.budget = new Budget(options.limits);
    this.signal = AbortSignal.any([options.signal, this.budget.working]);
    this.walks = new Walks(journal, this.budget, options);
  }

  /** Never throws: whatever goes wrong is how the run ended. */
  async perform(): Promise<Ending> {
    const { journal, options } = this;
    let ending: Ending | undefined;
    try {
      journal.reserveRoom();
      if (options.baseline) keepBaseline(journal, options.baseline);
      ending = await this.unlessUnseen(await this.walk().catch((error) => this.endingFor(error)));
      if (!options.dryRun && !options.signal.aborted) await this.review();
      return options.signal.aborted ? interruption(options.signal) : ending;
    } catch (error) {
      if (options.signal.aborted) return interruption(options.signal);
      return failure(isDiskFull(error) ? cannotWrite(journal.folder, error) : error);
    } finally {
      this.budget.close();
      await this.closeStage();
    }
  }

  private async walk(): Promise<Ending> {
    const { walks, dryRun } = this.options;
    const endings: Ending[] = [];
    for (const [done, plan] of walks.entries()) {
      if (this.budget.walks.aborted || endings.at(-1)?.status === "error") {
        this.journal.note(`${count(walks.length - done, "walk")} of ${walks.length} never began.`);
        endings.push({ status: "step_limit", reason: messageOf(this.budget.walks.reason) });
        break;
      }
      this.budget.beginWalk(walks.length - done);
      endings.push(await this.walks.walk(await this.stageFor(plan.conditions), plan, this.signal));
      if (dryRun) break;
    }
    return endings.length > 0
      ? gravest(endings)
      : { status: "completed", reason: "This shard has nothing to explore." };
  }

  /** A run is an error unless each walk that it was asked for has checked a screen of the app. */
  private async unlessUnseen(ending: Ending): Promise<Ending> {
    const { walks, dryRun } = this.options;
    const { astray, begun } = this.walks;
    if (walks.length > 1) for (const { reason } of astray) this.journal.note(reason);
    if (!/^(completed|step_limit)$/.test(ending.status) || walks.length === 0) return ending;
    const barred = astray.find(({ tolerable }) => !tolerable || begun === 0);
    if (barred) return failure(barred.reason);
    if (dryRun) return ending;
    const missing = walks.length - begun - astray.length;
    const which = begun === 0 ? "No screen was checked" : `${missing} of ${walks.length} walks checked no screen`;
    if (missing > 0) return failure(`${which}. ${ending.reason} Raise that limit, or check why the app is slow.`);
    const why = await whyNothingChecked(readJournal(this.journal.folder));
    return why ? failure(`${why} Check that the app stays up and shows no dialog, and explore again.`) : ending;
  }

  private endingFor(error: unknown): Ending {
    if (isDiskFull(error)) throw error;
    const { working } = this.budget;
    if (working.aborted && this.stage) return { status: "step_limit", reason: messageOf(working.reason) };
    return failure(this.redacted(error));
  }

  /** The critic and the replays add to a run. If they fail, the report says so and the status stands. */
  private async review(): Promise<void> {
    const { journal, budget, signal } = this;
    const { agents, confirm, progress, a11y } = this.options;
    if (agents.critic) {
      const asking = AbortSignal.any([signal, budget.asking]);
      await runCritic(agents.critic, journal, { signal: asking, progress, spend: (usage) => budget.spend(usage) });
    }
    if (!confirm || !this.stage) return;
    const stageFor = (conditions: Conditions) => this.stageFor(conditions);
    const { setups, setUp } = this.walks;
    const replays = replayFindings({ journal, stageFor, setups, setUp, signal, progress, a11y });
    await bounded(replays, { what: "Replaying", signal }).catch((error) => {
      if (isDiskFull(error)) throw error;
      journal.append("unreplayed", { why: this.redacted(signal.aborted ? signal.reason : error) });
    });
  }

  /** One target is open at a time. */
  private async stageFor(conditions: Conditions): Promise<Stage> {
    if (this.stage && JSON.stringify(this.stage.conditions) === JSON.stringify(conditions)) return this.stage;
    this.signal.throwIfAborted();
    await this.closeStage();
    const onWrite = (write: SentWrite) => this.journal.append("coverage", { writes: [write] });
    const policy = { ...this.options.policy, onWrite };
    this.stage = await Stage.open(conditions, { ...this.options, policy });
    return this.stage;
  }

  private async closeStage(): Promise<void> {
    const closing = this.stage?.close() ?? Promise.resolve();
    this.stage = undefined;
    await bounded(closing, { what: "Closing the app", seconds: CLOSING_SECONDS }).catch((error) =>
      this.options.progress(messageOf(error)),
    );
  }

  private redacted(error: unknown): string {
    return this.stage?.main.driver.secrets.redact(messageOf(error)) ?? messageOf(error);
  }
}

/** Explores a target into a run folder. The report is written whatever happens. */
export async function explore(options: ExploreOptions): Promise<Explored> {
  const { folder, mission, target, agents, ignores } = options;
  const journal = Journal.begin(folder, { mission, target, planner: agents.name });
  const run = new Run(journal, options);
  const ending = await run.perform();
  journal.releaseRoom();
  try {
    journal.append("end", ending);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
  }
  journal.close();
  const report = await buildReport(folder, { ignores, ending }).catch((error) => {
    throw isDiskFull(error) ? cannotWrite(folder, error) : error;
  });
  return { report, preview: run.walks.previews[0] };
}
