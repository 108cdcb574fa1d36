import { defineCommand } from "../command.js";
import { reviewInput } from "./review-input.js";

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
