import { z } from "zod";
import { defineCommand } from "../command.js";

const name = z
  .string()
  .regex(/^\w+([.-]\w+)*$/, "must be letters and digits, with single dots or hyphens between them")
  .default("proofwalk")
  .meta({ value: "NAME", description: "The name of the run's artifact and comment (proofwalk)." });

const baseline = defineCommand({
  name: "github baseline",
  group: "setup",
  summary: "In a GitHub job, fetch the report of the base branch's run. The Action calls it.",
  examples: ["github baseline --out base.json"],
  local: true,
  input: z.object({
    name,
    out: z.string().min(1).meta({ value: "FILE", description: "Where to write it, if there is one." }),
  }),
  run: async (input, context) => (await import("./baseline.js")).fetchBaseline(input, context),
  render: ({ text }) => text,
});

const publish = defineCommand({
  name: "github publish",
  group: "setup",
  summary: "In a GitHub job, write a run's summary, annotations and comment. The Action calls it.",
  examples: ["github publish runs/latest"],
  local: true,
  input: z.object({
    run: z.string().min(1).meta({ value: "RUN", description: "A run folder." }),
    name,
    comment: z.boolean().default(true).describe("Write no comment on the pull request."),
  }),
  positionals: ["run"],
  run: async (input, context) => (await import("./publish.js")).publish(input, context),
  render: ({ text }) => text,
});

export const githubCommands = [baseline, publish] as const;
