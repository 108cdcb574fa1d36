import { EXIT } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import { runExit } from "../run/result.js";
import { planInput, testInput } from "./inputs.js";

const plan = defineCommand({
  name: "plan",
  group: "explore",
  summary:
    "Walk an app once, and print a short map to write cases from: pages, fields, lists and what the checks found.",
  details: "With --spec it numbers the requirements, and says of which it saw no sign.",
  examples: ["plan localhost:3000 --spec SPEC.md"],
  input: planInput,
  positionals: ["target"],
  run: async (input, context) =>
    (await import("../serve/serve.js")).withServer(input, context, (await import("./run-plan.js")).runPlan),
  render: (result) => result.text,
  exit: (result) => runExit(result, {}),
});

const test = defineCommand({
  name: "test",
  group: "explore",
  summary: "Run cases, each from a fresh start, and report each one that fails as a finding.",
  details:
    'A file is {"schema_version": 1, "cases": [{"name": "…", "requirement": "R1", "from": "…", "steps": ["press:Save", ' +
    '"expect:Saved"]}]}. A case fails when an assertion does not hold twice (exit 2), and is blocked when another step fails (exit 3).',
  examples: ["test localhost:3000 cases.json --spec SPEC.md", "test localhost:3000 - < cases.json"],
  input: testInput,
  positionals: ["target", "file"],
  run: async (input, context) =>
    (await import("../serve/serve.js")).withServer(input, context, (await import("./run-test.js")).runTest),
  render: (result) => result.text,
  exit({ status, cases }) {
    if (status === "error") return EXIT.error;
    const some = (result: string): boolean => cases.some((each) => each.result === result);
    return some("fail") ? EXIT.findings : some("blocked") ? EXIT.notDone : EXIT.ok;
  },
});

export const caseCommands = [plan, test] as const;
