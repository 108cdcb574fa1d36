import { z } from "zod";
import { EXIT } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import { exploreInput } from "../run/explore-input.js";
import { openFlags } from "../target/flags.js";

const { allowOrigin, allowWrites, allowDestructive, allowCursor } = exploreInput.shape;
const { headed, offline, profile, storageState, connect, driver, wdaUrl, capabilities, url } = openFlags;

export const runField = z.string().min(1).meta({ value: "RUN", description: "A run folder, or @session." });
export const findingField = z
  .string()
  .min(1)
  .optional()
  .meta({ value: "ID", description: "One finding, by its id or its number in the report." });

export const recheckInput = z.strictObject({
  run: runField,
  finding: findingField,
  target: z.string().min(1).optional().meta({ value: "TARGET", description: "Another build to look in." }),
  out: z.string().min(1).optional().meta({ value: "DIR", description: "The folder for the pictures (RUN/recheck)." }),
  ...{ allowOrigin, allowWrites, allowDestructive, allowCursor },
  ...{ headed, offline, profile, storageState, connect, driver, wdaUrl, capabilities, url },
});

export const recheck = defineCommand({
  name: "recheck",
  group: "proof",
  summary: "Replay a run's findings, and say of each: still there, fixed, or could not get there.",
  details: "It exits 2 while any is still there, and else 3 if one could not be reached.",
  examples: ["recheck runs/run-20260101-120000", "recheck runs/latest 3 --target localhost:4000"],
  input: recheckInput,
  positionals: ["run", "finding"],
  fresh: true,
  run: async (input, context) => (await import("./run-recheck.js")).runRecheck(input, context),
  render: (result) => result.text,
  exit({ findings }) {
    if (findings.some(({ state }) => state === "still_there")) return EXIT.findings;
    return findings.some(({ state }) => state === "not_reached") ? EXIT.notDone : EXIT.ok;
  },
});
