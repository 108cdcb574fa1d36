import { z } from "zod";
import { exploreInput } from "../run/explore-input.js";
import { stepSchema } from "../steps/parse.js";
import { targetFlags } from "../target/flags.js";

const MISSION_STEPS = 60;

export const missionInput = exploreInput
  .omit({
    model: true,
    critic: true,
    baseUrl: true,
    store: true,
    maxTokens: true,
    dryRun: true,
    workers: true,
    shard: true,
    session: true,
  })
  .extend({
    maxSteps: z.int().min(1).default(MISSION_STEPS).describe(`Steps for each walk (${MISSION_STEPS}).`),
  });

export const turnInput = z.strictObject({
  ...targetFlags,
  steps: z.array(stepSchema).default([]).meta({ flag: "step", value: "STEP", description: "One step." }),
  intent: z
    .string()
    .max(300)
    .optional()
    .meta({ value: "TEXT", description: "Why you make these steps, for the report." }),
  done: z.string().max(2000).optional().meta({
    value: "TEXT",
    description: "End the mission after these steps, and say what you did. A last step that is an assertion checks it.",
  }),
});
