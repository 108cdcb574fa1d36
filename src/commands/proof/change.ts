import { z } from "zod";
import { EXIT } from "../../core/errors.js";
import type { Comparison } from "../../proof/change/compare.js";
import { defineCommand } from "../command.js";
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

const work = () => import("./run-change.js");

type Shown = Comparison & { picture: string };

const comparing = {
  group: "proof",
  render: ({ picture, summary }: Shown) => `${summary}\n${picture}`,
  exit: ({ changed }: Shown, { failOnChange }: { failOnChange?: boolean }) =>
    changed && failOnChange ? EXIT.findings : EXIT.ok,
} as const;

export const before = defineCommand({
  name: "before",
  group: "proof",
  summary: "Keep a picture of a screen, to compare with after a change.",
  examples: ["before cart localhost:3000/cart", "before menu localhost:3000 --step press:Menu --mask css:.advert"],
  input: beforeInput,
  positionals: ["name", "target"],
  fresh: true,
  run: async (input, context) => (await work()).runBefore(input, context),
  render: ({ name, width, height }) =>
    `Kept ${name} (${width}x${height}). Make the change, then run: proofwalk after ${name}`,
});

export const after = defineCommand({
  name: "after",
  summary: "Picture the screen that `before` kept once more, and show what changed.",
  details: "It opens the same target in the same way. A session is pictured as it stands.",
  examples: ["after cart", "after cart localhost:4000/cart --out cart.png --fail-on-change"],
  input: afterInput,
  positionals: ["name", "target"],
  fresh: true,
  targetOf: async (input) => (await work()).targetOfAfter(input),
  run: async (input, context) => (await work()).runAfter(input, context),
  ...comparing,
});

export const compare = defineCommand({
  name: "compare",
  summary: "Show what changed between two picture files.",
  examples: ["compare old.png new.png", "compare old.png new.png --mask 0,0,1280,40"],
  input: compareInput,
  positionals: ["before", "after"],
  run: async (input, context) => (await work()).runCompare(input, context),
  ...comparing,
});
