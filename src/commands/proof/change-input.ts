import { z } from "zod";
import { stepSchema } from "../steps/parse.js";
import { nameSchema, targetFlags } from "../target/flags.js";
import { appFlags } from "../target/using.js";

const name = nameSchema.meta({ value: "NAME", description: "What to keep the picture as." });
const steps = (description: string) =>
  z.array(stepSchema).optional().meta({ flag: "step", value: "STEP", description });
const masks = (value: string, description: string) =>
  z.array(z.string().min(1)).optional().meta({ flag: "mask", value, description });
const ELEMENT_MASK = masks("ELEMENT", "Leave out every match of an element, or a box X,Y,W,H of the page.");

const resultFlags = {
  out: z.string().min(1).optional().meta({ value: "FILE", description: "Where to save the side-by-side picture." }),
  failOnChange: z.boolean().optional().describe("Exit 2 if anything changed."),
};

export const beforeInput = z.strictObject({
  name,
  ...appFlags,
  steps: steps("A step that leads to the screen. `after` makes it again."),
  masks: ELEMENT_MASK,
  full: z.boolean().default(true).describe("Only what is in view, and not the whole page."),
});

export const afterInput = z.strictObject({
  name,
  target: targetFlags.target.describe("Another build, in place of the target that `before` was given."),
  steps: steps("A step to make in place of those that `before` was given."),
  masks: ELEMENT_MASK,
  ...resultFlags,
});

export const compareInput = z.strictObject({
  before: z.string().min(1).meta({ value: "FILE", description: "The earlier picture: PNG, JPEG or WebP." }),
  after: z.string().min(1).meta({ value: "FILE", description: "The later one." }),
  masks: masks("X,Y,W,H", "Leave out a box, in pixels."),
  ...resultFlags,
});
