// From a fresh project to the line to fix: `node bench/frameworks.mjs [--dir FOLDER] [--packed FILE] [NAME...]`.
// A name is one of PROJECTS, or `changed`. It needs the npm registry. With --dir, a later run reuses the projects.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { CHANGE, LARGE_APP } from "./frameworks/large-app.mjs";
import { explore, lineOf, makeProject, pack, proofwalk, run, writeFiles } from "./frameworks/project.mjs";
import { PROJECTS } from "./frameworks/projects.mjs";

const { values, positionals } = parseArgs({
  options: { dir: { type: "string" }, packed: { type: "string" } },
  allowPositionals: true,
});
const known = [...Object.keys(PROJECTS), "changed"];
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no trial "${unknown}". Choose from ${known.join(", ")}.`);
const dir = resolve(values.dir ?? mkdtempSync(join(tmpdir(), "proofwalk-frameworks-")));
const packed = values.packed ? resolve(values.packed) : await pack(dir);

const placeOf = ({ code }) => (code ? `${code.file}:${code.line}` : "no line");
const PLANTED_TEXT = {
  "dead-control": "Show invoice",
  "page-error": "reading 'name'",
  "low-contrast": "Prices include",
};

async function plantedBugs(name) {
  const folder = await makeProject(join(dir, name), PROJECTS[name], packed);
  await proofwalk(folder, "init");
  const { report, seconds } = await explore(folder, "first");
  console.log(`${name}: ${report.status}, ${report.steps.length} steps, ${Math.round(seconds)} s`);
  const others = new Set(report.findings);
  for (const [kind, file, text] of PROJECTS[name].bugs) {
    const finding = report.findings.find((each) => each.kind === kind && each.summary.includes(PLANTED_TEXT[kind]));
    others.delete(finding);
    const [wanted, named] = [`${file}:${lineOf(folder, file, text)}`, finding ? placeOf(finding) : "not found"];
    console.log(
      `  ${named === wanted ? "right" : "MISS "} ${kind}: ${named}${named === wanted ? "" : `, not ${wanted}`}`,
    );
    if (named !== wanted) process.exitCode = 1;
  }
  for (const finding of others) console.log(`  other ${finding.kind}: ${placeOf(finding)}: ${finding.summary}`);
}

/** The run with --changed goes first, so it is the one that meets a cold server. */
async function changed() {
  const folder = await makeProject(join(dir, "changed"), LARGE_APP, packed);
  writeFiles(folder, LARGE_APP.files);
  await proofwalk(folder, "init");
  const git = (...args) =>
    run(folder, "git", ["-c", "user.name=bench", "-c", "user.email=bench@example.test", ...args]);
  for (const line of ["init -b main", "add .", "commit --allow-empty -m base"]) await git(...line.split(" "));
  const { file, from, to } = CHANGE;
  writeFiles(folder, { [file]: LARGE_APP.files[file].replace(from, to) });
  const timed = async (name, ...flags) => {
    const { report, seconds } = await explore(folder, name, ...flags);
    const found = report.findings.some((each) => placeOf(each) === `${file}:${lineOf(folder, file, to)}`);
    const extent = `${report.status}, ${report.steps.length} steps, ${report.screens.length} screens`;
    console.log(`${name}: ${extent}, ${seconds.toFixed(1)} s, ${found ? "names the changed line" : "misses the bug"}`);
    return { found, seconds };
  };
  const [focused, full] = [await timed("changed", "--changed"), await timed("full")];
  console.log(`--changed took ${(focused.seconds / full.seconds).toFixed(2)} of the full run's time.`);
  if (!focused.found || focused.seconds > full.seconds / 4) process.exitCode = 1;
}

for (const name of positionals.length > 0 ? positionals : known)
  await (name === "changed" ? changed() : plantedBugs(name));
if (!values.dir) rmSync(dir, { recursive: true });
