// The run that `test --into` adds to, so that mending a few cases does not mean running them all again.
import type { TestCase } from "../../core/cases.js";
import { usageError } from "../../core/errors.js";
import { fold, oneLine, quote } from "../../core/text.js";
import { CASES_PLANNER, caseFinding, standingCases } from "../../findings/cases/results.js";
import { type ReadJournal, readJournal } from "../../journal/read.js";
import type { Context } from "../context.js";
import { didYouMean } from "../validate.js";

export interface EarlierRun {
  journal: ReadJournal;
  /** Its cases, each with its place in the report. */
  cases: (TestCase & { index: number })[];
}

export async function earlierRun(run: string, context: Context): Promise<EarlierRun> {
  const journal = readJournal(await context.runFolder(run.replace(/(^|[\\/])report\.\w+$/, "$1.")));
  if (journal.run.planner !== CASES_PLANNER)
    throw usageError(`--into takes a run that test made, and ${oneLine(run)} is none.`);
  const cases = standingCases(journal.entries).map(({ index, outcome: { name, requirement, from }, steps, ...own }) => {
    const { earlier = 0, severity = "medium" } = own;
    return { index, name, requirement, from, severity, steps: steps.slice(earlier) };
  });
  return { journal, cases };
}

/** The ids under which these cases are withdrawn. Each is named by its name, or by its finding. */
export function droppedIds(named: readonly string[], { cases }: EarlierRun): string[] {
  const names = cases.map(({ name }) => name);
  return named.map((given) => {
    const name = names.find((each) => fold(each) === fold(given) || caseFinding(each) === given);
    if (name) return caseFinding(name);
    throw usageError(`--drop: the run has no case ${quote(given)}.${didYouMean(given, names)}`);
  });
}

/** The cases, each after the one that it is `from`, which is taken from the earlier run if it is not among them. */
export function withTheirStarts(cases: readonly TestCase[], earlier: readonly TestCase[]): TestCase[] {
  const met = new Set<TestCase>();
  const ordered: TestCase[] = [];
  const add = (testCase: TestCase): void => {
    if (met.has(testCase)) return;
    met.add(testCase);
    const start = [...cases, ...earlier].find(({ name }) => name === testCase.from);
    if (start) add(start);
    if (testCase.from !== undefined && !(start && ordered.includes(start)))
      throw usageError(`${quote(testCase.name)} is from ${quote(testCase.from)}, which cannot be run before it.`);
    ordered.push(testCase);
  };
  // What began at the end of a case that is now another has to be run again too.
  const renewed = new Set(cases.map(({ name }) => fold(name)));
  const follows = ({ from }: TestCase, depth = earlier.length): boolean => {
    const start = earlier.find(({ name }) => name === from);
    return from !== undefined && (renewed.has(fold(from)) || Boolean(start && depth > 0 && follows(start, depth - 1)));
  };
  for (const testCase of [...cases, ...earlier.filter((each) => !renewed.has(fold(each.name)) && follows(each))])
    add(testCase);
  return ordered;
}
