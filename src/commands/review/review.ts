import { z } from "zod";
import { defineCommand } from "../command.js";

export const reviewInput = z.strictObject({
  run: z.string().min(1).meta({ value: "RUN", description: "A run folder, or @session." }),
  answers: z.string().min(1).optional().meta({
    value: "JSON",
    description: "Your answers by question id: JSON, a file that holds it, or - for standard input.",
  }),
  batch: z.int().min(1).max(200).default(6).describe("How many pictures to hand out at a time."),
  again: z.boolean().optional().describe("Forget your earlier answers, and start anew."),
});

export const review = defineCommand({
  name: "review",
  group: "explore",
  summary: "Judge a run's screens with your own eyes, in a vision model's place.",
  details:
    "It prints pictures to look at and how to answer. Your claims are checked against the screen, get a second look, " +
    "and go into the report. Repeat it until no question is left.",
  examples: ["review runs/latest", "review runs/latest --answers answers.json"],
  input: reviewInput,
  positionals: ["run"],
  run: async (input, context) => (await import("./run-review.js")).runReview(input, context),
  render: (result) => result.text,
});
