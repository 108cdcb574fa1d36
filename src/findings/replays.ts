import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Group } from "../checks/group.js";
import type { CheckSet } from "../checks/registry.js";
import { messageOf, ProofwalkError } from "../core/errors.js";
import { count } from "../core/text.js";
import { entriesOf } from "../journal/entries.js";
import type { Journal } from "../journal/journal.js";
import { readJournal } from "../journal/read.js";
import { readScreen } from "../journal/stored-screen.js";
import { ScreenGraph } from "../run/graph/graph.js";
import type { Walk } from "../run/graph/walks.js";
import type { Run } from "../run/run.js";
import { resembles } from "../snapshot/identity.js";
import { loginInstead } from "../snapshot/login-form.js";
import { confirmGroups } from "./confirm.js";
import { judgeRun, type Sighted } from "./sightings.js";

/** Guesses at shorter paths may take twice the steps of the walk, and this many more. */
const SPARE_STEPS = 100;

export interface ReplayContext {
  journal: Journal;
  /** A Run whose fresh start leads to where this walk began. */
  runFor(walk: Walk): Promise<Run>;
  checks?: CheckSet;
  signal: AbortSignal;
  progress(line: string, options?: { passing?: boolean }): void;
}

/** Groups by where their walk began, the last walk first, since its app is still open. */
function byBeginning(groups: readonly Group<Sighted>[]): { walk: Walk; groups: Group<Sighted>[] }[] {
  const parts = new Map<string, { walk: Walk; groups: Group<Sighted>[] }>();
  for (const group of groups) {
    const { walk } = group.worst.moment;
    const key = JSON.stringify([walk.conditions, walk.setup]);
    parts.set(key, { walk, groups: [...(parts.get(key)?.groups ?? []), group] });
  }
  return [...parts.values()].sort((a, b) => b.walk.walk - a.walk.walk);
}

/** It throws if the app cannot be brought to where the walk began. */
async function freshStart(run: Run, { start }: Walk, folder: string): Promise<void> {
  await run.freshStart();
  if (!start) return;
  const now = run.driver.secrets.redactDeep(await run.driver.latest());
  const { observation: first } = await readScreen(folder, start.screen);
  if (loginInstead(now, first)) throw new ProofwalkError("a fresh start leads to a login form");
  if (!start.address && !resembles(now, first))
    throw new ProofwalkError("a fresh start does not lead to the first screen");
}

/** Replays every measured finding of a run that is not yet confirmed, and journals whether it came back. */
export async function replayFindings({ journal, runFor, checks, signal, progress }: ReplayContext): Promise<void> {
  const stored = readJournal(journal.folder);
  const { groups, walks } = await judgeRun(stored, checks);
  const confirmed = new Set(entriesOf(stored.entries, "replay").flatMap((it) => (it.confirmed ? it.finding : [])));
  const measured = groups.filter(({ finding }) => finding.source === "measured" && !confirmed.has(finding.id));
  const graph = new ScreenGraph(walks);
  const scratch = await mkdtemp(join(tmpdir(), "proofwalk-replay-"));
  let done = 0;
  try {
    for (const { walk, groups } of byBeginning(measured)) {
      const run = await runFor(walk).catch((error) => {
        signal.throwIfAborted();
        return messageOf(error);
      });
      // Relaunching a user's app is too much for a run that only looked at it.
      if (typeof run === "string" || !run.start.canRestart || (walk.steps.length === 0 && !walk.start?.address)) {
        const why = typeof run === "string" ? run : "this app was not to be started afresh";
        for (const { finding } of groups) journal.append("unreplayed", { finding: finding.id, why });
        continue;
      }
      progress(`Replaying ${count(measured.length, "finding")}`, { passing: true });
      await confirmGroups(groups, {
        ...{ run, graph, signal, scratch, folder: journal.folder },
        freshStart: () => freshStart(run, walk, journal.folder),
        spareSteps: SPARE_STEPS + 2 * walk.steps.length,
        onResult(result) {
          journal.append("replay", result);
          progress(`Replayed ${++done} of ${count(measured.length, "finding")}`, { passing: true });
        },
        onUnreplayed: (finding, why) => journal.append("unreplayed", { finding, why }),
      });
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
