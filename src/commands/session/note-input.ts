import { z } from "zod";
import { SEVERITIES } from "../../core/finding.js";
import { element } from "../steps/verb.js";
import { targetFlags } from "../target/flags.js";

const summary = z.string().trim().min(1).max(2000).describe("What is wrong, in one sentence.");
const expected = z.string().max(2000).optional().meta({ value: "TEXT", description: "What should be there." });
const id = z.string().trim().min(1).meta({ value: "ID", description: "The id that note printed." });

export const noteInput = z.object({
  ...targetFlags,
  element: element.optional().meta({ value: "ELEMENT", description: "What is at fault. By default the whole screen." }),
  summary,
  assert: z
    .string()
    .min(1)
    .optional()
    .meta({ value: "STEP", description: "The right behaviour, as an expect step that fails now." }),
  severity: z.enum(SEVERITIES).default("medium").describe("How much it harms a user (medium)."),
  kind: z.string().optional().meta({
    value: "KIND",
    description: "One of the report's kinds (unmet-requirement with --assert, else visual).",
  }),
  expected,
  uncut: z.boolean().optional().describe("With --assert, keep every step of the session."),
});

export const changeInput = z.object({
  ...targetFlags,
  id,
  summary: summary.optional().meta({ value: "TEXT", description: "What is wrong, in one sentence." }),
  severity: z.enum(SEVERITIES).optional().describe("How much it harms a user."),
  expected,
});

export const dropInput = z.object({ ...targetFlags, id });
