// The faults. Each disturbs one trial, and gives how the command ended, and the statuses that would be true.
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { numberOf, startStandIn } from "../../test/stand-ins/index.mjs";
import { PAGES } from "./trial.mjs";

/** A browser that dies says nothing about the app. A page that stops cannot be told from an app that hangs. */
const BROWSER_LOST = { statuses: ["error"], reason: /browser/ };
const PAGE_LOST = { statuses: ["app_left_foreground", "error"] };
const isBrowser = ({ args }) => args.includes("--remote-debugging-pipe") && !args.includes("--type=");

/** Explores, and does this at a seeded moment. The second line of a journal comes when the browser is open. */
const meanwhile = (disturb, truth, firstLine) => async (trial) => {
  const run = trial.explore();
  await trial.moment(run, firstLine);
  await disturb(trial, run);
  return { ...truth, result: await run };
};

const interrupt = (signal) =>
  meanwhile((_, run) => process.kill(run.pid, signal), { statuses: ["error"], reason: new RegExp(signal) });

/** Rebuilds the report of a run whose process had no chance to, after tearing the last line. */
async function rebuilt(trial) {
  appendFileSync(join(trial.out, "journal.jsonl"), '{"type":"step","at":17'.slice(0, trial.draw(1, 22)));
  const result = await trial.proofwalk(["report", trial.out]);
  return { result, exit: 0, statuses: ["error"], reason: /killed/ };
}

const MODEL_FAULTS = [
  { status: 500 },
  { cut: true },
  { say: "I will now", short: true },
  { fault: "key" },
  { fault: "quota" },
];

async function modelFails(trial) {
  const [from, times] = [trial.draw(0, PAGES.length - 1), trial.draw(0, 1) ? 1 : Infinity];
  const fault = MODEL_FAULTS[trial.draw(0, MODEL_FAULTS.length - 1)];
  let asked = -1;
  const planner = (request) => {
    if (++asked >= from && asked < from + times) return fault;
    if (!/^\d+ .*On to/m.test(request.text)) return { say: "Done." };
    return { gestures: [{ act: { action: "press", number: numberOf(request, "On to") } }] };
  };
  const standIn = await startStandIn("local", { planner });
  const result = await trial.explore(["walk on", "--model", "local:any"], { env: standIn.env });
  await standIn.close();
  trial.stepsBefore = from;
  return { result, statuses: ["error", "step_limit"] };
}

/** The run folder is on a file system of a seeded size, which only the command sees. */
async function diskFull(trial) {
  const disk = join(trial.home, "disk");
  mkdirSync(disk);
  const script = 'mount -t tmpfs -o size=$1 tmpfs disk && shift && "$@"; exit=$?; cp -r disk/run run; exit $exit';
  const wrap = ["unshare", "-Urm", "sh", "-c", script, "sh", `${trial.draw(1000, 1150)}k`];
  return {
    result: await trial.explore([], { wrap, out: join(disk, "run") }),
    statuses: ["error"],
    reason: /disk is full/,
  };
}

export const canFillDisk = () =>
  execa("unshare", ["-Urm", "mount", "-t", "tmpfs", "tmpfs", "/mnt"], { reject: false }).then(({ failed }) => !failed);

async function helperKilled(trial) {
  await trial.proofwalk(["session", "open", trial.site.url, "--as", "app", "--offline"]);
  const { pid } = JSON.parse(readFileSync(join(trial.home, "sessions/app.helper"), "utf8"));
  await trial.processes(pid);
  const run = trial.explore([], { target: "@app" });
  await trial.moment(run);
  process.kill(pid, "SIGKILL");
  const { exitCode, stderr, timedOut } = await run;
  if (timedOut || (exitCode === 0 && !trial.report()))
    throw new Error(`The client did not say that it failed: ${stderr}`);
  await trial.proofwalk(["session", "close", "app"]);
  return rebuilt(trial);
}

/** Of two runs that want the same thing, one is refused in one line, and the other is not disturbed. */
const rivals = (flags, outs, refusal) => async (trial) => {
  const first = trial.explore(flags);
  if (outs === 2 || trial.draw(0, 1)) await trial.moment(first, 2);
  const second = trial.explore(flags, { out: outs === 2 ? join(trial.home, "other") : trial.out });
  const [won, lost] = (await Promise.all([first, second])).sort((a, b) => a.exitCode - b.exitCode);
  // With a folder of its own, the second may get the profile after the first has given it back.
  const queued = outs === 2 && lost.exitCode === 0;
  if (!queued && (lost.exitCode !== 1 || !refusal.test(lost.stderr))) throw new Error(`Not refused: ${lost.stderr}`);
  return { result: won, statuses: [] };
};

export const FAULTS = {
  "browser killed": meanwhile((trial) => trial.signal("KILL", isBrowser), BROWSER_LOST, 2),
  "renderer frozen": meanwhile(
    (trial) => trial.signal("STOP", ({ args }) => args.includes("--type=renderer")),
    PAGE_LOST,
    2,
  ),
  "app server gone": meanwhile((trial) => trial.site.close(), { statuses: ["error"], reason: /server|answer|listen/ }),
  "model errors and cut replies": modelFails,
  "disk full": diskFull,
  SIGINT: interrupt("SIGINT"),
  SIGTERM: interrupt("SIGTERM"),
  SIGKILL: (trial) => meanwhile((_, run) => run.kill("SIGKILL"))(trial).then(() => rebuilt(trial)),
  "helper killed": helperKilled,
  "two runs on one folder": rivals([], 1, /already holds a run/),
  "two runs on one profile": rivals(["--profile", "work"], 2, /profile work is in use/),
};
