// What `plan` and `test` take.
import { z } from "zod";
import { limitFlag } from "../limit.js";
import { exploreInput } from "../run/explore-input.js";
import { openFlags, targetFlags } from "../target/flags.js";

const { spec, setup, serve, reset, out, start, maxTime, allowOrigin, allowWrites, allowDestructive } =
  exploreInput.shape;

export const planInput = z.strictObject({
  ...targetFlags,
  ...{ spec, setup, serve, reset, out, start, maxTime, allowOrigin, allowWrites, allowDestructive },
  maxSteps: z.int().min(0).default(60).describe("The steps of its walk (60)."),
  maxChars: limitFlag.maxChars.describe("The most characters to print (6000). 0 lifts the limit."),
  ...openFlags,
});

export const testInput = z.strictObject({
  ...targetFlags,
  file: z
    .string()
    .min(1)
    .optional()
    .meta({ value: "FILE", description: "The cases, as JSON, or - for standard input." }),
  cases: z
    .array(z.union([z.string(), z.looseObject({})]))
    .optional()
    .meta({ flag: "case", value: "JSON", description: 'In place of a file, one case: {"name": "…", "steps": ["…"]}.' }),
  ...{ spec, setup, serve, reset, out },
  into: z.string().min(1).optional().meta({
    value: "RUN",
    description: "Add the cases to an earlier run of test. One with the same name takes the earlier one's place.",
  }),
  drop: z.array(z.string().min(1)).optional().meta({
    value: "CASE",
    description: "With --into, take a case out of the run, by its name or its finding's id.",
  }),
  workers: z.int().min(1).max(32).optional().describe("How many cases may run at once, while none writes to a server."),
  ...openFlags,
});
