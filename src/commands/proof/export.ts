import { z } from "zod";
import { defineCommand } from "../command.js";
import { findingField, runField } from "./recheck.js";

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

export const exportCommand = defineCommand({
  name: "export",
  group: "proof",
  summary: "Turn a finding, a run or a session into a Playwright test, an XCUITest or a journey.",
  details: "A finding's Playwright test fails until the defect is fixed. Secrets stay references to the environment.",
  examples: [
    "export runs/latest 1 --out tests/total.spec.ts",
    "export @shop --out checkout.json",
    "export runs/latest --walk --format xcuitest",
  ],
  input: exportInput,
  positionals: ["run", "finding"],
  run: async (input, context) => (await import("./run-export.js")).runExport(input, context),
  render: ({ file, source }) => file ?? source.trimEnd(),
});
