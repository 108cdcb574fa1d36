import { explore } from "../../agents/explore.js";
import { ModelAndScout } from "../../agents/model/with-scout.js";
import type { Agents } from "../../agents/options.js";
import { createScouts } from "../../agents/scout/index.js";
import type { Policy, Preview } from "../../core/driver.js";
import { EXIT, ProofwalkError, usageError } from "../../core/errors.js";
import type { Planner } from "../../core/planner.js";
import { oneLine, quote } from "../../core/text.js";
import type { Limits } from "../../run/budget.js";
import type { Run } from "../../run/run.js";
import { actionText } from "../../snapshot/action-text.js";
import { nodeLabel } from "../../snapshot/node-text.js";
import { SourceTracker } from "../../source/tracker.js";
import { gitChanges } from "../changed/git-changes.js";
import type { Context } from "../context.js";
import { loadChecks } from "../files/checks.js";
import { readJourney } from "../files/journey.js";
import { specOf } from "../files/spec.js";
import { modelRequest } from "../model-flags.js";
import { parseSteps } from "../steps/parse.js";
import { withoutPassword } from "../target/credentials.js";
import { chosenTarget, openOptionsOf, requireTarget } from "../target/flags.js";
import { portableTarget } from "../target/parse.js";
import { readBaseline } from "./baseline.js";
import { type ExploreInput, LONGEST_SECONDS, secondsIn } from "./explore-input.js";
import { coverageGate } from "./min-coverage.js";
import { policyOf } from "./policy.js";
import { openWithReset, resetOf } from "./reset.js";
import { claimOut, type RunResult, resultOf } from "./result.js";
import { walkPlansOf } from "./walk-plans.js";

const DEFAULT_STEPS = { scout: 150, model: 25 };
/** For each walk of the scout, and more where it is given more steps than by default. */
const DEFAULT_SECONDS = 300;

export function limitsOf(
  input: Pick<ExploreInput, "maxSteps" | "maxTime" | "maxTokens">,
  byScout: boolean,
  walks: number,
): Limits {
  const { maxSteps: steps = DEFAULT_STEPS[byScout ? "scout" : "model"], maxTime, maxTokens: tokens } = input;
  if (maxTime !== undefined || !byScout)
    return { steps, tokens, seconds: maxTime === undefined ? undefined : secondsIn(maxTime) };
  const seconds = Math.round(DEFAULT_SECONDS * Math.max(1, walks) * Math.max(1, steps / DEFAULT_STEPS.scout));
  return { steps, tokens, seconds: Math.min(seconds, LONGEST_SECONDS), byDefault: true };
}

/** Makes the planner of a `mission`, whose caller chooses the steps. */
type CallerAsPlanner = (run: Run) => Planner;

/** A model that cannot be had, as for want of a key, fails the preflight. That still leaves a report. */
async function chooseAgents(
  input: ExploreInput,
  context: Context,
  caller?: CallerAsPlanner,
): Promise<Agents & { fault?: unknown }> {
  const [models, request] = await Promise.all([context.models(), modelRequest(input, context)]);
  try {
    const { planner, model: writer, critic, announcement } = await models.choose(request);
    if (planner && input.workers > 1)
      throw usageError("--workers is for the scout. Leave it out, or add --model scout.");
    const unused = [planner];
    const newModel = async () => (await models.choose(request)).planner;
    let mixed: ModelAndScout | undefined;
    const planners: Agents["planners"] = async (runs) => {
      // Said once the target is open, so that a failed preflight is one line.
      if (unused.length > 0) context.progress(announcement);
      const [run] = runs;
      const model = unused.pop() ?? (planner && (await newModel()));
      if (run && caller) return [caller(run)];
      const scoutSteps = input.maxSteps === undefined ? DEFAULT_STEPS.scout : 0;
      mixed = run && model && new ModelAndScout(run, model, { newModel, scoutSteps, wide: input.spec !== undefined });
      return mixed ? [mixed] : createScouts(runs);
    };
    const testSpec: Agents["testSpec"] = async (run, options) => {
      if (!writer || !mixed || mixed.narrow) return;
      const { testSpecification } = await import("../../agents/model/spec-test.js");
      await testSpecification(run, { ...options, model: writer, parseSteps });
    };
    return { name: caller ? "caller" : (planner?.name ?? "scout"), planners, critic, testSpec };
  } catch (fault) {
    if (!(fault instanceof ProofwalkError) || fault.exit === EXIT.usage) throw fault;
    return { name: input.model ?? "none", planners: () => Promise.reject(fault), fault };
  }
}

function previewText({ action, element, rawPoint, refusal, intent }: Preview & { intent?: string }): string {
  const lines = [
    `Dry run. First action: ${actionText(action)}`,
    element && `Handle: ${element.ref} ${nodeLabel(element)} (${oneLine(element.selector)})`,
    rawPoint && `Handle: none. No control is at ${rawPoint.x},${rawPoint.y}, so the point itself would be used.`,
    intent && `Intent: ${quote(intent, 300)}`,
    refusal ? `Guards: ${refusal.verdict}, ${refusal.summary}` : "Guards: it would be performed.",
  ];
  return lines.filter(Boolean).join("\n");
}

export async function runExplore(
  input: ExploreInput,
  context: Context,
  caller?: CallerAsPlanner,
): Promise<RunResult & { preview?: Preview }> {
  const { signal, progress, cwd } = context;
  const setup = input.setup === undefined ? undefined : await readJourney(input.setup, context);
  const target = chosenTarget(input, cwd) ?? setup?.target ?? requireTarget(input, context);
  const portable = portableTarget(target, cwd);
  const { walks, starts } = await walkPlansOf(input, portable, context);
  const openOptions = await openOptionsOf({ ...input, viewport: undefined, device: undefined }, context);
  const reset = await resetOf(input.reset, target, context);
  if (reset && input.workers > 1)
    throw usageError("--reset would restore the data under the other workers. Leave out --workers.");
  const requirements = await specOf(input.spec, context);
  const baseline = await readBaseline(input.baseline, context);
  const changed = input.changed ?? (await context.config()).changed;
  const sources = new SourceTracker(cwd, changed ? await gitChanges(changed, cwd) : undefined);
  const { ignore: ignores, exclude = [] } = await context.config();
  const shortfall = coverageGate(input.minCoverage, baseline);
  const checks = await loadChecks(context);
  const agents = await chooseAgents(input, context, caller);
  const login = (target.startsWith("@") && context.sessions.find(target.slice(1))?.flags) || input;
  const policy: Policy = {
    ...policyOf(input, context),
    exclude: [...exclude, ...(input.exclude ?? [])],
    resets: reset !== undefined,
    signedIn: Boolean(setup || input.storageState || input.profile || target.startsWith("@")),
    throwaway: !target.startsWith("@"),
    trials: agents.name === "scout",
  };
  const folder = await claimOut(input.out, context);
  const { report, preview } = await explore({
    ...{ folder, agents, walks, starts, sources, baseline, requirements, ignores, checks, signal, progress },
    ...{ workers: input.workers, dryRun: input.dryRun, sweep: input.sweep, a11y: input.a11y, confirm: input.confirm },
    target: withoutPassword(target),
    mission: [input.mission, agents.name !== "scout" && sources.focus?.briefing].filter(Boolean).join(" "),
    setup: setup?.steps ?? [],
    policy,
    limits: limitsOf(input, agents.name === "scout", walks.length),
    loginFlag: login.storageState ? "--storage-state" : login.profile && "--profile",
    open: (conditions, overrides) =>
      agents.fault
        ? Promise.reject(agents.fault)
        : openWithReset(() => context.open(target, { ...openOptions, conditions, ...overrides }), reset),
  });
  if (report.status === "error") progress(`proofwalk: ${report.reason}`, { repeated: true });
  const plain = await resultOf(report, folder);
  const tooLittle = shortfall(report);
  const result = tooLittle ? { ...plain, tooLittle, text: `${plain.text}\n${tooLittle}` } : plain;
  return preview ? { ...result, preview, text: `${previewText(preview)}\n\n${result.text}` } : result;
}
