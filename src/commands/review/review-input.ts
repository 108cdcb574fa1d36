import { z } from "zod";

export const reviewInput = z.strictObject({
  run: z.string().min(1).meta({ value: "RUN", description: "A run folder, or @session." }),
  answers: z.string().min(1).optional().meta({
    value: "JSON",
    description: "Your answers by question id: JSON, a file that holds it, or - for standard input.",
  }),
  batch: z.int().min(1).max(200).default(6).describe("How many pictures to hand out at a time."),
  again: z.boolean().optional().describe("Forget your earlier answers, and start anew."),
});
