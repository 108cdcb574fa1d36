// Recall: gives pages of five real apps seeded defects, and counts those reported on the right element.
// Each app's defects are also laid out on a sheet. An app whose results are already in --out is not run again.
//   node bench/mutations.mjs [--seed N] [--each N] [--app NAME]... [--kind KIND]... [--out DIR]
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { APP_NAMES } from "./apps.mjs";
import { KINDS, mutate } from "./mutations/trial.mjs";
import { writeSheet } from "./sheet.mjs";

const TARGET = 0.85;

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    each: { type: "string", default: "2" },
    app: { type: "string", multiple: true, default: APP_NAMES },
    kind: { type: "string", multiple: true, default: KINDS },
    out: { type: "string", default: mkdtempSync(join(tmpdir(), "proofwalk-mutations-")) },
  },
});
const unknown = options.kind.find((kind) => !KINDS.includes(kind));
if (unknown) throw new Error(`There is no kind "${unknown}". Choose from ${KINDS.join(", ")}.`);

async function resultsOf(app) {
  const out = join(options.out, `${app}-${options.seed}`);
  const file = join(out, "results.json");
  if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  // What an interrupted attempt left behind.
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  const made = await mutate(app, { out, seed: Number(options.seed), each: Number(options.each), kinds: options.kind });
  const cell = ({ kind, way, found, picture }) => ({ caption: `${found ? "" : "MISSED "}${kind}: ${way}`, picture });
  await writeSheet(made.map(cell), join(out, "sheet.png"));
  const results = made.map(({ picture: _picture, ...result }) => result);
  writeFileSync(file, JSON.stringify(results, null, 2));
  return results;
}

const injected = [];
for (const app of options.app) injected.push(...(await resultsOf(app)));
const tally = (some) => `${some.filter(({ found }) => found).length} of ${some.length}`;
for (const { app, page, width, kind, way, text, run } of injected.filter(({ found }) => !found))
  console.log(`missed: ${app} ${page}, ${width}: ${kind}, ${way}, on ${JSON.stringify(text)} (${run})`);
for (const kind of options.kind) console.log(`${kind}: ${tally(injected.filter((each) => each.kind === kind))}`);
const share = injected.filter(({ found }) => found).length / injected.length;
console.log(`${tally(injected)} found on the right element (${Math.round(100 * share)}%); sheets in ${options.out}`);
process.exitCode = share >= TARGET ? 0 : 1;
