import { z } from "zod";
import { usageError } from "../../core/errors.js";
import { defineCommand } from "../command.js";
import { loadChecks } from "../files/checks.js";
import { readBaseline } from "./baseline.js";
import { claimOut, outFlag, resultFlags, resultOf, runExit } from "./result.js";

export const merge = defineCommand({
  name: "merge",
  group: "explore",
  summary: "Join runs, such as the shards of one exploration, into one run with one report.",
  examples: ["merge runs/shard-1 runs/shard-2 --out runs/all --fail-on high"],
  input: z.strictObject({
    runs: z.array(z.string().min(1)).min(1).meta({ value: "RUN", description: "The run folders to join." }),
    out: outFlag,
    ...resultFlags,
  }),
  positionals: ["runs"],
  async run(input, context) {
    const { readJournal } = await import("../../journal/read.js");
    const { mergeJournals } = await import("../../findings/merge.js");
    const { buildReport, keepBaseline } = await import("../../findings/assemble.js");
    const folders = await Promise.all(input.runs.map((run) => context.runFolder(run)));
    if (new Set(folders).size < folders.length) throw usageError("A run is named twice. Name each once.");
    const runs = folders.map(readJournal);
    const baseline = await readBaseline(input.baseline, context);
    const { ignore: ignores } = await context.config();
    const folder = await claimOut(input.out, context);
    const journal = await mergeJournals(runs, folder);
    if (baseline) keepBaseline(journal, baseline);
    return resultOf(await buildReport(folder, { ignores, checks: await loadChecks(context) }), folder);
  },
  render: (result) => result.text,
  exit: runExit,
});
