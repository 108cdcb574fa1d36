import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import type { Action } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import { variablesIn } from "../../core/template.js";
import { oneLine } from "../../core/text.js";
import { JOURNAL_FILE } from "../../journal/folder.js";
import type { Caller } from "../context.js";
import { parseSteps } from "../steps/parse.js";
import { prepareSteps } from "../steps/prepare.js";
import { portableTarget } from "../target/parse.js";
import { validate } from "../validate.js";
import { parseJson, readJsonFile, refuseNewer } from "./json-file.js";

const side = z.int().min(100).max(10_000);

const conditionsSchema = z.strictObject({
  viewport: z.strictObject({ width: side, height: side }).optional(),
  device: z.string().optional(),
  scale: z.number().min(0.5).max(4).optional(),
  touch: z.boolean().optional(),
  mobile: z.boolean().optional(),
  userAgent: z.string().optional(),
  appearance: z.enum(["light", "dark"]).optional(),
  locale: z.string().optional(),
  rtl: z.boolean().optional(),
  textScale: z.number().min(0.5).max(4).optional(),
  orientation: z.enum(["portrait", "landscape"]).optional(),
}) satisfies z.ZodType<Conditions>;

/** Its steps are checked one by one, so that an error can name the step. */
export const journeySchema = z.strictObject({
  $schema: z.string().optional(),
  schema_version: z.literal([1, 2]).optional(),
  name: z.string().optional(),
  description: z.string().optional(),
  target: z.string().min(1).optional().describe("A path is relative to the journey's file."),
  conditions: conditionsSchema.optional().describe("How the app is shown."),
  steps: z.array(z.unknown()),
});

export interface ReadJourney {
  target?: string;
  conditions?: Conditions;
  steps: Action[];
}

/** A path is looked for in each folder. A target that is wrong in all is left for whoever opens it to explain. */
function targetFrom(target: string, folders: readonly string[]): string {
  for (const folder of folders) {
    try {
      return portableTarget(target, folder);
    } catch {}
  }
  return target;
}

/** Version 1 wrote the app's own braces into a finding's journey. The run's journal tells them from the user's. */
async function upgraded(steps: Action[], path: string): Promise<Action[]> {
  if (variablesIn(steps).length === 0) return steps;
  const folder = dirname(await realpath(path).catch(() => path));
  if (basename(folder) !== "findings" || !existsSync(join(dirname(folder), JOURNAL_FILE))) return steps;
  const [{ readJournal }, { upgradeJourney }] = await Promise.all([
    import("../../journal/read.js"),
    import("../../journal/version-1.js"),
  ]);
  const { run, entries } = readJournal(dirname(folder));
  return upgradeJourney(steps, run, entries);
}

/** Reads and checks a journey file, or standard input for `-`, and asks the caller for its variables. */
export async function readJourney(file: string, caller: Caller): Promise<ReadJourney> {
  const path = resolve(caller.cwd, file);
  const label = file === "-" ? "stdin" : oneLine(file, 300);
  const value = file === "-" ? await parseJson(await caller.stdin(), label) : await readJsonFile(path);
  refuseNewer(value, label, 2);
  const whole = Array.isArray(value) ? { steps: value } : value;
  const { schema_version, target, conditions, steps } = validate(journeySchema, whole, {
    label,
    keys: Object.keys(journeySchema.shape),
  });
  const folders = [dirname(path), caller.cwd];
  const parsed = parseSteps(steps, label);
  const actions = await prepareSteps(schema_version === 1 ? await upgraded(parsed, path) : parsed, folders);
  await caller.variables(variablesIn([target, actions]));
  return { target: target && targetFrom(target, folders), conditions, steps: actions };
}
