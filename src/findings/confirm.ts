import type { Group } from "../checks/group.js";
import { findingId } from "../checks/keys.js";
import type { Action } from "../core/action.js";
import { messageOf } from "../core/errors.js";
import { groupBy } from "../core/group-by.js";
import type { Entries } from "../journal/entries.js";
import { isDiskFull } from "../journal/folder.js";
import { obstacleIn } from "../run/events/obstacles.js";
import type { PathFinder } from "../run/graph/repro-paths.js";
import type { Looked, Replay } from "../run/replay.js";
import type { Sighted } from "./sightings.js";

export interface ConfirmOptions {
  ways: PathFinder;
  /** A replay that stands where the walk began. It throws if the app cannot be brought there. */
  freshStart(): Promise<Replay>;
  /** Why a replay of the whole history, which does not show the finding, is no proof that it is not there. */
  whyUnproven(group: Group<Sighted>, arrival: Arrival): Promise<string | undefined>;
  /** The app's first page. */
  startUrl?: string;
  /** How many steps may go into guesses. A finding's first guess and its full history are always replayed. */
  spareSteps: number;
  onResult(result: Entries["replay"]): void;
  onUnreplayed(finding: string, why: string): void;
  pause(seconds: number): Promise<unknown>;
  signal: AbortSignal;
}

export interface Arrival {
  replay: Replay;
  looked: Looked;
  /** How many of the replay's steps were the set-up. */
  setupSteps: number;
}

interface Attempt {
  screen: string;
  steps: Action[];
  /** The steps as JSON, so that a way sorts just before those that continue it. */
  key: string;
}

interface Suspect {
  group: Group<Sighted>;
  guesses: Attempt[];
  history: Attempt;
  /** Why its last replay proved nothing, and whether another may. */
  obstacle?: { why: string; passing: boolean };
}

/** The waits before a replay that met a passing fault is made again, in seconds. */
const RETRIES = [2, 8];

/** A place with this share of the worst one's harm shows the defect as well. */
const AS_TELLING = 0.8;

const harmOf = ({ sighting }: Sighted): number => sighting.harm ?? 0.5;
const keyOf = (steps: readonly Action[]): string => steps.map((step) => `${JSON.stringify(step)}\n`).join("");
const attempt = ({ screen }: Sighted, steps: Action[]): Attempt => ({ screen, steps, key: keyOf(steps) });

function suspectOf(group: Group<Sighted>, finder: PathFinder): Suspect {
  const { worst, members } = group;
  const { guesses, history } = finder.to(worst.moment, worst.byStep);
  const attempts = guesses.map((steps) => attempt(worst, steps));
  // The same defect may be easier to come back to on the screen where it was first met.
  const others = members.filter(({ screen, moment }) => screen !== worst.screen && moment.walk === worst.moment.walk);
  const [other] = others.sort((a, b) => a.moment.taken - b.moment.taken || harmOf(b) - harmOf(a));
  if (other) {
    const ways = finder.to(other.moment, other.byStep);
    const steps = ways.guesses[0] ?? ways.known;
    const asTelling =
      other.sighting.severity === worst.sighting.severity && harmOf(other) >= AS_TELLING * harmOf(worst);
    attempts.splice(asTelling && steps.length < (guesses[0] ?? history).length ? 0 : 2, 0, attempt(other, steps));
  }
  return { group, guesses: attempts, history: attempt(worst, history) };
}

/** Replays findings from a fresh start, by their shortest ways first. */
class Confirmation {
  private replay?: Replay;
  /** The way that the present replay has gone, how many of its steps were the set-up, and the first that was not made. */
  private gone: Action[] = [];
  private setupSteps = 0;
  private missed?: string;
  private spareSteps: number;
  /** Why no fresh start can be had any more. */
  private noStart?: string;

  constructor(
    private readonly options: ConfirmOptions,
    private readonly open: Set<Suspect>,
  ) {
    this.spareSteps = options.spareSteps;
  }

  async run(): Promise<void> {
    const { open, options } = this;
    const needed = (round: number) => [...open].filter(({ guesses }) => round === 0 || guesses[round]);
    for (let round = 0; needed(round).length > 0 && (round === 0 || this.spareSteps > 0); round++) {
      await this.round(needed(round), ({ guesses, history }) => guesses[round] ?? history);
    }
    await this.round([...open], ({ history }) => history, { decisive: true });
    for (const wait of RETRIES) {
      const again = [...open].filter(({ obstacle }) => obstacle?.passing);
      if (again.length === 0 || this.noStart) break;
      await options.pause(wait);
      await this.round(again, ({ history }) => history, { decisive: true });
    }
    for (const { group, obstacle } of open) options.onUnreplayed(group.finding.id, obstacle?.why ?? this.noStart ?? "");
  }

  /**
   * Tries one way for each suspect. Those with the same way share a replay and a probe. A `decisive` way is the whole
   * history: it passes over steps that cannot be made, and it alone can show that a finding does not come back.
   */
  private async round(suspects: Suspect[], pick: (suspect: Suspect) => Attempt, { decisive = false } = {}) {
    const byWay = groupBy(suspects, (suspect) => pick(suspect).key).flatMap((sharers) =>
      sharers[0] ? { sharers, ...pick(sharers[0]) } : [],
    );
    this.replay = undefined;
    for (const { steps, sharers } of byWay.sort((a, b) => (a.key < b.key ? -1 : 1))) {
      try {
        const replay = await this.go(steps, decisive);
        if (!replay && decisive && this.missed) {
          for (const suspect of sharers) suspect.obstacle = { why: this.missed, passing: false };
        }
        if (!replay) continue;
        const looked = await replay.look(sharers.map(({ group }) => group.finding));
        const arrival = { replay, looked, setupSteps: this.setupSteps };
        for (const suspect of sharers) await this.judge(suspect, pick(suspect), arrival, decisive);
      } catch (error) {
        if (this.options.signal.aborted || isDiskFull(error)) throw error;
        this.replay = undefined;
        for (const suspect of sharers) suspect.obstacle = { why: messageOf(error), passing: true };
      }
    }
  }

  private async judge(suspect: Suspect, { screen }: Attempt, arrival: Arrival, decisive: boolean): Promise<void> {
    const { ways, onResult, whyUnproven, startUrl } = this.options;
    const { finding, members, worst } = suspect.group;
    const { replay, looked, setupSteps } = arrival;
    const confirmed = looked.ids.has(finding.id) || members.some(({ sighting }) => looked.ids.has(findingId(sighting)));
    if (!confirmed) {
      if (!decisive) return;
      const busy = obstacleIn(replay.events, startUrl);
      const why = busy ?? this.missed ?? (await whyUnproven(suspect.group, arrival));
      suspect.obstacle = why === undefined ? undefined : { why, passing: busy !== undefined };
      if (suspect.obstacle) return;
    }
    this.open.delete(suspect);
    const steps = confirmed ? replay.steps.slice(setupSteps) : ways.to(worst.moment, worst.byStep).known;
    onResult({ finding: finding.id, screen, confirmed, steps });
  }

  /** Goes on from the last way where this one continues it. */
  private async go(steps: Action[], lenient: boolean): Promise<Replay | undefined> {
    if (!this.replay || !keyOf(steps).startsWith(keyOf(this.gone))) {
      this.replay = await this.freshStart();
      this.gone = [];
      this.missed = undefined;
      this.setupSteps = this.replay?.steps.length ?? 0;
      this.spareSteps -= 1 + this.setupSteps;
    }
    for (const action of steps.slice(this.gone.length)) {
      this.spareSteps--;
      const why = await this.replay?.step(action);
      this.missed ??= why;
      if ((why && !lenient) || this.replay?.discarded) this.replay = undefined;
      if (!this.replay) return undefined;
    }
    this.gone = steps;
    return this.replay;
  }

  /** It is tried only a few times, since a login that keeps being refused may lock the account. */
  private async freshStart(): Promise<Replay | undefined> {
    const { freshStart, pause, signal } = this.options;
    for (let tries = 0; this.noStart === undefined; tries++) {
      try {
        return await freshStart();
      } catch (error) {
        if (signal.aborted || isDiskFull(error)) throw error;
        const wait = RETRIES[tries];
        if (wait === undefined) this.noStart = messageOf(error);
        else await pause(wait);
      }
    }
    return undefined;
  }
}

/** Gives each group a result, or a reason why it has none. */
export function confirmGroups(groups: readonly Group<Sighted>[], options: ConfirmOptions): Promise<void> {
  return new Confirmation(options, new Set(groups.map((group) => suspectOf(group, options.ways)))).run();
}
