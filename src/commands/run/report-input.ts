import { z } from "zod";
import { modelFlags } from "../model-flags.js";
import { resultFlags } from "./result.js";

export const reportInput = z.strictObject({
  run: z.string().min(1).meta({ value: "RUN", description: "A run folder, or @session." }),
  finding: z.string().min(1).optional().meta({ value: "ID", description: "With --format, this finding alone." }),
  format: z.enum(["issue", "junit", "sarif"]).optional().describe("Print the report in this format."),
  zip: z.boolean().optional().describe("Bundle the folder as <run>.zip."),
  out: z
    .string()
    .min(1)
    .optional()
    .meta({ value: "PATH", description: "The file for --format or --zip. Without them, a folder to copy the run to." }),
  critic: modelFlags.critic.describe("Have a model judge the saved screens: a provider with an optional :<id>."),
  baseUrl: modelFlags.baseUrl,
  store: modelFlags.store,
  ...resultFlags,
});
