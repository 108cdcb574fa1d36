// Runs on the TodoMVC implementations that Quickstrom's case study labels as failing or passing its specification.
//   node bench/todomvc.mjs --todomvc DIR --labels FILE [--out DIR] [NAME...]
// DIR is tastejs/todomvc at 41ba86d, and FILE is case-studies/run.py of quickstrom/quickstrom.
// A run that is in the --out folder already is not made again.
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { serveFolder } from "./apps.mjs";
import { CLI } from "./explore-cli.mjs";

const text = { type: "string" };
const options = { todomvc: text, labels: text, out: text, cli: text };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (!values.todomvc || !values.labels) throw new Error("Give --todomvc DIR and --labels FILE.");
const folder = values.out ?? mkdtempSync(join(tmpdir(), "todomvc-"));
const apps = [...readFileSync(values.labels, "utf8").matchAll(/^ +todomvc_app\("([^"]+)"(.*)\)/gm)]
  .map(([, name, rest]) => ({ name, path: /path="([^"]*)"/.exec(rest)?.[1] ?? "", isFaulty: rest.includes("failed") }))
  .filter(({ name }) => positionals.length === 0 || positionals.includes(name));
const site = await serveFolder(values.todomvc);

for (const isFaulty of [true, false]) {
  const group = apps.filter((app) => app.isFaulty === isFaulty);
  let withFinding = 0;
  for (const { name, path } of group) {
    const out = join(folder, name);
    const args = ["explore", `${site.origin}/examples/${name}/${path}`, "--offline", "--max-steps", "20", "--out", out];
    if (!existsSync(join(out, "report.json")))
      await execa(process.execPath, [values.cli ?? CLI, ...args], { reject: false });
    const report = JSON.parse(readFileSync(join(out, "report.json"), "utf8"));
    const findings = report.findings.filter(({ assertion }) => assertion);
    if (findings.length > 0) withFinding++;
    console.log(`${name}: ${report.status}`);
    for (const { kind, summary } of findings) console.log(`  ${kind}: ${summary}`);
  }
  console.log(`\n${isFaulty ? "Faulty" : "Sound"}: a finding of behaviour in ${withFinding} of ${group.length}\n`);
}
console.log(`Runs: ${folder}`);
process.exit(0);
