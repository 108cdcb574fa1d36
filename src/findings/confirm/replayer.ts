import { findingId } from "../../checks/keys.js";
import type { Action } from "../../core/action.js";
import { messageOf, ProofwalkError } from "../../core/errors.js";
import type { Sighting } from "../../core/finding.js";
import { groupBy } from "../../core/group-by.js";
import { isDiskFull } from "../../journal/folder.js";
import { readScreen } from "../../journal/stored-screen.js";
import { obstacleIn } from "../../run/events/obstacles.js";
import type { Walk } from "../../run/graph/walks.js";
import { Replay, type ReplayResult } from "../../run/replay.js";
import type { Run } from "../../run/run.js";
import { resembles } from "../../snapshot/identity.js";
import { loginInstead } from "../../snapshot/login-form.js";
import { performAgain } from "../scenarios.js";
import { untestedControl, worksInAnotherState } from "./another-state.js";
import { nextAttempt, type ReplayAttempt, type Suspect } from "./plan.js";
import { whyUnproven } from "./unproven.js";

/** The waits before a replay that met a passing fault is made again, in seconds. */
export const RETRIES = [2, 8];

/** A replay gets this long, and for each of its steps this many times what the walk's steps took on average. */
const TIME_LIMIT = { seconds: 90, stepFactor: 4, forSweep: 240, scenarioSteps: 40 };

/** What the replays of the findings of one walk share. */
export interface ReplaySetting {
  walk: Walk;
  /** The run folder, and one for the pictures that replays take. */
  folder: string;
  scratch: string;
  signal: AbortSignal;
  /** Why no fresh start can be had any more. */
  noStart?: string;
  onStart(): void;
  /** `steps` brought it back on `screen`. Without them it did not come back. */
  onDecided(suspect: Suspect, screen: string, steps?: Action[]): void;
}

export async function pause(run: Run, seconds: number, signal: AbortSignal): Promise<void> {
  await run.driver.step({ verb: "pause", seconds }, { signal }).catch(() => signal.throwIfAborted());
}

/** A rule may be faint in two themes. Steps that show it in other colours than its picture has are not its steps. */
function looksAsPictured({ group }: Suspect, { screen }: ReplayAttempt, { sightings }: ReplayResult): boolean {
  const pictured = group.members.flatMap((seen) => (seen.screen === screen && seen.sighting.akin) || []);
  const isOwn = ({ kind, akin = "" }: Sighting): boolean => kind === group.finding.kind && pictured.includes(akin);
  return pictured.length === 0 || sightings.some(isOwn);
}

/** Replays paths on one Run, and decides on the findings that they were to show. */
export class Replayer {
  /** How many steps it has made, with those of its fresh starts. */
  stepsMade = 0;
  private replay?: Replay;
  /** The path that the present replay has gone, and why the first of its steps that was not made was not. */
  private gone: Pick<ReplayAttempt, "key" | "steps"> = { key: "", steps: [] };
  private missed?: string;

  constructor(
    private readonly run: Run,
    private readonly setting: ReplaySetting,
  ) {}

  /**
   * Tries each suspect's next guess, or else its whole history. Those with the same path share a replay. The history
   * is `decisive`: it passes over steps that cannot be made, and it alone can show that a finding does not come back.
   */
  async round(suspects: readonly Suspect[], { decisive = false } = {}): Promise<void> {
    const { run, setting } = this;
    const attemptOf = (suspect: Suspect) => (decisive ? suspect.history : nextAttempt(suspect));
    const byPath = groupBy(suspects, (it) => attemptOf(it).key + (it.group.worst.scenario ? it.group.finding.id : ""));
    const replays = byPath.flatMap((sharers) => (sharers[0] ? { sharers, attempt: attemptOf(sharers[0]) } : []));
    this.replay = undefined;
    for (const { sharers, attempt } of replays.sort((a, b) => (a.attempt.key < b.attempt.key ? -1 : 1))) {
      const seconds = this.timeLimit(attempt, sharers);
      const limit = AbortSignal.timeout(seconds * 1000);
      setting.onStart();
      try {
        await run.until(limit, () => this.replayFor(sharers, attempt, attemptOf, decisive));
      } catch (error) {
        if (setting.signal.aborted || isDiskFull(error)) throw error;
        this.replay = undefined;
        const why = limit.aborted ? `its replay did not end within ${seconds} s` : messageOf(error);
        for (const suspect of sharers) suspect.obstacle = { why, passing: !limit.aborted };
        // Its other guesses would hang as long.
        if (limit.aborted) for (const suspect of sharers) suspect.guesses = [];
      }
      for (const suspect of sharers) suspect.guesses.shift();
    }
  }

  private timeLimit({ steps }: ReplayAttempt, sharers: readonly Suspect[]): number {
    const { walk } = this.setting;
    const meanSeconds = walk.steps.reduce((sum, { outcome }) => sum + outcome.ms, 0) / 1000 / (walk.steps.length || 1);
    const inScenario = sharers.some(({ group }) => group.worst.scenario) ? TIME_LIMIT.scenarioSteps : 0;
    const forSteps = TIME_LIMIT.stepFactor * meanSeconds * (walk.setup.length + steps.length + inScenario + 1);
    const forSweep = sharers.some(({ group }) => group.finding.widths) ? TIME_LIMIT.forSweep : 0;
    return Math.round(TIME_LIMIT.seconds + forSteps + forSweep);
  }

  private async replayFor(
    sharers: Suspect[],
    attempt: ReplayAttempt,
    attemptOf: (suspect: Suspect) => ReplayAttempt,
    decisive: boolean,
  ) {
    const { run, setting } = this;
    const [first] = sharers;
    const replay = await this.go(attempt, { lenient: decisive, toScenario: first?.group.worst.scenario !== undefined });
    if (!replay) {
      for (const suspect of decisive ? sharers : [])
        suspect.obstacle = this.missed ? { why: this.missed, passing: false } : suspect.obstacle;
      return;
    }
    if (first?.group.worst.scenario) {
      const { finding, worst } = first.group;
      this.replay = undefined;
      const { stepsOf, events, unproven } = await performAgain(run, finding.kind, first.group.worst.scenario);
      const shown = [...stepsOf].find(([sighting]) => findingId(sighting) === finding.id)?.[1];
      if (shown) return setting.onDecided(first, worst.screen, [...replay.steps, ...shown]);
      return this.absent(first, [...replay.events, ...events], async () => unproven);
    }
    const looked = await replay.look(
      sharers.map(({ group }) => group.finding),
      setting.scratch,
      { brief: true },
    );
    const steps = [...replay.steps];
    const isDead = ({ group }: Suspect): boolean => group.finding.kind === "dead-control";
    // The experiment on a dead control changes the screen, so it comes last.
    for (const suspect of sharers.toSorted((a, b) => Number(isDead(a)) - Number(isDead(b)))) {
      const { group } = suspect;
      const ids = [group.finding.id, ...group.members.map(({ sighting }) => findingId(sighting))];
      if (ids.some((id) => looked.ids.has(id)) && (decisive || looksAsPictured(suspect, attemptOf(suspect), looked))) {
        const control = untestedControl(group.finding, replay, setting.walk);
        const works = control && (await worksInAnotherState(run, replay, control));
        if (replay.steps.length > steps.length || replay.discarded) this.replay = undefined;
        setting.onDecided(suspect, attemptOf(suspect).screen, works ? undefined : steps);
      } else if (decisive)
        await this.absent(suspect, replay.events, () =>
          whyUnproven(group, { replay, looked }, run.driver, setting.folder),
        );
    }
  }

  /** A finding that its whole history does not show was seen once, unless something kept the replay from showing it. */
  private async absent(suspect: Suspect, events: Replay["events"], unproven: () => Promise<string | undefined>) {
    const busy = obstacleIn(events, this.run.driver.executor.info.startUrl);
    const why = busy ?? this.missed ?? (await unproven());
    if (why === undefined) this.setting.onDecided(suspect, suspect.history.screen);
    else suspect.obstacle = { why, passing: busy !== undefined };
  }

  /** Goes on from the last path where this one continues it. */
  private async go(
    attempt: ReplayAttempt,
    { lenient, toScenario }: { lenient: boolean; toScenario: boolean },
  ): Promise<Replay | undefined> {
    let { replay } = this;
    this.replay = undefined;
    if (!replay || !attempt.key.startsWith(this.gone.key)) {
      this.gone = { key: "", steps: [] };
      this.missed = undefined;
      this.stepsMade += 1 + this.setting.walk.setup.length;
      if (!(await this.freshStart())) return undefined;
      replay = new Replay(this.run);
    }
    for (const action of attempt.steps.slice(this.gone.steps.length)) {
      this.stepsMade++;
      const why = await (toScenario ? replay.approach(action) : replay.step(action));
      this.missed ??= why;
      if ((why && !lenient) || replay.discarded) return undefined;
    }
    this.gone = attempt;
    this.replay = replay;
    return replay;
  }

  /** It is tried only a few times, since a login that keeps being refused may lock the account. */
  private async freshStart(): Promise<boolean> {
    const { run, setting } = this;
    for (let tries = 0; setting.noStart === undefined; tries++) {
      try {
        await run.freshStart();
        await this.checkFirstScreen();
        return true;
      } catch (error) {
        if (run.options.signal?.aborted || isDiskFull(error)) throw error;
        const wait = RETRIES[tries];
        if (wait === undefined) setting.noStart = messageOf(error);
        else await pause(run, wait, setting.signal);
      }
    }
    return false;
  }

  private async checkFirstScreen(): Promise<void> {
    const { driver } = this.run;
    const { walk, folder } = this.setting;
    if (!walk.start) return;
    const now = driver.secrets.redactDeep(await driver.latest());
    const { observation: first } = await readScreen(folder, walk.start.screen);
    if (loginInstead(now, first)) throw new ProofwalkError("a fresh start leads to a login form");
    if (!walk.start.address && !resembles(now, first))
      throw new ProofwalkError("a fresh start does not lead to the first screen");
  }
}
