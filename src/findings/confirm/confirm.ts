// Replays the measured findings of a run from fresh starts, the worst first, and journals whether each came back.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CheckSet } from "../../checks/registry.js";
import type { Action } from "../../core/action.js";
import { messageOf } from "../../core/errors.js";
import type { Finding } from "../../core/finding.js";
import { groupBy } from "../../core/group-by.js";
import { count } from "../../core/text.js";
import { type Entry, entriesOf } from "../../journal/entries.js";
import type { Journal } from "../../journal/journal.js";
import { readJournal } from "../../journal/read.js";
import { readControls } from "../../run/graph/controls.js";
import { ScreenGraph } from "../../run/graph/graph.js";
import type { Walk } from "../../run/graph/walks.js";
import { mayRunInParallel, runJobs } from "../../run/parallel.js";
import type { Run } from "../../run/run.js";
import { pathTo } from "../paths.js";
import { judgeRun } from "../sightings.js";
import { confirmedIn, nextAttempt, replayJobs, type Suspect, suspectsOf } from "./plan.js";
import { pause, RETRIES, Replayer, type ReplaySetting } from "./replayer.js";

/** The guesses of findings that share a replay may take this many steps. Their histories are replayed regardless. */
const SPARE_STEPS = 40;

interface ConfirmOptions {
  journal: Journal;
  /** A Run whose fresh start leads to where this walk began. */
  runFor(walk: Walk): Promise<Run>;
  /** The findings of the baseline. */
  known?: readonly Finding[];
  /** The id of the one finding to replay. */
  only?: string;
  checks?: CheckSet;
  signal: AbortSignal;
  progress(done: number, total: number): void;
}

const undecided = (suspects: readonly Suspect[]): Suspect[] => suspects.filter(({ decided }) => !decided);

/** Says whether a suspect's next replay is known to send no write, so that it cannot disturb another beside it. */
function writesNothing(entries: readonly Entry[]): (suspect: Suspect) => boolean {
  const sent = entriesOf(entries, "coverage").flatMap(({ writes = [] }) => writes);
  const writing = entriesOf(entries, "step").filter(({ outcome }) =>
    outcome.events.some((event) => event.type === "request" && !/^(GET|HEAD|OPTIONS)$/.test(event.method)),
  );
  const keys = new Set(writing.map(({ outcome }) => JSON.stringify(outcome.replay)));
  // A WebSocket's messages are not among a step's events.
  const isKnown = sent.every(({ method }) => method !== "WebSocket");
  const isSafe = (step: Action): boolean => isKnown && !keys.has(JSON.stringify(step));
  return (suspect) => sent.length === 0 || (!suspect.group.worst.scenario && nextAttempt(suspect).steps.every(isSafe));
}

/** Tries the guesses of one job, and then its histories, as far as `may` allows. */
async function replayJob(run: Run, job: Suspect[], setting: ReplaySetting, may = (_: Suspect) => true): Promise<void> {
  const replayer = new Replayer(run, setting);
  const guessing = () => undecided(job).filter((suspect) => suspect.guesses.length > 0 && may(suspect));
  while (guessing().length > 0 && setting.noStart === undefined) {
    await replayer.round(guessing());
    if (replayer.stepsMade > SPARE_STEPS) for (const suspect of job) suspect.guesses = [];
  }
  const last = undecided(job).filter((suspect) => suspect.guesses.length === 0 && may(suspect));
  await replayer.round(
    last.filter(({ obstacle }) => obstacle?.passing !== false),
    { decisive: true },
  );
}

async function confirmSuspects(
  run: Run,
  suspects: Suspect[],
  setting: ReplaySetting,
  isReadOnly: (suspect: Suspect) => boolean,
) {
  const inTurn = (some: Suspect[]) => runJobs(run, replayJobs(some), false, (own, job) => replayJob(own, job, setting));
  if (mayRunInParallel(run)) {
    await inTurn(suspects.filter((suspect) => suspect.group.finding.severity === "high" && !isReadOnly(suspect)));
    const jobs = replayJobs(undecided(suspects).filter((suspect) => !suspect.obstacle && isReadOnly(suspect)));
    await runJobs(run, jobs, true, (own, job) => replayJob(own, job, setting, isReadOnly));
  }
  await inTurn(undecided(suspects).filter(({ obstacle }) => !obstacle));
  for (const wait of RETRIES) {
    const again = undecided(suspects).filter(({ obstacle }) => obstacle?.passing);
    if (again.length === 0 || setting.noStart !== undefined) break;
    await pause(run, wait, setting.signal);
    await new Replayer(run, setting).round(again, { decisive: true });
  }
}

/** Those that an earlier replay has confirmed are left alone, and so are those that the baseline has. */
export async function confirmFindings({ journal, runFor, known = [], only, checks, signal, progress }: ConfirmOptions) {
  const { folder } = journal;
  const stored = readJournal(folder);
  const { groups, walks } = await judgeRun(stored, checks);
  const confirmed = new Set(entriesOf(stored.entries, "replay").flatMap((it) => (it.confirmed ? it.finding : [])));
  const measured = groups.filter(
    ({ finding }) => finding.source === "measured" && !confirmed.has(finding.id) && finding.id === (only ?? finding.id),
  );
  const graph = new ScreenGraph(walks);
  await readControls(graph, folder);
  let done = 0;
  const onStart = () => progress(done, measured.length);
  const onDecided: ReplaySetting["onDecided"] = (suspect, screen, steps) => {
    const { finding, worst } = suspect.group;
    suspect.decided = true;
    done++;
    journal.append("replay", {
      finding: finding.id,
      screen,
      confirmed: steps !== undefined,
      steps: steps ?? pathTo(graph, worst),
    });
  };
  // Walks that began alike share their replays. Those under the conditions of the last walk go first, as it is still open.
  const beginnings = groupBy(measured, ({ worst: { moment } }) =>
    JSON.stringify([moment.walk.conditions, moment.walk.setup]),
  );
  const order = [...new Set(walks.map(({ conditions }) => JSON.stringify(conditions)))].reverse();
  const parts = beginnings.flatMap((same) =>
    same[0] ? { walk: same[0].worst.moment.walk, suspects: suspectsOf(same, graph) } : [],
  );
  parts.sort(
    (a, b) => order.indexOf(JSON.stringify(a.walk.conditions)) - order.indexOf(JSON.stringify(b.walk.conditions)),
  );
  for (const suspect of parts.flatMap(({ suspects }) => suspects)) {
    const attempt = confirmedIn(known, suspect);
    if (attempt) onDecided(suspect, attempt.screen, attempt.steps);
  }
  if (done > 0)
    journal.note(`Not replayed, since the baseline has confirmed the same steps: ${count(done, "known finding")}.`);

  const scratch = await mkdtemp(join(tmpdir(), "proofwalk-replay-"));
  try {
    for (const { walk, suspects } of parts.filter((part) => undecided(part.suspects).length > 0)) {
      const setting: ReplaySetting = { walk, folder, scratch, signal, onStart, onDecided };
      const run = await runFor(walk).catch((error) => {
        signal.throwIfAborted();
        setting.noStart = messageOf(error);
      });
      // Relaunching a user's app is too much for a run that only looked at it.
      if (run?.start.canRestart && (walk.steps.length > 0 || walk.start?.address))
        await confirmSuspects(run, undecided(suspects), setting, writesNothing(stored.entries));
      for (const { group, obstacle } of undecided(suspects)) {
        const why = obstacle?.why ?? setting.noStart ?? "this app was not to be started afresh";
        journal.append("unreplayed", { finding: group.finding.id, why });
      }
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
