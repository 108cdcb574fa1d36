import type { Driver, Policy, Preview } from "../core/driver.js";
import { messageOf } from "../core/errors.js";
import { type Outcome, succeeded } from "../core/outcome.js";
import type { Plan, PlannedStep, Planner, Turn, Viewer } from "../core/planner.js";
import { count, quote } from "../core/text.js";
import type { Ending } from "../journal/entries.js";
import { closeAlerts } from "../run/alerts.js";
import type { Budget } from "../run/budget.js";
import { failure, lossOf } from "../run/endings.js";
import type { LateEvents } from "../run/events/late-events.js";
import { serverGone } from "../run/events/server.js";
import { awaitPage } from "../run/loading.js";
import type { Recorder } from "../run/record/walk-log.js";
import type { Beginning } from "../run/start/start.js";
import { bounded } from "../run/timeout.js";
import { actionText } from "../snapshot/action-text.js";
import { StuckWatch } from "./stuck.js";

const EMPTY_TURNS = 5;
/** In seconds, far beyond the bounds that executors keep themselves. */
const LONGEST = { step: 300, look: 900 };

export interface LoopOptions {
  driver: Driver;
  viewer: Viewer;
  planner: Planner;
  recorder: Recorder;
  policy: Policy;
  mission: string;
  /** Shared by the workers of one walk. */
  steps: { limit: number; taken: number };
  budget: Budget;
  /** Aborted when all work must stop. */
  signal: AbortSignal;
  /** Leads from a fresh start to where the walk began, and watches its login. */
  beginning: Pick<Beginning, "again" | "login">;
  canRestart: boolean;
  late: LateEvents;
  onStep(outcome: Outcome): void;
  /** Set for a dry run, which ends with this in place of the first step. */
  onPreview?(preview: Preview, intent?: string): void;
}

const limit = (reason: string): Ending => ({ status: "step_limit", reason });

/** One planner walking one open app: observe, plan, step, journal, until something ends it. */
export class Loop {
  private outcomes: Outcome[] = [];
  private stuck?: StuckWatch;
  /** The last page that did not finish loading. */
  private stalled?: string;

  constructor(private readonly on: LoopOptions) {}

  /** Returns how the walk ended. It throws for faults, and when it is told to stop. */
  async run(): Promise<Ending> {
    let last: Turn | undefined;
    try {
      const ending = await this.walk();
      last = await this.turn(this.on.signal);
      if (ending.status === "completed" || ending.status === "step_limit") this.on.beginning.login?.conclude();
      const gaveUp = this.stalled && ending.status === "step_limit" && ending.reason.startsWith("Stuck");
      return gaveUp ? failure(`${this.stalled} did not finish loading. Check its server, and explore again.`) : ending;
    } finally {
      this.on.planner.leave?.(last);
    }
  }

  private async walk(): Promise<Ending> {
    const { driver, recorder, steps, signal, onPreview } = this.on;
    // A walk of no steps has no planner to answer an alert that hides the first screen.
    if (steps.limit === 0 && !onPreview) await closeAlerts(driver, signal);
    const lost = await this.look();
    if (lost) return lost;
    this.stuck = new StuckWatch(await driver.latest(), recorder.screen);
    for (let empty = 0; empty < EMPTY_TURNS; ) {
      const spent = this.spent();
      if (spent) return spent;
      const plan = await this.plan();
      if (!plan) continue;
      const ending = (await this.follow(plan)) ?? plan.end;
      if (ending) return ending;
      empty = plan.steps.length > 0 ? 0 : empty + 1;
    }
    return limit(`Stuck: the planner chose no action in ${EMPTY_TURNS} turns.`);
  }

  private spent(): Ending | undefined {
    const { steps, budget, signal, onPreview } = this.on;
    if (budget.walking.aborted) return limit(messageOf(budget.walking.reason));
    signal.throwIfAborted();
    if (steps.taken < steps.limit || onPreview) return undefined;
    if (steps.limit === 0) return limit("Inspected the first screen only (--max-steps 0).");
    return limit(`Reached the limit of ${count(steps.limit, "step")} (--max-steps).`);
  }

  private async turn(signal: AbortSignal): Promise<Turn> {
    const { driver, viewer, recorder, policy, mission, steps, onPreview } = this.on;
    const place = { observation: await driver.latest(), screen: recorder.screen ?? "", outcomes: this.outcomes };
    return {
      mission,
      viewer,
      policy,
      signal,
      ...place,
      stepsLeft: steps.limit - steps.taken,
      dryRun: Boolean(onPreview),
    };
  }

  /** Undefined where the budget ran out while the planner was thinking. */
  private async plan(): Promise<Plan | undefined> {
    const { planner, recorder, budget } = this.on;
    const signal = AbortSignal.any([this.on.signal, budget.walking]);
    const plan = await bounded(planner.next(await this.turn(signal)), { what: "Planning", signal }).catch((error) => {
      if (!budget.walking.aborted) throw error;
    });
    if (!plan) return undefined;
    this.outcomes = [];
    recorder.plan(plan);
    if (plan.usage) budget.spend(plan.usage);
    for (const note of plan.notes ?? []) await recorder.note(note);
    return plan;
  }

  /** Performs a plan's steps up to the first that fails. */
  private async follow({ steps }: Plan): Promise<Ending | undefined> {
    for (const planned of steps) {
      if (this.on.onPreview) return this.preview(planned);
      const ending = this.spent() ?? (await this.perform(planned));
      if (ending) return ending;
      if (!this.outcomes.every(({ verdict }) => succeeded(verdict))) break;
    }
    return undefined;
  }

  private async perform(planned: PlannedStep): Promise<Ending | undefined> {
    const { driver, recorder, policy, signal, beginning } = this.on;
    const { action, literal, madeUp, snap } = planned;
    this.on.steps.taken++;
    const before = await driver.latest();
    const made =
      (await this.refusal(planned)) ??
      (await bounded(driver.step(action, { policy, literal, madeUp, snap, signal }), {
        what: "A step",
        seconds: LONGEST.step + ("seconds" in action ? (action.seconds ?? 0) : 0),
        signal,
      }));
    const login = action.verb === "restart" || made.discard || signal.aborted ? undefined : beginning.login;
    const arrived = login && (await awaitPage(driver, signal));
    const loss = login && (await bounded(login.lossAfter(made, before), { what: "Testing the login", signal }));
    // The step did not get through to the app, so its planner may try it again.
    const outcome: Outcome = loss
      ? { ...made, verdict: "intercepted", summary: `the login was lost: ${loss}`, guard: undefined, hint: undefined }
      : made;
    recorder.record(outcome, planned);
    this.outcomes.push(outcome);
    this.on.onStep(outcome);
    signal.throwIfAborted();
    // What follows from a server that is gone is no finding.
    const gone = await serverGone(driver, outcome.events);
    if (gone) return gone;
    if (made.discard) return this.startAfresh("discard a page whose request was held");
    if (loss) return this.signInAgain(loss, made);
    await recorder.judge(outcome, before, planned);
    const lost = await lossOf(driver, await driver.latest());
    if (lost) return lost;
    if (action.verb === "restart") await beginning.again();
    const lostSince = await this.look(arrived);
    if (lostSince) return lostSince;
    const watched = !planned.travel && !this.on.planner.systematic;
    const stuck = watched && this.stuck?.after(outcome, await driver.latest(), recorder.screen);
    return stuck
      ? limit(`Stuck: steps were repeated without progress, last ${actionText(outcome.replay)}.`)
      : undefined;
  }

  private async signInAgain(loss: string, { replay }: Outcome): Promise<Ending | undefined> {
    this.on.beginning.login?.allowAnother(loss);
    const ending = await this.startAfresh("sign in again", { afterLoss: true });
    const note = `proofwalk signed in again after ${actionText(replay)}, since ${loss}.`;
    this.on.recorder.append("coverage", { notes: [note] });
    return ending;
  }

  /** Leaves a page that is not to be judged or looked at. */
  private async startAfresh(intent: string, { afterLoss = false } = {}): Promise<Ending | undefined> {
    const { driver, recorder, beginning, canRestart, signal, late } = this.on;
    await late.take();
    if (canRestart) {
      const restart = await driver.step({ verb: "restart" }, { signal });
      recorder.record(restart, { intent, travel: true });
      if (!afterLoss) this.outcomes.push(restart);
      const lost = await lossOf(driver, await driver.latest(), restart);
      if (lost) return lost;
    }
    await beginning.again({ afterLoss });
    return this.look();
  }

  /** A provider's safety question is answered by a person, or the step is not made. */
  private async refusal({ action, question, snap }: PlannedStep): Promise<Outcome | undefined> {
    if (question === undefined) return undefined;
    const { driver, policy } = this.on;
    const { element, action: replay } = await driver.preview(action, { policy, snap });
    const asked = driver.secrets.redact(quote(question, 400));
    if (await policy.confirm?.(`Before it would ${actionText(replay)}, the provider asks: ${asked} Go on?`))
      return undefined;
    const answer = policy.confirm ? "the answer was no" : "there is no terminal on which a person could say yes";
    const summary = `the provider asked ${asked}, and ${answer}`;
    return { action, replay, element, verdict: "rejected", guard: "safety", summary, events: [], ms: 0 };
  }

  private async preview({ action, intent, question, literal, madeUp, snap }: PlannedStep): Promise<Ending> {
    const preview = await this.on.driver.preview(action, { policy: this.on.policy, literal, madeUp, snap });
    const summary = `the provider asks ${quote(question ?? "", 400)}, which needs a person's yes`;
    const asked = question === undefined ? undefined : ({ verdict: "rejected", guard: "safety", summary } as const);
    this.on.onPreview?.({ ...preview, refusal: preview.refusal ?? asked }, intent);
    return { status: "completed", reason: "A dry run: the first action was planned, and nothing was performed." };
  }

  /** Gives an ending if the app is gone by the end of the look. */
  private async look(arrived?: boolean): Promise<Ending | undefined> {
    const { driver, recorder, signal } = this.on;
    if (!(arrived ?? (await awaitPage(driver, signal)))) {
      const last = this.outcomes.at(-1);
      const which = last ? `The page after ${actionText(last.replay)}` : "The first page";
      recorder.append("coverage", { notes: [`${which} did not finish loading, and was not checked.`] });
      this.stalled = which;
      if (!this.stuck) return failure(`${which} did not finish loading. Check its server, and explore again.`);
    }
    await bounded(recorder.look({ signal }), { what: "Looking at a screen", seconds: LONGEST.look, signal });
    return lossOf(driver, await driver.latest());
  }
}
