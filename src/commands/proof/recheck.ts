import { EXIT } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import { recheckInput } from "./finding-input.js";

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
