import { z } from "zod";
import { defineCommand } from "../command.js";
import { appFlags, openingFor, usingApp } from "../target/using.js";
import { parseSteps, stepSchema } from "./parse.js";
import { performSteps, stepFlags } from "./perform.js";
import { prepareSteps } from "./prepare.js";
import { stepsExit, stepsText } from "./text.js";

export const act = defineCommand({
  name: "act",
  group: "act",
  summary: "Perform steps in order, with a verdict for each, and stop at the first that fails.",
  details: "Steps may also follow the target without --step. See `proofwalk help steps` for their forms.",
  examples: [
    "act localhost:3000 --step 'set:Email=a@b.example' --step 'press:Sign in' --step 'wait:Dashboard|!Invalid@20'",
    "act @shop press:Cart press:Checkout --snapshot",
  ],
  input: z.object({
    ...appFlags,
    steps: z.array(stepSchema).min(1).meta({ flag: "step", value: "STEP", description: "One step." }),
    ...stepFlags,
  }),
  positionals: ["target", "steps"],
  async run(input, context) {
    const actions = await prepareSteps(parseSteps(input.steps), [context.cwd]);
    return usingApp(input, context, (_, lease) => performSteps(lease, actions, input, context), openingFor(actions));
  },
  render: stepsText,
  exit: stepsExit,
});
