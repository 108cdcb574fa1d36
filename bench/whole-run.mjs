// A whole default run of this build beside another, on the same app:
// node bench/whole-run.mjs [--other CLI] [--keep DIR] APP...
// An APP is an address, `gitea`, or a name from bench/apps.mjs such as `adminlte`.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { serveApp } from "./apps.mjs";
import { CLI } from "./explore-cli.mjs";
import { serveGitea, USER } from "./gitea.mjs";
import { PHASES, phasesOf } from "./whole-run/phases.mjs";
import { watchUsage } from "./whole-run/usage.mjs";

const { values, positionals: apps } = parseArgs({
  options: { other: { type: "string" }, keep: { type: "string" } },
  allowPositionals: true,
});

/** Each run gets a server of its own, so that none meets what another has stored. */
async function serve(app) {
  if (URL.canParse(app)) return { url: app, close() {} };
  return app === "gitea" ? serveGitea() : serveApp(app);
}

function megabytesIn(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((file) => statSync(join(folder, file)).size);
  return sizes.reduce((sum, size) => sum + size, 0) / 2 ** 20;
}

async function measure(cli, app, out) {
  const { url, login, close } = await serve(app);
  const flags = ["--model", "scout", "--offline", "--out", out, ...(login ? ["--setup", login] : [])];
  try {
    const started = Date.now();
    const run = execa(process.execPath, [cli, "explore", url, ...flags], {
      reject: false,
      env: { GITEA_PASSWORD: USER.password },
    });
    const usage = watchUsage(run.pid);
    const { exitCode, stderr } = await run;
    const ended = Date.now();
    const used = usage.stop();
    if (exitCode !== 0) console.error(`${app}: exit ${exitCode}: ${stderr.slice(-300)}`);
    const report = JSON.parse(readFileSync(join(out, "report.json"), "utf8"));
    const phases = phasesOf(out, started, ended);
    return { ...used, report, phases, seconds: (ended - started) / 1000, folderMb: megabytesIn(out) };
  } finally {
    await close();
  }
}

const row = (cells) => console.log(`| ${cells.join(" | ")} |`);

function show(app, build, { seconds, phases, cpuSeconds, peakMb, folderMb, report }, other) {
  const confirmed = report.findings.filter(({ confirmation }) => confirmation === "confirmed");
  row([
    ...[app, build, seconds.toFixed(1)],
    ...[seconds, seconds - phases.scenarios].map((own) => (other ? (own / other.seconds).toFixed(2) : "")),
    ...PHASES.map((phase) => phases[phase].toFixed(1)),
    ...[cpuSeconds.toFixed(0), peakMb.toFixed(0), folderMb.toFixed(1), report.steps.length, report.screens.length],
    `${confirmed.length} of ${report.findings.length}`,
  ]);
}

/** A finding whose id has changed between the builds is known by its former one. */
function differences(app, own, other) {
  const isSame = (a, b) => [a.id, a.formerId].includes(b.id) || b.formerId === a.id;
  const only = (a, b) => a.findings.filter((one) => !b.findings.some((each) => isSame(one, each))).map(({ id }) => id);
  const [added, lost] = [only(own, other), only(other, own)];
  if (added.length + lost.length === 0) return `${app}: the same ${own.findings.length} findings.`;
  return `${app}: only in this build: ${added.join(", ") || "none"}. Only in the other: ${lost.join(", ") || "none"}.`;
}

if (apps.length === 0) throw new Error("Name an app: an address, gitea, or one of bench/apps.mjs.");
const scratch = values.keep ? resolve(values.keep) : mkdtempSync(join(tmpdir(), "proofwalk-whole-run-"));
const times = ["seconds", "ratio", "less scenarios", ...PHASES];
const head = ["app", "build", ...times, "CPU s", "peak MB", "folder MB", "steps", "screens"];
const notes = [];
row([...head, "confirmed"]);
row([...head, ""].map(() => "---"));
try {
  for (const [index, app] of apps.entries()) {
    const other = values.other && (await measure(resolve(values.other), app, join(scratch, `${index + 1}-other`)));
    if (other) show(app, "other", other);
    const own = await measure(CLI, app, join(scratch, `${index + 1}-this`));
    show(app, "this", own, other);
    if (other) notes.push(differences(app, own.report, other.report));
  }
} finally {
  if (!values.keep) rmSync(scratch, { recursive: true, force: true });
}
console.log(`\n${notes.join("\n")}`);
