import { availableParallelism } from "node:os";
import type { z } from "zod";
import type { TestCase } from "../../core/cases.js";
import { messageOf, ProofwalkError, usageError } from "../../core/errors.js";
import { Secrets } from "../../core/secrets.js";
import { stringsIn, variablesIn } from "../../core/template.js";
import { fold, oneLine, quote } from "../../core/text.js";
import { buildReport } from "../../findings/assemble.js";
import { CASES_PLANNER, caseFinding } from "../../findings/cases/results.js";
import { Suite, type SuiteOptions, stepsTo } from "../../findings/cases/suite.js";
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
import { droppedIds, type EarlierRun, earlierRun, withTheirStarts } from "./earlier-run.js";
import type { testInput } from "./inputs.js";
import { testText } from "./test-text.js";

type TestInput = z.output<typeof testInput>;

const MOST_WORKERS = 4;
const ALL_RUN: Ending = { status: "completed", reason: "All cases were run." };

async function casesOf({ file, cases, drop }: TestInput, earlier: TestCase[], context: Context): Promise<TestCase[]> {
  if (drop && !file && !cases) return [];
  if ((file === undefined) === (cases === undefined)) throw usageError("test: give either a file of cases or --case.");
  const starts = earlier.map(({ name }) => name);
  const given = await (file ? readCases(file, context, starts) : givenCases(cases ?? [], context, starts));
  const read = withTheirStarts(given, earlier);
  // A variable that is not set is an error before the first case, and not a blocked case.
  const steps = read.map((each) => each.steps);
  const secrets = new Secrets(await context.variables(variablesIn(steps)));
  for (const { name, steps: own } of read.filter((each) => !given.includes(each))) {
    const [unset] = variablesIn(own).filter((variable) => secrets.valueFor(variable) === undefined);
    if (unset && stringsIn(own).some((text) => text.includes(`{{${unset}}}`)))
      throw usageError(
        `${quote(name)} has to run again, and the run does not store its secret. Add that case to the file, or set ${unset}.`,
      );
  }
  for (const text of stringsIn(steps)) secrets.expand(text);
  return read;
}

async function runSuite(cases: TestCase[], opening: OpenRunOptions, options: SuiteOptions): Promise<Ending> {
  if (cases.length === 0) return ALL_RUN;
  const run = await openRun(opening);
  const { secrets } = run.driver;
  try {
    for (const name of variablesIn(cases.map(({ steps }) => steps))) secrets.valueFor(name);
    const notTheApp = await run.setUp(new ScreenGraph());
    if (notTheApp) throw new ProofwalkError(notTheApp.reason);
    await run.observe();
    await new Suite(run, cases, options).run();
    return ALL_RUN;
  } catch (error) {
    throw secrets.redactError(error);
  } finally {
    await run.finish();
  }
}

/** Journals each result at its case's place, which for a new case is the next. `left` are those that have none yet. */
function resultWriter(journal: Journal, cases: TestCase[], earlier: EarlierRun["cases"] = []) {
  const left = new Set(cases);
  const next = Math.max(-1, ...earlier.map(({ index }) => index)) + 1;
  const write: SuiteOptions["onResult"] = (testCase, outcome) => {
    const { name, severity } = testCase;
    const index = earlier.find((each) => fold(each.name) === fold(name))?.index ?? next + cases.indexOf(testCase);
    const steps = stepsTo(name, cases);
    journal.append("case", { index, outcome, steps, earlier: steps.length - testCase.steps.length, severity });
    left.delete(testCase);
  };
  return { left, write };
}

async function beginJournal(target: string, earlier: EarlierRun | undefined, { out }: TestInput, context: Context) {
  const run = { mission: "", target: withoutPassword(target), planner: CASES_PLANNER };
  if (earlier && earlier.journal.run.target !== run.target)
    throw usageError(`--into: that run tested ${oneLine(earlier.journal.run.target)}. Name the same target.`);
  if (earlier) return Journal.resume(earlier.journal);
  const journal = Journal.begin(await claimOut(out, context), run);
  journal.note("Only the cases were judged. Use explore or plan for the built-in checks.");
  return journal;
}

export async function runTest(input: TestInput, context: Context) {
  const { signal, cwd } = context;
  if (input.drop && !input.into) throw usageError("test: --drop takes a case out of the run that --into names.");
  if (input.into && input.out) throw usageError("test: give either --into or --out, not both.");
  const earlier = input.into === undefined ? undefined : await earlierRun(input.into, context);
  const dropped = earlier ? droppedIds(input.drop ?? [], earlier) : [];
  const kept = earlier?.cases.filter(({ name }) => !dropped.includes(caseFinding(name))) ?? [];
  const cases = await casesOf(input, kept, context);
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
  const journal = await beginJournal(target, earlier, input, context);
  if (requirements) journal.append("requirements", { requirements });
  const again = earlier ? cases.map(({ name }) => caseFinding(name)) : [];
  for (const finding of [...dropped, ...again]) journal.append("withdrawn", { finding });

  const { left, write } = resultWriter(journal, cases, earlier?.cases);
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
    onResult(testCase, outcome) {
      write(testCase, outcome);
      const line = `${cases.length - left.size} of ${cases.length}: ${outcome.result}`;
      context.progress(line, { passing: true, minor: true });
    },
  }).catch((error) => (signal.aborted ? interruption(signal) : failure(messageOf(error))));
  for (const testCase of left) {
    const { name, requirement, from } = testCase;
    write(testCase, { name, requirement, from, result: "blocked", held: 0, seen: "the run ended first" });
  }
  journal.append("end", ending);
  await journal.close();
  const { folder } = journal;
  const report = await buildReport(folder, { ignores });
  const { cases: results = [], requirements: tested = [] } = report;
  const text = testText(report, folder, earlier && cases.map(({ name }) => name));
  return { ...(await resultOf(report, folder, text)), cases: results, requirements: tested };
}
