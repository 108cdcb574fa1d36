// One walk: a planner for each worker, from one start page, into one graph.
import type { Preview } from "../core/driver.js";
import { ProofwalkError } from "../core/errors.js";
import type { Outcome } from "../core/outcome.js";
import type { Planner } from "../core/planner.js";
import { count } from "../core/text.js";
import type { Ending } from "../journal/entries.js";
import type { Budget } from "../run/budget.js";
import { gravest } from "../run/endings.js";
import { ScreenGraph } from "../run/graph/graph.js";
import type { Run } from "../run/run.js";
import { type NotTheApp, otherOrigin } from "../run/start/first-screen.js";
import { actionText } from "../snapshot/action-text.js";
import { PlannerLoop } from "./loop.js";
import type { ExploreOptions, WalkPlan } from "./options.js";

/** It is filled in as the walk goes, so that it also tells of a walk that a fault has ended. */
export interface WalkResult {
  /** Why the walk did not begin on a screen of the app, if it did not. */
  notTheApp?: NotTheApp;
  /** It has checked a screen of the app. */
  begun?: boolean;
  /** How many steps the walk was allowed, or 0 after a narrow mission or a refused safety question. */
  searchSteps?: number;
  /** What a dry run would have done first. */
  preview?: Preview & { intent?: string };
}

interface WalkContext {
  options: ExploreOptions;
  budget: Budget;
  /** Stops all work. */
  signal: AbortSignal;
  result: WalkResult;
}

/** `main` has just been opened or restarted. A fault of one worker stops the others, and is thrown. */
export async function walk(main: Run, plan: WalkPlan, context: WalkContext): Promise<Ending> {
  const { limits, dryRun, workers } = context.options;
  const runs = [main];
  try {
    while (runs.length < (dryRun || limits.steps === 0 ? 1 : workers)) {
      const twin = await main.fork();
      if (!twin) throw new ProofwalkError("This target cannot be opened twice. Leave out --workers.");
      runs.push(twin);
    }
    return await walkWith(main, runs, plan, context);
  } finally {
    await Promise.allSettled(runs.slice(1).map((twin) => twin.finish()));
  }
}

async function walkWith(main: Run, runs: Run[], plan: WalkPlan, { options, budget, result, ...on }: WalkContext) {
  const { agents, mission, limits, dryRun, starts, progress } = options;
  const { secrets, executor } = main.driver;
  const absolute = (address: string): string => new URL(address, executor.info.startUrl).href;
  const graph = new ScreenGraph([], { mission, elsewhere: starts.filter((it) => it !== plan.start).map(absolute) });
  const planners = await agents.planners(runs);
  const steps = { limit: limits.steps, taken: 0 };
  const known = main.screensToReview().length;
  const halt = new AbortController();
  const signal = AbortSignal.any([on.signal, halt.signal]);
  let refused = false;
  const onStep = ({ verdict, replay, guard }: Outcome): void => {
    refused ||= guard === "safety";
    const screens = count(main.screensToReview().length, "screen");
    progress(`Step ${steps.taken}/${steps.limit}, ${screens}${budget.timeLeft}: ${actionText(replay)}: ${verdict}`, {
      passing: true,
    });
  };
  const onPreview = (preview: Preview, intent?: string): void => {
    result.preview = { ...preview, intent };
  };
  const work = async (run: Run, planner: Planner): Promise<Ending> => {
    const notTheApp = await run.setUp(graph, plan.start ? absolute(plan.start) : undefined);
    result.notTheApp = secrets.redactDeep(notTheApp) ?? result.notTheApp;
    if (notTheApp && !notTheApp.isFinding) return { status: "completed", reason: notTheApp.reason };
    const loop = { mission, steps, budget, signal, onStep, onPreview: dryRun ? onPreview : undefined };
    const ending = secrets.redactDeep(await new PlannerLoop(run, planner, loop).walk());
    if (!run.screen && !dryRun) result.notTheApp ??= { reason: `A walk checked no screen. ${ending.reason}` };
    // A script may have left for another origin while the first screen was checked.
    if (steps.taken === 0 && ending.status !== "app_left_foreground")
      result.notTheApp ??= otherOrigin(await run.driver.observe(), run.options.policy.origins, run.options.inSession);
    return ending;
  };
  const endings = await Promise.all(
    planners.map((planner, worker) => work(runs[worker] ?? main, planner).catch((error) => halt.abort(error))),
  );
  result.searchSteps = planners[0]?.narrow || refused ? 0 : steps.limit;
  const left = planners[0]?.leftOver?.();
  if (left) main.options.journal?.append("coverage", secrets.redactDeep(left));
  result.begun = !result.notTheApp && (main.screensToReview().length > known || !halt.signal.aborted);
  halt.signal.throwIfAborted();
  return secrets.redactDeep(gravest(endings.filter((ending) => ending !== undefined)));
}
