import type { Action } from "../core/action.js";
import type { Driver, Preview } from "../core/driver.js";
import type { Outcome } from "../core/outcome.js";
import type { Planner, Viewer } from "../core/planner.js";
import { count } from "../core/text.js";
import type { Ending } from "../journal/entries.js";
import type { Journal } from "../journal/journal.js";
import type { Budget } from "../run/budget.js";
import { gravest } from "../run/endings.js";
import type { ExploreOptions, WalkPlan } from "../run/options.ts";
import { ScreenStore, screenIds } from "../run/record/screen-store.js";
import { Recorder } from "../run/record/walk-log.js";
import { type NotTheApp, otherOrigin } from "../run/start/first-screen.js";
import type { Stage } from "../run/start/open.js";
import type { SetupResult } from "../run/start/setup.js";
import { Beginning } from "../run/start/start.js";
import { actionText } from "../snapshot/action-text.js";
import { Loop } from "./loop.js";

/** A planner is not offered a restart that would cost a session its state, nor a page load that would cost the login. */
function viewerOf(driver: Driver, canRestart: boolean, beginning: Beginning): Viewer {
  const { info, capabilities } = driver.executor;
  const isOffered = (verb: string): boolean =>
    verb === "restart" ? canRestart : !/^(open|reload)$/.test(verb) || beginning.login?.twinHasLogin !== false;
  return {
    executor: {
      info,
      get capabilities() {
        return { ...capabilities, verbs: capabilities.verbs.filter(isOffered) };
      },
    },
    secrets: driver.secrets,
    observe: (options) => driver.observe(options),
    annotate: (options) => driver.annotate(options),
    capture: (options) => driver.capture(options),
    query: (kind, ask) => driver.query(kind, ask),
    refOf: (node) => driver.refOf(node),
    records: (nodes) => driver.records(nodes),
    preview: (action, options) => driver.preview(action, options),
  };
}

/** Walks the walks of one run into its journal. */
export class Walks {
  /** What a dry run would have done first. */
  readonly previews: (Preview & { intent?: string })[] = [];
  /** The set-up of each walk as it was given. The journal has it without its passwords. */
  readonly setups = new Map<number, Action[]>();
  /** How the user's set-up went when it last worked. */
  setUp?: SetupResult;
  /** Why walks did not begin on a screen of the app, and how many did. */
  readonly astray: NotTheApp[] = [];
  begun = 0;
  private readonly books = new Map<Stage, ScreenStore>();
  private readonly nextId = screenIds();

  constructor(
    private readonly journal: Journal,
    private readonly budget: Budget,
    private readonly options: ExploreOptions,
  ) {}

  /** `signal` stops all work. A fault of one worker stops the others, and is thrown. */
  async walk(stage: Stage, plan: WalkPlan, signal: AbortSignal): Promise<Ending> {
    const { agents, mission, limits, dryRun, starts } = this.options;
    const { startUrl } = stage.main.driver.executor.info;
    const absolute = (address: string): string => new URL(address, startUrl).href;
    const elsewhere = starts.filter((start) => start !== plan.start).map(absolute);
    const start = plan.start ? absolute(plan.start) : undefined;
    const seats = await stage.seats(dryRun || limits.steps === 0 ? 1 : this.options.workers, signal);
    const planners = await agents.planners(seats.length, elsewhere);
    const steps = { limit: limits.steps, taken: 0 };
    const book = this.bookOf(stage);
    const { size } = book;
    const halt = new AbortController();
    const stop = AbortSignal.any([signal, halt.signal]);
    let astray: NotTheApp | undefined;
    const earlier = this.setUp;
    const work = async (planner: Planner, worker: number): Promise<Ending> => {
      const seat = seats[worker] ?? stage.main;
      const { driver, late } = seat;
      const beginning = new Beginning({ stage, seat, setup: this.options.setup, start, earlier, signal: stop });
      astray = (await beginning.first()) ?? astray;
      this.setUp = beginning.setUp;
      // An error page is a finding, and a walk that has been led elsewhere has nothing to look at.
      if (astray && !astray.isFinding) return { status: "completed", reason: astray.reason };
      const setup = [...stage.approach, ...this.options.setup, ...beginning.opening];
      const walk = this.setups.size + 1;
      this.setups.set(walk, setup);
      const place = { target: stage.target, conditions: stage.conditions, setup };
      if (start) book.noteStart(driver);
      const recorder = new Recorder({ journal: this.journal, book, driver, late, walk, ...place });
      const ending = await new Loop({
        ...{ driver, planner, recorder, mission, steps, beginning, late },
        viewer: viewerOf(driver, stage.canRestart, beginning),
        canRestart: stage.canRestart,
        policy: stage.policy,
        budget: this.budget,
        signal: stop,
        onStep: (outcome) => this.show(outcome, steps, book),
        onPreview: dryRun ? (preview, intent) => this.previews.push({ ...preview, intent }) : undefined,
      }).run();
      if (!recorder.screen && !dryRun) astray ??= { reason: `A walk checked no screen. ${ending.reason}` };
      // A script may have left for another origin while the first screen was checked.
      if (steps.taken === 0 && ending.status !== "app_left_foreground")
        astray ??= otherOrigin(await driver.observe(), stage);
      return ending;
    };
    const results = await Promise.allSettled(
      planners.map((planner, worker) =>
        work(planner, worker).catch((error) => {
          halt.abort(error);
          throw error;
        }),
      ),
    );
    const left = planners[0]?.leftOver?.();
    if (left) this.journal.append("coverage", stage.main.driver.secrets.redactDeep(left));
    if (astray) this.astray.push(stage.main.driver.secrets.redactDeep(astray));
    else if (book.size > size || !halt.signal.aborted) this.begun++;
    halt.signal.throwIfAborted();
    return stage.main.driver.secrets.redactDeep(gravest(results.flatMap((one) => ("value" in one ? one.value : []))));
  }

  private bookOf(stage: Stage): ScreenStore {
    const { sweep, a11y } = this.options;
    const options = { conditions: stage.conditions, sweep, a11y, nextId: this.nextId };
    const book = this.books.get(stage) ?? new ScreenStore(this.journal, options);
    this.books.set(stage, book);
    return book;
  }

  private show({ verdict, replay }: Outcome, steps: { limit: number; taken: number }, book: ScreenStore): void {
    const line = `Step ${steps.taken}/${steps.limit}, ${count(book.size, "screen")}: ${actionText(replay)}: ${verdict}`;
    this.options.progress(line, { passing: true });
  }
}
