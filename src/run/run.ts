import { judgeStep } from "../checks/judge.js";
import type { CheckSet } from "../checks/registry.js";
import type { Action } from "../core/action.js";
import type { Conditions } from "../core/conditions.js";
import type { Driver, Policy } from "../core/driver.js";
import { ProofwalkError } from "../core/errors.js";
import type { AppEvent } from "../core/events.js";
import type { Capabilities } from "../core/executor.js";
import type { Sighting } from "../core/finding.js";
import type { Outcome } from "../core/outcome.js";
import type { ReportScreen } from "../core/report.js";
import type { Journal } from "../journal/journal.js";
import { actionText } from "../snapshot/action-text.js";
import type { SourceTracker } from "../source/tracker.js";
import { excludedPath } from "../step/exclude.js";
import {
  ACTORS,
  type Actor,
  type RunStepOptions,
  refusalOf,
  type StepTaken,
  wasNotMade,
  withLostLogin,
} from "./actors.js";
import { lossOf } from "./endings.js";
import { LateEvents } from "./events/late-events.js";
import { serverGone } from "./events/server.js";
import { type FrontierItem, Navigator } from "./frontier/navigator.js";
import { ScreenGraph } from "./graph/graph.js";
import { awaitPage } from "./page-state.js";
import { ScreenStore } from "./record/screen-store.js";
import { WalkLog } from "./record/walk-log.js";
import type { NotTheApp } from "./start/first-screen.js";
import { type StartOptions, StartSequence } from "./start/start.js";
import { withTimeout } from "./timeout.js";
import { travelTo } from "./travel.js";

/** In seconds, far beyond the bounds that executors keep themselves. */
const LONGEST_STEP = 300;
const RESTART: Action = { verb: "restart" };

export interface RunOptions extends StartOptions {
  /** The target as a journey names it. */
  target: string;
  conditions?: Conditions;
  /** What all but the user may do. */
  policy: Policy;
  /** Without one the Run can only replay. */
  journal?: Journal;
  checks?: CheckSet;
  /** Ties findings and screens to the files of the project. */
  sources?: SourceTracker;
  sweep?: boolean;
  a11y?: boolean;
  /** Closes the app. */
  release?(): Promise<void>;
}

/** One open app, with the journal and the graph of screens. Whoever makes a step in the app makes it through `step`. */
export class Run {
  /** The screen at the last look. */
  screen?: string;
  navigator: Navigator;
  /** Set it to keep twins from one set of jobs for the next, since a new one must compile the app again. */
  spares?: Run[];
  readonly start: StartSequence;
  private readonly late: LateEvents;
  private walkLog?: WalkLog;
  /** It has just been opened as a fresh twin, so a restart would change nothing. */
  private untouched = false;
  /** The signal that it was given, which `until` narrows for a while. */
  private readonly signal?: AbortSignal;

  constructor(
    readonly driver: Driver,
    readonly options: RunOptions,
    readonly screens = options.journal && new ScreenStore(options.journal, options),
  ) {
    this.signal = options.signal;
    this.late = new LateEvents(driver);
    this.navigator = new Navigator(new ScreenGraph(), this);
    this.start = new StartSequence(driver, options, (action) => this.step(action, "setup"));
  }

  get graph(): ScreenGraph {
    return this.navigator.graph;
  }

  /** Without a restart that would cost a session its state, or a page load that would cost the login. */
  get capabilities(): Capabilities {
    const { capabilities } = this.driver.executor;
    const mayLoad = this.start.login?.twinHasLogin !== false;
    const isSafe = (verb: string) =>
      verb === "restart" ? this.start.canRestart : mayLoad || !/^(open|reload)$/.test(verb);
    return { ...capabilities, verbs: capabilities.verbs.filter(isSafe) };
  }

  get log(): WalkLog {
    if (!this.walkLog) throw new Error("This Run has begun no walk.");
    return this.walkLog;
  }

  /** Makes the set-up, opens the start page and begins a walk there, unless that page is not the app's. */
  async setUp(graph: ScreenGraph, address?: string): Promise<NotTheApp | undefined> {
    const notTheApp = await this.start.first(address, this.options.policy.origins);
    // An error page is a finding, and a walk that has been led elsewhere has nothing to look at.
    if (notTheApp && !notTheApp.isFinding) return notTheApp;
    if (address) this.screens?.noteStart(this.driver);
    this.beginWalk(graph);
    return notTheApp;
  }

  /** Begins a walk in the journal, where the app stands. The workers of one walk share its graph. */
  beginWalk(graph: ScreenGraph): void {
    if (!this.screens) throw new Error("A Run needs a journal to walk.");
    const { target, conditions } = this.options;
    this.screen = undefined;
    this.navigator = new Navigator(graph, this);
    this.walkLog = new WalkLog(this.driver, this.screens, { target, conditions, setup: this.start.steps });
    graph.walks.push(this.walkLog.walk);
  }

  /** Says which screen the app is on, after measuring and journalling it if it is new. */
  async observe({ fresh = false, signal = this.options.signal } = {}): Promise<string | undefined> {
    const { driver, log } = this;
    const observation = await (fresh ? driver.observe() : driver.latest());
    // Nothing can be measured under a native dialog, or in an app that is not answering.
    if (observation.presence !== "running" || observation.dialog || observation.loading) return this.screen;
    // A script may lead to an excluded page with no link to show it.
    if (excludedPath(observation.url, this.options.policy)) return this.screen;
    this.screen = await log.arrive(observation, signal);
    this.navigator.note(observation, this.screen);
    const { events, ...judgement } = await this.takeLate();
    await log.late(events, judgement, observation);
    return this.screen;
  }

  /** Guards, performs, journals and judges one step, as far as its actor calls for. */
  async step(action: Action, actor: Actor, options: RunStepOptions = {}): Promise<StepTaken> {
    const { driver, late } = this;
    const { signal, checks } = this.options;
    const rules = ACTORS[actor];
    this.untouched = false;
    const before = await driver.latest();
    const made = await this.perform(action, actor, options);
    const watched = rules.watchesLogin && action.verb !== "restart" && !made.discard && !signal?.aborted;
    const login = watched ? this.start.login : undefined;
    let loaded = login && (await awaitPage(driver, signal));
    const lostLogin =
      login && (await withTimeout(login.lossAfter(made, before), { what: "Testing the login", signal }));
    const outcome = lostLogin ? withLostLogin(made, lostLogin) : made;
    if (rules.judged) late.claim(outcome.events);
    if (rules.inWalk) {
      this.log.step(outcome, options);
      this.navigator.note(before, this.screen, outcome);
    } else if (actor !== "setup") this.screen = undefined;
    signal?.throwIfAborted();

    // What follows from a server that is gone, a held write or a lost login is no finding.
    const ending = await serverGone(driver, outcome.events);
    const taken: StepTaken = { outcome, before, sightings: [], loaded: true, ending, lostLogin };
    if (ending) return taken;
    if (made.discard || lostLogin) return actor === "planner" ? this.recover(taken) : taken;
    loaded ??= !rules.awaitsPage || (await awaitPage(driver, signal));
    const after = await driver.latest();
    const guessed =
      actor === "planner" && action.verb === "open" && !options.literal && !this.navigator.isLinked(after.url);
    const record = { outcome, before, after, held: late.held, guessed };
    const judgement = rules.judged ? judgeStep(record, { secrets: driver.secrets, checks }) : undefined;
    if (judgement && rules.inWalk) await this.log.judged(judgement, record, options);
    const lost = await lossOf(driver, after);
    if (!lost && actor === "planner" && action.verb === "restart") await this.start.again();
    return { ...taken, sightings: judgement?.sightings ?? [], loaded, ending: lost };
  }

  private async perform(action: Action, actor: Actor, options: RunStepOptions): Promise<Outcome> {
    const { driver } = this;
    const { policy, signal } = this.options;
    if (!ACTORS[actor].guarded) return driver.step(action, { signal, ...options });
    const refusal = await refusalOf(driver, action, policy, options);
    const seconds = LONGEST_STEP + ("seconds" in action ? (action.seconds ?? 0) : 0);
    return (
      refusal ?? withTimeout(driver.step(action, { signal, ...options, policy }), { what: "A step", seconds, signal })
    );
  }

  /** Leaves a page that is not to be judged or looked at, and goes back to where the walk began. */
  private async recover(taken: StepTaken): Promise<StepTaken> {
    const { lostLogin, outcome } = taken;
    if (lostLogin) this.start.login?.allowAnother(lostLogin);
    await this.late.take();
    const restart = this.start.canRestart ? await this.step(RESTART, "setup") : undefined;
    if (restart) {
      const intent = lostLogin ? "sign in again" : "discard a page whose request was held";
      this.late.claim(restart.outcome.events);
      this.log.step(restart.outcome, { intent, travel: true });
      if (restart.ending) return { ...taken, ending: restart.ending };
    }
    await this.start.again({ afterLoss: lostLogin !== undefined });
    if (lostLogin)
      this.log.journal.note(`proofwalk signed in again after ${actionText(outcome.replay)}, since ${lostLogin}.`);
    const loaded = await awaitPage(this.driver, this.options.signal);
    return { ...taken, loaded, restart: lostLogin ? undefined : restart?.outcome };
  }

  /** What the app has done outside any step since this was last asked, and what that shows to be broken. */
  async takeLate() {
    const { driver, late } = this;
    const events: AppEvent[] = await late.take();
    const judged = (await serverGone(driver, events)) ? [] : events;
    const record = { events: judged, after: await driver.latest(), held: late.held };
    return { events, ...judgeStep(record, { secrets: driver.secrets, checks: this.options.checks }) };
  }

  /** Takes the app back to how it was opened, outside the walk. It throws if the app does not come back. */
  async restart(): Promise<void> {
    const isFresh = this.untouched;
    this.untouched = false;
    if (isFresh) return;
    await this.late.take();
    this.screen = undefined;
    const { outcome, ending } = await this.step(RESTART, "setup");
    if (ending || wasNotMade(outcome))
      throw new ProofwalkError(`the app did not come back after a restart: ${ending?.reason ?? outcome.summary}`);
  }

  /** Restarts the app, makes the set-up and opens the start page. Only a planner's fresh start is part of the walk. */
  async freshStart(actor: Actor = "replay"): Promise<void> {
    if (actor === "planner") return void (await this.step(RESTART, actor, { travel: true }));
    await this.restart();
    await this.start.again();
  }

  /** Goes to a screen of the graph. Gives the steps that lead there from a fresh start, or nothing if it was not reached. */
  goTo(screen: string, actor: Actor, { fresh = false } = {}): Promise<Action[] | undefined> {
    return travelTo(this, screen, actor, fresh);
  }

  /** What has been seen and not tried, the most promising first. */
  async frontier(): Promise<FrontierItem[]> {
    const screen = await this.observe({ fresh: true });
    await this.navigator.readMenus();
    return screen ? this.driver.secrets.redactDeep(this.navigator.untriedFrom(await this.driver.latest(), screen)) : [];
  }

  /** The distinct screens that this Run and its twins have come to, each with its picture. */
  screensToReview(): readonly ReportScreen[] {
    return this.screens?.all ?? [];
  }

  /** Journals a judgement about the present screen. Its boxes are in the space of the viewport. */
  async submit(finding: Sighting): Promise<void> {
    await this.observe();
    await this.log.submit(finding);
  }

  /** A Run on a twin of the app, which shares the journal and the graph. A `fresh` one has nothing that was done so far. */
  async fork({ fresh = false, ...options }: Partial<RunOptions> & { fresh?: boolean } = {}): Promise<Run | undefined> {
    const driver = await this.driver.fork?.({ fresh });
    if (!driver) return undefined;
    const twin = new Run(
      driver,
      { ...this.options, signal: this.signal, ...options, isTwin: true, release: () => driver.close() },
      this.screens,
    );
    twin.follow(this);
    twin.untouched = fresh;
    return twin;
  }

  /** Takes on the graph and the start page of another Run. */
  follow(other: Run): void {
    this.navigator = new Navigator(other.graph, this);
    this.start.address = other.start.address;
  }

  /** Does work on this Run that `limit` stops, as the Run's own signal does. */
  async until<T>(limit: AbortSignal, work: () => Promise<T>): Promise<T> {
    const signal = AbortSignal.any(this.signal ? [this.signal, limit] : [limit]);
    this.options.signal = signal;
    return withTimeout(work(), { what: "The work", signal }).finally(() => {
      this.options.signal = this.signal;
    });
  }

  /** Twins that are still at work are closed when that ends. */
  async closeSpares(): Promise<void> {
    const { spares = [] } = this;
    this.spares = undefined;
    await Promise.allSettled(spares.map((twin) => twin.finish()));
  }

  /** Closes the app, unless a session holds it. */
  async finish(): Promise<void> {
    await this.closeSpares();
    await this.options.release?.();
  }
}
