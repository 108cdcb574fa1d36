import { dirname, resolve } from "node:path";
import { z } from "zod";
import type { Action, Locator } from "../../core/action.js";
import type { TestCase } from "../../core/cases.js";
import { keptNamesIn } from "../../core/computed-values.js";
import { usageError } from "../../core/errors.js";
import { SEVERITIES } from "../../core/finding.js";
import { mapLocators } from "../../core/step-texts.js";
import { stringsIn, variablesIn } from "../../core/template.js";
import { count, fold, oneLine, quote } from "../../core/text.js";
import { isBound } from "../../step/replay.js";
import type { Caller } from "../context.js";
import { expandStep, MAX_STEPS } from "../steps/parse.js";
import { prepareSteps } from "../steps/prepare.js";
import { didYouMean, validate } from "../validate.js";
import { lineFinder, parseJson, readInput, refuseNewer } from "./json-file.js";

const MAX_CASES = 1000;

/** Its steps are checked one by one, so that an error can name the step. */
const caseSchema = z.strictObject({
  name: z.string().trim().min(1).max(300).describe("The right behaviour, in a few words."),
  requirement: z.string().trim().min(1).max(2000).optional().describe("What the specification asks for, or its id."),
  from: z.string().trim().min(1).optional().describe("An earlier case, at whose end this one begins."),
  severity: z.enum(SEVERITIES).default("medium").describe("Of its finding, if it fails."),
  steps: z.array(z.unknown()).min(1).max(MAX_STEPS),
});

const casesSchema = z.strictObject({
  $schema: z.string().optional(),
  schema_version: z.literal(1).optional(),
  cases: z.array(caseSchema).min(1).max(MAX_CASES),
});

const KEYS = [...Object.keys(casesSchema.shape), ...Object.keys(caseSchema.shape)];

/** Names the place of a value for an error. */
type Where = (path: readonly PropertyKey[]) => string;

export function refuseRefs(action: Action, label: string): void {
  mapLocators(action, (locator: Locator) => {
    if (!isBound(locator)) return locator;
    throw usageError(
      `${label}: it runs from a fresh start, which has no refs or marks. Name the element by its label.`,
    );
  });
}

function checkStep(action: Action, kept: Set<string>, label: string): void {
  refuseRefs(action, label);
  const unknown = stringsIn(action)
    .flatMap(keptNamesIn)
    .find((name) => !kept.has(name));
  if (unknown)
    throw usageError(`${label}: {{@${unknown}}} is not kept before it. Add keep:${unknown}=ELEMENT to this case.`);
  if (action.verb === "keep") kept.add(action.name);
}

async function checked(
  value: unknown,
  where: Where,
  folders: string[],
  caller: Caller,
  starts: string[],
): Promise<TestCase[]> {
  refuseNewer(value, where([]));
  const whole = Array.isArray(value) ? { cases: value } : value;
  const at: Where = (path) => where(Array.isArray(value) ? path.slice(1) : path);
  const cases: TestCase[] = [];
  for (const [index, written] of validate(casesSchema, whole, { label: at, keys: KEYS }).cases.entries()) {
    const { name } = written;
    const names = cases.map((earlier) => earlier.name);
    const from = [...names, ...starts].find((each) => fold(each) === fold(written.from ?? "")) ?? written.from;
    if (names.some((earlier) => fold(earlier) === fold(name)))
      throw usageError(`${at(["cases", index, "name"])}: two cases are named ${quote(name)}. Rename one.`);
    if (from !== undefined && ![...names, ...starts].includes(from)) {
      const advice = didYouMean(from, [...names, ...starts]) || " Put that case before this one.";
      throw usageError(`${at(["cases", index, "from"])}: no earlier case is named ${quote(from)}.${advice}`);
    }
    const kept = new Set<string>();
    const steps: Action[] = [];
    for (const [number, step] of written.steps.entries()) {
      // Finding a line takes time, so it is done only for a step that is wrong.
      const read = (label: string): Action[] => {
        const actions = expandStep(step, label);
        for (const action of actions) checkStep(action, kept, label);
        return actions;
      };
      try {
        steps.push(...read(""));
      } catch {
        read(`${at(["cases", index, "steps", number])}: step ${number + 1} of ${quote(name, 60)}`);
      }
      if (steps.length > MAX_STEPS)
        throw usageError(`${at(["cases", index])}: more than ${count(MAX_STEPS, "step")}. Split them.`);
    }
    cases.push({ ...written, from, steps: await prepareSteps(steps, folders) });
  }
  await caller.variables(variablesIn(cases.map(({ steps }) => steps)));
  return cases;
}

/** Reads and checks a file of cases, or standard input for `-`, and asks the caller for its variables. `from` may also name one of `starts`. */
export async function readCases(file: string, caller: Caller, starts: string[] = []): Promise<TestCase[]> {
  const path = resolve(caller.cwd, file);
  const label = file === "-" ? "stdin" : oneLine(file, 300);
  const bytes = file === "-" ? await caller.stdin() : await readInput(path, "a JSON file");
  const value = await parseJson(bytes, label);
  const lineOf = await lineFinder(bytes, label);
  return checked(value, (at) => `${label}, line ${lineOf(at)}`, [dirname(path), caller.cwd], caller, starts);
}

/** Cases that are given in the command itself, as objects or as JSON text. */
export async function givenCases(
  given: readonly unknown[],
  caller: Caller,
  starts: string[] = [],
): Promise<TestCase[]> {
  const read = (each: unknown, index: number) =>
    typeof each === "string" ? parseJson(Buffer.from(each), `case ${index + 1}`) : each;
  const where: Where = ([index]) => (typeof index === "number" ? `case ${index + 1}` : "cases");
  return checked(await Promise.all(given.map(read)), where, [caller.cwd], caller, starts);
}
