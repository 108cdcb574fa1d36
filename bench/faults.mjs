// Injects faults at seeded moments: `node bench/faults.mjs [seed...] [--runs 200] [--from 0] [--jobs 1] [--only "disk full"]`.
import { parseArgs } from "node:util";
import pLimit from "p-limit";
import { runTrial } from "./faults/judge.mjs";
import { canFillDisk, FAULTS } from "./faults/kinds.mjs";

const number = (value) => ({ type: "string", default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: number("200"), from: number("0"), jobs: number("1"), only: { type: "string", multiple: true } },
});
const skipped = (await canFillDisk()) ? [] : ["disk full"];
const faults = (values.only ?? Object.keys(FAULTS)).filter((fault) => !skipped.includes(fault));
if (skipped.length > 0) console.log("Not tried: disk full. It needs Linux with user namespaces.");

const range = Array.from({ length: Number(values.runs) }, (_, run) => Number(values.from) + run);
const seeds = positionals.length > 0 ? positionals.map(Number) : range;
const trials = await pLimit(Number(values.jobs)).map(seeds, async (seed) => {
  const trial = await runTrial(faults[seed % faults.length], seed);
  console.error(
    `${seed} ${trial.fault}: ${trial.status}, ${trial.seconds.toFixed(0)} s`,
    ...trial.wrongs.map((wrong) => `\n  WRONG: ${wrong}`),
  );
  return trial;
});

console.log("| Fault | Runs | Right | Statuses | Longest |\n|---|---|---|---|---|");
for (const fault of faults) {
  const own = trials.filter((trial) => trial.fault === fault);
  const tally = (status) => `${own.filter((trial) => trial.status === status).length} \`${status}\``;
  const statuses = [...new Set(own.map(({ status }) => status))].sort().map(tally).join(", ");
  const right = own.filter(({ wrongs }) => wrongs.length === 0).length;
  const longest = Math.max(0, ...own.map(({ seconds }) => seconds)).toFixed(0);
  console.log(`| ${fault} | ${own.length} | ${right} | ${statuses} | ${longest} s |`);
}
process.exitCode = trials.some(({ wrongs }) => wrongs.length > 0) ? 1 : 0;
