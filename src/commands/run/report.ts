import { defineCommand } from "../command.js";
import { reportInput } from "./report-input.js";
import { reportExit } from "./result.js";

export const report = defineCommand({
  name: "report",
  group: "explore",
  summary: "Write a run's report again from its journal, or print it for an issue or for CI.",
  details: "It needs only the run folder, so it also works after a run was killed.",
  examples: [
    "report runs/run-20260101-120000",
    "report @shop",
    "report runs/latest --format issue",
    "report runs/latest --critic gemini",
  ],
  input: reportInput,
  positionals: ["run", "finding"],
  run: async (input, context) => (await import("./run-report.js")).runReport(input, context),
  render: (result) => result.text,
  exit: reportExit,
});
