// How a run grows with its length: `node bench/scale.mjs [--short 150] [--long 1500]`.
// A short run comes before the long one and another after it, so that a drift of the machine's speed evens out.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { CLI } from "./explore-cli.mjs";
import { serveEndlessApp } from "./scale/endless-app.mjs";

const { values } = parseArgs({
  options: { short: { type: "string", default: "150" }, long: { type: "string", default: "1500" } },
});
const LAST = Math.floor((2 * values.short) / 3);
const app = await serveEndlessApp();

/** The whole command counts: start, walk, replays and report. */
async function measure(maxSteps) {
  const home = mkdtempSync(join(tmpdir(), "proofwalk-scale-"));
  const env = { PROOFWALK_HOME: home, USAGE_FILE: join(home, "usage.json") };
  const flags = ["--model", "scout", "--offline", "--json", "--max-steps", maxSteps, "--out", join(home, "run")];
  const usage = new URL("scale/usage.mjs", import.meta.url).href;
  const { stdout, durationMs } = await execa(process.execPath, ["--import", usage, CLI, "explore", app.url, ...flags], {
    env,
  });
  const { steps, screens } = JSON.parse(stdout).data;
  const { userCPUTime, systemCPUTime, maxRSS, cpuAtStep } = JSON.parse(readFileSync(env.USAGE_FILE, "utf8"));
  rmSync(home, { recursive: true });
  // A long run spreads its start over more steps, which would hide a late step's being dearer.
  const late = (cpuAtStep.at(-1) - cpuAtStep.at(-1 - LAST)) / LAST;
  const figures = [durationMs / steps, (userCPUTime + systemCPUTime) / 1000 / steps, late, maxRSS / 1024];
  console.log(`| ${[steps, screens, ...figures.map(Math.round)].join(" | ")} |`);
  return figures;
}

console.log(
  `| Steps | Screens | ms a step | Own CPU, ms a step | The same, last ${LAST} steps | Own peak memory, MB |\n|---|---|---|---|---|---|`,
);
const [before, long, after] = [await measure(values.short), await measure(values.long), await measure(values.short)];
const ratios = long.map((figure, at) => `${((2 * figure) / (before[at] + after[at])).toFixed(2)}x`);
console.log(`| Growth | | ${ratios.join(" | ")} |`);
app.close();
