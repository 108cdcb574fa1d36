import type { Preview } from "../core/driver.js";
import { messageOf } from "../core/errors.js";
import { type Outcome, succeeded } from "../core/outcome.js";
import type { Plan, PlannedStep, Planner, Turn } from "../core/planner.js";
import { count, quote } from "../core/text.js";
import { takeNote } from "../findings/notes/take-note.js";
import type { Ending } from "../journal/entries.js";
import type { Budget } from "../run/budget.js";
import { failure, lossOf } from "../run/endings.js";
import { awaitPage, closeAlerts } from "../run/page-state.js";
import type { Run } from "../run/run.js";
import { withTimeout } from "../run/timeout.js";
import { actionText } from "../snapshot/action-text.js";
import { StuckWatch } from "./stuck.js";

const EMPTY_TURNS = 5;
/** In seconds, far beyond the bounds that executors keep themselves. */
const LONGEST_LOOK = 900;

interface LoopOptions {
  mission: string;
  /** Shared by the workers of one walk. */
  steps: { limit: number; taken: number };
  budget: Budget;
  /** Aborted when all work must stop. */
  signal: AbortSignal;
  onStep(outcome: Outcome): void;
  /** Set for a dry run, which ends with this in place of the first step. */
  onPreview?(preview: Preview, intent?: string): void;
}

const limit = (reason: string): Ending => ({ status: "step_limit", reason });
const neverLoaded = (page: string) => failure(`${page} did not finish loading. Check its server, and explore again.`);

/** One planner walking one Run: observe, plan, step, until something ends it. */
export class PlannerLoop {
  private outcomes: Outcome[] = [];
  /** The last page that did not finish loading. */
  private stalled?: string;

  constructor(
    private readonly run: Run,
    private readonly planner: Planner,
    private readonly options: LoopOptions,
  ) {}

  /** Returns how the walk ended. It throws for faults, and when it is told to stop. */
  async walk(): Promise<Ending> {
    let last: Turn | undefined;
    try {
      const ending = await this.turns();
      last = await this.turn(this.options.signal);
      if (ending.status === "completed" || ending.status === "step_limit") this.run.start.login?.conclude();
      return this.stalled && ending.reason.startsWith("Stuck") ? neverLoaded(this.stalled) : ending;
    } finally {
      this.planner.leave?.(last);
    }
  }

  private async turns(): Promise<Ending> {
    const { run } = this;
    const { steps, signal, onPreview } = this.options;
    // A walk of no steps has no planner to answer an alert that hides the first screen.
    if (steps.limit === 0 && !onPreview) await closeAlerts(run.driver, signal);
    if (!(await awaitPage(run.driver, signal))) return neverLoaded(this.noteStalled("The first page"));
    const lost = await this.observe();
    if (lost) return lost;
    const stuck = new StuckWatch(await run.driver.latest(), run.screen);
    for (let empty = 0; empty < EMPTY_TURNS; ) {
      const spent = this.spent();
      if (spent) return spent;
      const plan = await this.plan();
      if (!plan) continue;
      for (const planned of plan.steps) {
        const ending = onPreview ? await this.preview(planned) : (this.spent() ?? (await this.step(planned, stuck)));
        if (ending) return ending;
        if (!this.outcomes.every(({ verdict }) => succeeded(verdict))) break;
      }
      if (plan.end) return plan.end;
      empty = plan.steps.length > 0 ? 0 : empty + 1;
    }
    return limit(`Stuck: the planner chose no action in ${EMPTY_TURNS} turns.`);
  }

  private spent(): Ending | undefined {
    const { steps, budget, signal, onPreview } = this.options;
    if (budget.walking.aborted) return limit(messageOf(budget.walking.reason));
    signal.throwIfAborted();
    if (steps.taken < steps.limit || onPreview) return undefined;
    if (steps.limit === 0) return limit("Inspected the first screen only (--max-steps 0).");
    return limit(`Reached the limit of ${count(steps.limit, "step")} (--max-steps).`);
  }

  private async turn(signal: AbortSignal): Promise<Turn> {
    const { driver, capabilities, screen = "", options } = this.run;
    const { mission, steps, onPreview } = this.options;
    const { step: _step, fork: _fork, close: _close, ...looks } = driver;
    return {
      ...{ mission, signal, screen, policy: options.policy, outcomes: this.outcomes },
      viewer: { ...looks, executor: { info: driver.executor.info, capabilities } },
      judge: (assertion) => driver.step(assertion, { signal }),
      observation: await driver.latest(),
      stepsLeft: steps.limit - steps.taken,
      dryRun: Boolean(onPreview),
    };
  }

  /** Undefined where the budget ran out while the planner was thinking. */
  private async plan(): Promise<Plan | undefined> {
    const { run, planner } = this;
    const { budget } = this.options;
    const signal = AbortSignal.any([this.options.signal, budget.walking]);
    const plan = await withTimeout(planner.next(await this.turn(signal)), { what: "Planning", signal }).catch(
      (error) => {
        if (!budget.walking.aborted) throw error;
      },
    );
    if (!plan) return undefined;
    const { raw, usage, notes = [] } = plan;
    this.outcomes = [];
    if (raw !== undefined || usage) run.log.journal.append("plan", { walk: run.log.number, raw, usage });
    if (usage) budget.spend(usage);
    this.options.steps.limit += plan.moreSteps ?? 0;
    for (const { failed, ...note } of notes)
      await (failed ? takeNote(run, note, { failed, byUser: false, signal: this.options.signal }) : run.submit(note));
    return plan;
  }

  private async step({ action, ...how }: PlannedStep, stuck: StuckWatch): Promise<Ending | undefined> {
    const { run } = this;
    const { steps, signal, onStep } = this.options;
    steps.taken++;
    const { outcome, restart, lostLogin, loaded, ending } = await run.step(action, "planner", { ...how, signal });
    this.outcomes.push(outcome, ...(restart ? [restart] : []));
    onStep(outcome);
    if (!loaded) this.noteStalled(`The page after ${actionText(outcome.replay)}`);
    const lost = ending ?? (await this.observe());
    if (lost || how.travel || restart || lostLogin || this.planner.systematic) return lost;
    if (!stuck.after(outcome, await run.driver.latest(), run.screen)) return undefined;
    return limit(`Stuck: steps were repeated without progress, last ${actionText(outcome.replay)}.`);
  }

  /** Gives an ending if the app is gone by the end of the look. */
  private async observe(): Promise<Ending | undefined> {
    const { run } = this;
    const { signal } = this.options;
    await withTimeout(run.observe({ signal }), { what: "Looking at a screen", seconds: LONGEST_LOOK, signal });
    return lossOf(run.driver, await run.driver.latest());
  }

  private noteStalled(page: string): string {
    this.run.log.journal.note(`${page} did not finish loading, and was not checked.`);
    this.stalled = page;
    return page;
  }

  private async preview({ action, intent, question, ...how }: PlannedStep): Promise<Ending> {
    const preview = await this.run.driver.preview(action, { ...how, policy: this.run.options.policy });
    const summary = `the provider asks ${quote(question ?? "", 400)}, which needs a person's yes`;
    const asked = question === undefined ? undefined : ({ verdict: "rejected", guard: "safety", summary } as const);
    this.options.onPreview?.({ ...preview, refusal: preview.refusal ?? asked }, intent);
    return { status: "completed", reason: "A dry run: the first action was planned, and nothing was performed." };
  }
}
