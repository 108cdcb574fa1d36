import { defineCommand } from "../command.js";
import { exportInput } from "./finding-input.js";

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
