// Default runs on apps of WebTestBench (Kong et al., arXiv 2603.25226), against the bugs that its authors labelled.
//   node bench/webtestbench.mjs --apps ../shared/webtestbench/apps.mjs [--out DIR] [--cli FILE] 1 3 5
// `--apps` is a module that gives `labels(number)` and `serveApp(number)`. A run that is in DIR already is not made again.
// An app that webtestbench.json has not sorted gets its labelled bugs and its findings printed, to be matched by reading.
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { CLI } from "./explore-cli.mjs";

const text = { type: "string" };
const { values, positionals } = parseArgs({ options: { apps: text, out: text, cli: text }, allowPositionals: true });
if (!values.apps || positionals.length === 0) throw new Error("Give --apps MODULE and the numbers of some apps.");
const { labels, serveApp } = await import(pathToFileURL(values.apps));
const { general, untrue } = JSON.parse(readFileSync(new URL("webtestbench.json", import.meta.url), "utf8"));
const folder = values.out ?? mkdtempSync(join(tmpdir(), "webtestbench-"));
/** These are too many to print. */
const OF_LOOKS = /contrast|unnamed|a11y|small-target|overlap|clipped|overflow|protrusion|stray-wrap|obscured|distorted/;

async function reportOf(number) {
  const out = join(folder, number);
  if (!existsSync(join(out, "report.json"))) {
    const app = await serveApp(Number(number));
    const args = [values.cli ?? CLI, "explore", app.url, "--offline", "--out", out];
    await execa(process.execPath, args, { reject: false });
    app.close();
  }
  return JSON.parse(readFileSync(join(out, "report.json"), "utf8"));
}

const matches = (pattern, { kind, summary }) => new RegExp(pattern, "i").test(`${kind}: ${summary}`);

const total = { labelled: 0, general: 0, found: 0, ofScenarios: 0, untrue: 0 };
for (const number of positionals) {
  const { findings } = await reportOf(number);
  const bugs = labels(Number(number)).checklist.filter(({ pass }) => !pass);
  console.log(`\napp ${number}: ${bugs.length} labelled bugs`);
  for (const finding of findings.filter(({ kind }) => !OF_LOOKS.test(kind))) {
    const isUntrue = Object.keys(untrue[number] ?? {}).some((pattern) => matches(pattern, finding));
    console.log(`  ${isUntrue ? "FALSE " : ""}${finding.kind}: ${finding.summary} (${finding.evidence})`);
    if (general[number] && (finding.assertion || /^(lost-state|trapped)$/.test(finding.kind))) total.ofScenarios++;
    if (isUntrue) total.untrue++;
  }
  if (!general[number]) for (const { id, content, bug } of bugs) console.log(`  label ${id}: ${content} BUT ${bug}`);
  else total.labelled += bugs.length;
  for (const [id, pattern] of Object.entries(general[number] ?? {})) {
    const isFound = findings.some((finding) => matches(pattern, finding));
    console.log(`  label ${id}: ${isFound ? "found" : "MISSED"} (${pattern})`);
    total.general++;
    if (isFound) total.found++;
  }
}
console.log(`\nOn the sorted apps: ${total.found} of ${total.general} general bugs, of ${total.labelled} labelled.`);
console.log(`Of ${total.ofScenarios} findings of scenarios, ${total.untrue} are known to be false. Runs: ${folder}`);
process.exit(0);
