import { resolve } from "node:path";
import { z } from "zod";
import { type Action, actionSchema } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import type { Context } from "../context.js";
import { validate } from "../validate.js";
import { parseJson, readJsonFile, refuseNewer } from "./json-file.js";

export interface ReadJourney {
  target?: string;
  conditions?: Conditions;
  steps: Action[];
}

/** Reads and checks a journey file, or standard input for `-`. */
export async function readJourney(file: string, context: Context): Promise<ReadJourney> {
  const value =
    file === "-" ? await parseJson(await context.stdin(), "stdin") : await readJsonFile(resolve(context.cwd, file));
  refuseNewer(value, file);
  return validate(z.object({ target: z.string().optional(), steps: z.array(actionSchema) }), value, { label: file });
}
