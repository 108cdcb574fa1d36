import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Group } from "../checks/group.js";
import type { Action } from "../core/action.js";
import type { Conditions } from "../core/conditions.js";
import { messageOf, ProofwalkError } from "../core/errors.js";
import { count } from "../core/text.js";
import type { Journal } from "../journal/journal.js";
import { readJournal } from "../journal/read.js";
import { readScreen } from "../journal/stored-screen.js";
import { PathFinder } from "../run/graph/repro-paths.js";
import type { Walk } from "../run/graph/walks.js";
import type { ExploreOptions } from "../run/options.ts";
import { Replay, type ReplayOptions } from "../run/replay.js";
import type { Seat, Stage } from "../run/start/open.js";
import { type MakeStep, performSetup, type SetupResult } from "../run/start/setup.js";
import { resembles } from "../snapshot/identity.js";
import { loginInstead } from "../snapshot/login-form.js";
import { confirmGroups } from "./confirm.js";
import { judgeRun, type Sighted } from "./sightings.js";
import { whyUnproven } from "./unproven.js";

/** Guesses at shorter ways may take twice the steps of the walk, and this many more. */
const SPARE_STEPS = 100;

export interface ReplayContext extends Pick<ExploreOptions, "a11y" | "signal" | "progress"> {
  journal: Journal;
  setups: ReadonlyMap<number, readonly Action[]>;
  setUp?: SetupResult;
  stageFor(conditions: Conditions): Promise<Stage>;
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

/** A replay that stands where the walk began. It throws if the app cannot be brought there. */
async function freshStart(context: ReplayContext, { driver, late }: Seat, walk: Walk, options: ReplayOptions) {
  const { journal, setups, setUp, signal } = context;
  const replay = await Replay.restart(driver, options, late);
  if (!replay) throw new ProofwalkError("the app did not come back after a restart");
  const make: MakeStep = async (action) => {
    const made = replay.outcomes.length;
    const why = await replay.step(action, { byUser: true });
    return { why, outcome: replay.outcomes[made] };
  };
  const steps = setups.get(walk.walk) ?? [];
  const kept = (await performSetup(driver, steps, { signal, make, earlier: setUp })) === setUp;
  // An app that has kept its login skips the set-up, but not the opening of the walk's start page.
  if (kept && steps.at(-1)?.verb === "open") await performSetup(driver, steps.slice(-1), { signal, make });
  if (!walk.start) return replay;
  const now = driver.secrets.redactDeep(await driver.latest());
  const { observation: first } = await readScreen(journal.folder, walk.start.screen);
  if (loginInstead(now, first)) throw new ProofwalkError("a fresh start leads to a login form");
  if (walk.start.address || resembles(now, first)) return replay;
  throw new ProofwalkError("a fresh start does not lead to the first screen");
}

/** Replays every measured finding of a run, and journals whether it came back. */
export async function replayFindings(context: ReplayContext): Promise<void> {
  const { journal, signal, a11y, progress } = context;
  const { groups, walks } = await judgeRun(readJournal(journal.folder));
  const measured = groups.filter((group) => group.finding.source === "measured");
  const ways = new PathFinder(walks);
  const folder = await mkdtemp(join(tmpdir(), "proofwalk-replay-"));
  let done = 0;
  try {
    for (const { walk, groups } of byBeginning(measured)) {
      const stage = await context.stageFor(walk.conditions ?? {}).catch((error) => {
        signal.throwIfAborted();
        return messageOf(error);
      });
      if (typeof stage !== "string") await stage.closeTwins();
      const seat = typeof stage === "string" ? undefined : stage.replaySeat;
      // Relaunching a user's app is too much for a run that only looked at it.
      if (typeof stage === "string" || !seat || (walk.steps.length === 0 && !walk.start?.address)) {
        const why = typeof stage === "string" ? stage : "this app was not to be started afresh";
        for (const { finding } of groups) journal.append("unreplayed", { finding: finding.id, why });
        continue;
      }
      const { driver } = seat;
      progress(`Replaying ${count(measured.length, "finding")}`, { passing: true });
      await confirmGroups(groups, {
        ...{ ways, signal, startUrl: driver.executor.info.startUrl },
        freshStart: () => freshStart(context, seat, walk, { folder, policy: stage.policy, a11y, signal }),
        whyUnproven: (group, arrival) => whyUnproven(group, arrival, driver, journal.folder),
        pause: (seconds) => driver.step({ verb: "pause", seconds }, { signal }).catch(() => signal.throwIfAborted()),
        spareSteps: SPARE_STEPS + 2 * walk.steps.length,
        onResult(result) {
          journal.append("replay", driver.secrets.redactDeep(result));
          progress(`Replayed ${++done} of ${count(measured.length, "finding")}`, { passing: true });
        },
        onUnreplayed: (finding, why) => journal.append("unreplayed", { finding, why: driver.secrets.redact(why) }),
      });
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
