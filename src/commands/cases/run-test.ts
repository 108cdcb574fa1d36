import { availableParallelism } from "node:os";
import type { z } from "zod";
import type { TestCase } from "../../core/cases.js";
import { messageOf, ProofwalkError, usageError } from "../../core/errors.js";
import { Secrets } from "../../core/secrets.js";
import { stringsIn, variablesIn } from "../../core/template.js";
import { buildReport } from "../../findings/assemble.js";
import { CASES_PLANNER } from "../../findings/cases/results.js";
import { Suite, type SuiteOptions } from "../../findings/cases/suite.js";
import type { Ending } from "../../journal/entries.js";
import { Journal } from "../../journal/journal.js";
import { failure, interruption } from "../../run/endings.js";
import { ScreenGraph } from "../../run/graph/graph.js";
import { type OpenRunOptions, openRun } from "../../run/start/open.js";
import type { Context } from "../context.js";
import { givenCases, readCases } from "../files/cases.js";
import { readJourney } from "../files/journey.js";
import { specOf } from "../files/spec.js";
import { policyOf } from "../run/policy.js";
import { openWithReset, resetOf } from "../run/reset.js";
import { claimOut, resultOf } from "../run/result.js";
import { withoutPassword } from "../target/credentials.js";
import { chosenTarget, openOptionsOf, requireTarget } from "../target/flags.js";
import type { testInput } from "./inputs.js";
import { testText } from "./test-text.js";

type TestInput = z.output<typeof testInput>;

const MOST_WORKERS = 4;

async function casesOf({ file, cases }: TestInput, context: Context): Promise<TestCase[]> {
  if ((file === undefined) === (cases === undefined)) throw usageError("test: give either a file of cases or --case.");
  const read = await (file === undefined ? givenCases(cases ?? [], context) : readCases(file, context));
  // A variable that is not set is an error before the first case, and not a blocked case.
  const steps = read.map((each) => each.steps);
  const secrets = new Secrets(await context.variables(variablesIn(steps)));
  for (const text of stringsIn(steps)) secrets.expand(text);
  return read;
}

async function runSuite(cases: TestCase[], opening: OpenRunOptions, options: SuiteOptions): Promise<Ending> {
  const run = await openRun(opening);
  const { secrets } = run.driver;
  try {
    for (const name of variablesIn(cases.map(({ steps }) => steps))) secrets.valueFor(name);
    const notTheApp = await run.setUp(new ScreenGraph());
    if (notTheApp) throw new ProofwalkError(notTheApp.reason);
    await run.observe();
    await new Suite(run, cases, options).run();
    return { status: "completed", reason: "All cases were run." };
  } catch (error) {
    throw secrets.redactError(error);
  } finally {
    await run.finish();
  }
}

export async function runTest(input: TestInput, context: Context) {
  const { signal, cwd } = context;
  const cases = await casesOf(input, context);
  const setup = input.setup === undefined ? undefined : await readJourney(input.setup, context);
  const target = chosenTarget(input, cwd) ?? setup?.target ?? requireTarget(input, context);
  if (target.startsWith("@"))
    throw usageError(
      "Each case starts afresh, so test takes a target and no session. To sign in, use --setup or `from`.",
    );
  const requirements = await specOf(input.spec, context);
  const openOptions = await openOptionsOf(input, context);
  const reset = await resetOf(input.reset, target, context);
  const { ignore: ignores } = await context.config();
  const folder = await claimOut(input.out, context);
  const journal = Journal.begin(folder, { mission: "", target: withoutPassword(target), planner: CASES_PLANNER });
  if (requirements) journal.append("requirements", { requirements });
  journal.note("Only the cases were judged. Use explore or plan for the built-in checks.");

  const left = new Map(cases.entries());
  const opening: OpenRunOptions = {
    ...{ journal, signal, hasStarts: false, conditions: openOptions.conditions ?? {} },
    setup: { steps: setup?.steps ?? [] },
    policy: policyOf({}, context),
    loginFlag: input.storageState ? "--storage-state" : input.profile && "--profile",
    open: (conditions, overrides) =>
      openWithReset(() => context.open(target, { ...openOptions, conditions, ...overrides }), reset),
  };
  const ending = await runSuite(cases, opening, {
    // A profile keeps what each case does, as a server would.
    workers: input.profile ? 1 : (input.workers ?? Math.min(MOST_WORKERS, availableParallelism())),
    resets: reset !== undefined,
    onResult(index, outcome, steps) {
      journal.append("case", { index, outcome, steps });
      left.delete(index);
      context.progress(`${cases.length - left.size} of ${cases.length}: ${outcome.result}`, {
        passing: true,
        minor: true,
      });
    },
  }).catch((error) => (signal.aborted ? interruption(signal) : failure(messageOf(error))));
  for (const [index, { name, requirement, from }] of left) {
    journal.append("case", {
      index,
      steps: [],
      outcome: { name, requirement, from, result: "blocked", held: 0, seen: "the run ended first" },
    });
  }
  journal.append("end", ending);
  journal.close();
  const report = await buildReport(folder, { ignores });
  const { cases: results = [], requirements: tested = [] } = report;
  return { ...(await resultOf(report, folder, testText(report, folder))), cases: results, requirements: tested };
}
