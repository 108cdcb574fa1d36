import { FAULTS } from "./kinds.mjs";
import { DEFECT, PAGES, Trial } from "./trial.mjs";

const EXITS = { completed: 0, step_limit: 0, app_left_foreground: 5, error: 1 };

/** What a run got wrong. `completed` is true after any fault, provided that the whole site was walked. */
function wrongsOf(trial, { result, statuses, reason = /./, exit }) {
  if (result.timedOut) return ["it did not end"];
  const report = trial.report();
  if (!report) return [`it wrote no report: ${result.stderr}`];
  const { status, steps, findings, screens } = report;
  const told = Number([...result.stderr.matchAll(/^Step (\d+)/gm)].at(-1)?.[1] ?? 0);
  const whole = PAGES.every((page) => screens.some(({ title }) => title === page)) && findings.length > 0;
  const truthful = status === "completed" ? whole : statuses.includes(status) && reason.test(report.reason);
  return [
    !truthful && `its status is ${status}: ${report.reason}`,
    result.exitCode !== (exit ?? EXITS[status]) && `it exited ${result.exitCode} as ${status}`,
    steps.length < Math.max(told, trial.stepsBefore ?? 0) && "it lost a finished step",
    /^\s+at .*:\d+/m.test(result.stderr) && `it printed a stack: ${result.stderr}`,
    ...findings.map(({ kind, summary }) => kind !== DEFECT && `it blames the app for ${kind}: ${summary}`),
    report.seenOnce.some(({ kind }) => kind === DEFECT) && "it sets a lasting defect apart as seen once",
  ].filter(Boolean);
}

/** Runs one fault with one seed. */
export async function runTrial(fault, seed) {
  const started = performance.now();
  const trial = await Trial.begin(`${fault} ${seed}`);
  const wrongs = await FAULTS[fault](trial)
    .then((ended) => wrongsOf(trial, ended))
    .catch((error) => [error.message]);
  const [seconds, status] = [(performance.now() - started) / 1000, trial.report()?.status];
  if (wrongs.length > 0) wrongs.push(`its files are in ${trial.home}`);
  const left = await trial.end({ keep: wrongs.length > 0 });
  return {
    fault,
    seed,
    status,
    seconds,
    wrongs: [...wrongs, ...left.map(({ args }) => `it left ${args.slice(0, 80)}`)],
  };
}
