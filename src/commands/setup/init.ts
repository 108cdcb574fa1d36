import { z } from "zod";
import { defineCommand } from "../command.js";

const initInput = z.object({
  target: z
    .string()
    .min(1)
    .optional()
    .meta({ value: "TARGET", description: "The app's address, in place of the one that init reads." }),
  serve: z.string().min(1).optional().meta({ value: "CMD", description: "The command that starts it, likewise." }),
  workflow: z.boolean().optional().describe("Also write a GitHub workflow that explores each pull request."),
  skill: z.boolean().optional().describe("Also install the skill for coding agents."),
});

export const init = defineCommand({
  name: "init",
  group: "setup",
  summary: "Read this project and write its config, so that a bare `proofwalk explore` works.",
  details: "It also has git ignore the run folders. What a config or a workflow already says is kept.",
  examples: ["init", "init --workflow --skill", 'init --target localhost:8000 --serve "python manage.py runserver"'],
  local: true,
  input: initInput,
  run: async (input, context) => (await import("./run-init.js")).runInit(input, context),
  render: ({ summary, files }) =>
    [
      summary,
      ...files.map(({ file, change }) => `${change.padEnd(9)} ${file}`),
      "Next: npx --no proofwalk explore",
    ].join("\n"),
});
