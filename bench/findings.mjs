// Precision: explores five real apps at two widths, and lays a seeded sample of each app's findings out on sheets.
// Whether a finding is true takes a look at its evidence, which this script leaves to its reader.
// A run that is already in --out is read and not made again.
//   node bench/findings.mjs [--app NAME]... [--width desktop|phone]... [--steps N] [--sample N] [--seed N]
//     [--no-confirm] [--out DIR]
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { APP_NAMES, serveApp } from "./apps.mjs";
import { explore, shuffled, WIDTHS } from "./explore-cli.mjs";
import { writeSheet } from "./sheet.mjs";

const { values: options } = parseArgs({
  options: {
    app: { type: "string", multiple: true, default: APP_NAMES },
    width: { type: "string", multiple: true, default: Object.keys(WIDTHS) },
    steps: { type: "string", default: "60" },
    sample: { type: "string", default: "20" },
    seed: { type: "string", default: "1" },
    "no-confirm": { type: "boolean" },
    out: { type: "string", default: mkdtempSync(join(tmpdir(), "proofwalk-findings-")) },
  },
});

async function reportOf(name, width, folder) {
  const file = join(folder, "report.json");
  if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  const app = await serveApp(name);
  const flags = options["no-confirm"] ? ["--no-confirm"] : [];
  return explore(app.url, { out: folder, viewport: WIDTHS[width], steps: options.steps, flags }).finally(app.close);
}

for (const name of options.app) {
  const findings = new Map();
  for (const width of options.width) {
    const folder = join(options.out, `${name}-${width}`);
    const report = await reportOf(name, width, folder);
    const walked = `${report.steps.length} steps (${report.status}), ${report.screens.length} screens`;
    console.log(
      `${name}, ${width}: ${walked}, ${report.findings.length} findings, ${report.seenOnce.length} seen once`,
    );
    for (const finding of report.findings)
      if (!findings.has(finding.id)) findings.set(finding.id, { ...finding, folder });
  }
  const sample = shuffled([...findings.values()], options.seed).slice(0, Number(options.sample));
  const sheet = join(options.out, `${name}.png`);
  const cell = ({ kind, folder, evidence }) => ({ caption: kind, picture: evidence && join(folder, evidence) });
  await writeSheet(sample.map(cell), sheet);
  console.log(`${name}: ${sample.length} of ${findings.size} distinct findings are on ${sheet}`);
  for (const [index, { id, severity, summary }] of sample.entries())
    console.log(`${index + 1}. ${id} (${severity}) ${summary}`);
}
