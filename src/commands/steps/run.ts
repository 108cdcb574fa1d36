import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { z } from "zod";
import { codeOf, messageOf, ProofwalkError } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import type { Context } from "../context.js";
import { readJourney } from "../files/journey.js";
import { savePicture } from "../look/picture.js";
import { withoutPassword } from "../target/credentials.js";
import { chosenTarget, openOptionsOf, requireTarget, type TargetInput } from "../target/flags.js";
import { appFlags } from "../target/using.js";
import { performSteps, stepFlags } from "./perform.js";
import { stepsExit, stepsText } from "./text.js";

const RESULT_FILE = "steps.json";

/** What the command line names beats the journey's own target, which beats what `use` remembered. */
function journeyTarget(input: TargetInput, own: string | undefined): TargetInput {
  return (input.target ?? input.session ?? input.udid ?? input.bundle) ? input : { target: own };
}

/** Creating the result file is the lock, so that two runs never share a folder. */
async function claimFolder(out: string | undefined, { cwd }: Context): Promise<string> {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  for (let attempt = 1; ; attempt++) {
    const folder = resolve(cwd, out ?? join("runs", `journey-${stamp}${attempt > 1 ? `-${attempt}` : ""}`));
    try {
      await mkdir(folder, { recursive: true });
    } catch (error) {
      throw new ProofwalkError(`Cannot write to ${folder} (${codeOf(error)}). Choose another folder with --out.`);
    }
    try {
      await writeFile(join(folder, RESULT_FILE), "", { flag: "wx" });
      return folder;
    } catch (error) {
      const cause = codeOf(error) === "EEXIST" ? "it holds a run, which is never overwritten" : messageOf(error);
      if (out || codeOf(error) !== "EEXIST")
        throw new ProofwalkError(`Cannot write to ${folder}: ${cause}. Choose another folder with --out.`);
    }
  }
}

export const run = defineCommand({
  name: "run",
  group: "act",
  summary: "Perform the steps of a journey file, with a picture of each, and stop at the first that fails.",
  details:
    'A journey is {"schema_version": 1, "target": "…", "steps": ["press:Save", …]}. --target overrides its target.',
  examples: [
    "run checkout.json",
    "run runs/latest/findings/overlap-1a2b.json --target localhost:4000",
    "run - < login.json",
  ],
  fresh: true,
  input: z.object({
    journey: z.string().min(1).meta({ value: "FILE", description: "A JSON file, or - for standard input." }),
    ...appFlags,
    out: z
      .string()
      .min(1)
      .optional()
      .meta({ value: "DIR", description: "Where its artifacts go (runs/journey-<timestamp>)." }),
    pictures: z.boolean().default(true).describe("Take no picture after each step."),
    ...stepFlags,
  }),
  positionals: ["journey"],
  async targetOf(input, context) {
    return chosenTarget(journeyTarget(input, (await readJourney(input.journey, context)).target), context.cwd);
  },
  async run(input, context) {
    const journey = await readJourney(input.journey, context);
    const target = requireTarget(journeyTarget(input, journey.target), context);
    const options = await openOptionsOf(input, context);
    const folder = await claimFolder(input.out, context);
    const conditions = { ...journey.conditions, ...options.conditions };
    const lease = await context.open(target, { ...options, conditions, downloads: join(folder, "downloads") });
    const picture = async (index: number): Promise<string[]> => {
      // A native dialog, or an app that has died, leaves nothing to take a picture of.
      const { dialog, presence } = await lease.driver.latest();
      if (!input.pictures || presence !== "running" || (dialog && dialog.type !== "system")) return [];
      const name = `step-${String(index + 1).padStart(2, "0")}.png`;
      return [await savePicture((await lease.driver.capture()).png, name, { cwd: folder })];
    };
    try {
      const result = await performSteps(lease, journey.steps, input, context, picture);
      await writeFile(
        join(folder, RESULT_FILE),
        JSON.stringify({ schema_version: 1, target: withoutPassword(target), ...result }, null, 2),
      );
      return { ...result, folder };
    } finally {
      await lease.release();
    }
  },
  render: stepsText,
  exit: (result) => stepsExit(result),
});
