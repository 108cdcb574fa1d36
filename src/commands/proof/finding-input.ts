// What the commands that work on findings take.
import { z } from "zod";
import { modelFlags } from "../model-flags.js";
import { exploreInput } from "../run/explore-input.js";
import { openFlags } from "../target/flags.js";

const { allowOrigin, allowWrites, allowDestructive, allowCursor, reset } = exploreInput.shape;
const { headed, offline, profile, storageState, connect, driver, wdaUrl, capabilities, url } = openFlags;

const runField = z.string().min(1).meta({ value: "RUN", description: "A run folder, or @session." });
const findingField = z
  .string()
  .min(1)
  .optional()
  .meta({ value: "ID", description: "One finding, by its id or its number in the report." });

export const recheckInput = z.strictObject({
  run: runField,
  finding: findingField,
  target: z.string().min(1).optional().meta({ value: "TARGET", description: "Another build to look in." }),
  out: z.string().min(1).optional().meta({ value: "DIR", description: "The folder for the pictures (RUN/recheck)." }),
  critic: modelFlags.critic.meta({
    value: "MODEL",
    description: "Who is asked whether a critic's finding still shows. By default you are, through review.",
  }),
  baseUrl: modelFlags.baseUrl,
  ...{ allowOrigin, allowWrites, allowDestructive, allowCursor, reset },
  ...{ headed, offline, profile, storageState, connect, driver, wdaUrl, capabilities, url },
});

export const exportInput = z.strictObject({
  run: runField,
  finding: findingField,
  format: z
    .enum(["playwright", "xcuitest", "journey"])
    .optional()
    .describe("Unless told, it goes by the extension of --out, and else by the target."),
  out: z.string().min(1).optional().meta({ value: "FILE", description: "Write the file, and do not print it." }),
  walk: z.boolean().optional().describe("Export the steps that were made, and not the findings."),
});
