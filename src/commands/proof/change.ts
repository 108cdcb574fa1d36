import { EXIT } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import { afterInput, beforeInput, compareInput } from "./change-input.js";

const work = () => import("./run-change.js");

import type { PicturedComparison } from "./run-change.js";

const comparing = {
  group: "proof",
  render: ({ picture, summary }: PicturedComparison) => `${summary}\n${picture}`,
  exit: ({ changed }: PicturedComparison, { failOnChange }: { failOnChange?: boolean }) =>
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
