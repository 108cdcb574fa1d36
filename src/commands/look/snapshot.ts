import { z } from "zod";
import { outline } from "../../snapshot/outline.js";
import { defineCommand } from "../command.js";
import { clip, limitFlag, limitOf } from "../limit.js";
import { appFlags, usingApp } from "../target/using.js";
import { presenceExit, shownNode } from "./element.js";

export const snapshot = defineCommand({
  name: "snapshot",
  aliases: ["describe"],
  group: "look",
  summary: "Print the screen as an outline, with a ref for each element.",
  examples: ["snapshot localhost:3000", "snapshot @shop --filter cart"],
  input: z.object({
    ...appFlags,
    all: z.boolean().optional().describe("Also list what is hidden or behind a modal."),
    filter: z.string().min(1).optional().meta({ value: "TEXT", description: "Only elements that hold this text." }),
    depth: z.int().min(1).optional().describe("Only so many levels of nesting."),
    ...limitFlag,
  }),
  positionals: ["target"],
  run: (input, context) =>
    usingApp(input, context, async (driver) => {
      const { all, filter, depth } = input;
      const observation = await driver.observe({ all });
      const options = { all, filter, depth, limit: limitOf(input) };
      const { text, shown, omitted } = outline(observation, { ...options, refOf: (node) => driver.refOf(node) });
      return { ...observation, nodes: shown.map((node) => shownNode(driver, node)), omitted, outline: text };
    }),
  render: (data, input) => clip(data.outline, limitOf(input)),
  exit: (data) => presenceExit(data),
});
