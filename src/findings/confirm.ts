import type { Group } from "../checks/group.js";
import { findingId } from "../checks/keys.js";
import type { Action } from "../core/action.js";
import { messageOf } from "../core/errors.js";
import { groupBy } from "../core/group-by.js";
import type { Entries } from "../journal/entries.js";
import { isDiskFull } from "../journal/folder.js";
import { obstacleIn } from "../run/events/obstacles.js";
import type { ScreenGraph } from "../run/graph/graph.js";
import { reproPaths } from "../run/graph/repro-paths.js";
import { Replay } from "../run/replay.js";
import type { Run } from "../run/run.js";
import { pathTo } from "./paths.js";
import { performAgain, type ScenarioOrigin } from "./scenarios.js";
import type { Sighted } from "./sightings.js";
import { type ReplayEnd, whyUnproven } from "./unproven.js";

export interface ConfirmOptions {
  run: Run;
  graph: ScreenGraph;
  /** The run folder, and one for the pictures that replays take. */
  folder: string;
  scratch: string;
  /** Brings the app to where the walk began, or throws. */
  freshStart(): Promise<void>;
  /** How many steps may go into guesses. A finding's first guess and its full history are always replayed. */
  spareSteps: number;
  onResult(result: Entries["replay"]): void;
  onUnreplayed(finding: string, why: string): void;
  signal: AbortSignal;
}

interface Attempt {
  screen: string;
  steps: Action[];
  /** The steps as JSON, so that a path sorts just before those that continue it. */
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

function suspectOf(group: Group<Sighted>, graph: ScreenGraph): Suspect {
  const { worst, members } = group;
  if (worst.scenario) return { group, guesses: [], history: attempt(worst, worst.scenario.path) };
  const { guesses, history } = reproPaths(graph, worst.moment, worst.byStep);
  const attempts = guesses.map((steps) => attempt(worst, steps));
  // The same defect may be easier to come back to on the screen where it was first met.
  const others = members.filter(({ screen, moment }) => screen !== worst.screen && moment.walk === worst.moment.walk);
  const [other] = others.sort((a, b) => a.moment.taken - b.moment.taken || harmOf(b) - harmOf(a));
  if (other) {
    const paths = reproPaths(graph, other.moment, other.byStep);
    const steps = paths.guesses[0] ?? paths.known;
    const asTelling =
      other.sighting.severity === worst.sighting.severity && harmOf(other) >= AS_TELLING * harmOf(worst);
    attempts.splice(asTelling && steps.length < (guesses[0] ?? history).length ? 0 : 2, 0, attempt(other, steps));
  }
  return { group, guesses: attempts, history: attempt(worst, history) };
}

/** Replays findings from a fresh start, by their shortest paths first. */
class Confirmation {
  private replay?: Replay;
  /** The path that the present replay has gone, and its first step that was not made. */
  private gone: Action[] = [];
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
    const needed = (round: number) =>
      [...open].filter(({ guesses, group }) => !group.worst.scenario && (round === 0 || guesses[round]));
    for (let round = 0; needed(round).length > 0 && (round === 0 || this.spareSteps > 0); round++) {
      await this.round(needed(round), ({ guesses, history }) => guesses[round] ?? history);
    }
    await this.round([...open], ({ history }) => history, { decisive: true });
    for (const wait of RETRIES) {
      const again = [...open].filter(({ obstacle }) => obstacle?.passing);
      if (again.length === 0 || this.noStart) break;
      await this.pause(wait);
      await this.round(again, ({ history }) => history, { decisive: true });
    }
    for (const { group, obstacle } of open) options.onUnreplayed(group.finding.id, obstacle?.why ?? this.noStart ?? "");
  }

  /**
   * Tries one path for each suspect. Those with the same path share a replay and a probe. A `decisive` path is the whole
   * history: it passes over steps that cannot be made, and it alone can show that a finding does not come back.
   */
  private async round(suspects: Suspect[], pick: (suspect: Suspect) => Attempt, { decisive = false } = {}) {
    const byPath = groupBy(
      suspects,
      (suspect) => pick(suspect).key + (suspect.group.worst.scenario ? suspect.group.finding.id : ""),
    ).flatMap((sharers) => (sharers[0] ? { sharers, ...pick(sharers[0]) } : []));
    this.replay = undefined;
    for (const { steps, sharers } of byPath.sort((a, b) => (a.key < b.key ? -1 : 1))) {
      try {
        const replay = await this.go(steps, decisive);
        if (!replay && decisive && this.missed) {
          for (const suspect of sharers) suspect.obstacle = { why: this.missed, passing: false };
        }
        if (!replay) continue;
        const [first] = sharers;
        if (first?.group.worst.scenario) {
          await this.judgeScenario(first, first.group.worst.scenario, replay);
          continue;
        }
        const looked = await replay.look(
          sharers.map(({ group }) => group.finding),
          this.options.scratch,
        );
        for (const suspect of sharers) await this.judge(suspect, pick(suspect), { replay, looked }, decisive);
      } catch (error) {
        if (this.options.signal.aborted || isDiskFull(error)) throw error;
        this.replay = undefined;
        for (const suspect of sharers) suspect.obstacle = { why: messageOf(error), passing: true };
      }
    }
  }

  private async judge(suspect: Suspect, { screen }: Attempt, arrival: ReplayEnd, decisive: boolean): Promise<void> {
    const { graph, onResult, run, folder } = this.options;
    const { finding, members, worst } = suspect.group;
    const { replay, looked } = arrival;
    const confirmed = looked.ids.has(finding.id) || members.some(({ sighting }) => looked.ids.has(findingId(sighting)));
    if (!confirmed) {
      if (!decisive) return;
      const busy = obstacleIn(replay.events, run.driver.executor.info.startUrl);
      const why = busy ?? this.missed ?? (await whyUnproven(suspect.group, arrival, run.driver, folder));
      suspect.obstacle = why === undefined ? undefined : { why, passing: busy !== undefined };
      if (suspect.obstacle) return;
    }
    this.open.delete(suspect);
    const steps = confirmed ? [...replay.steps] : pathTo(graph, worst);
    onResult({ finding: finding.id, screen, confirmed, steps });
  }

  private async judgeScenario(suspect: Suspect, scenario: ScenarioOrigin, replay: Replay): Promise<void> {
    const { run, graph, onResult } = this.options;
    const { finding, worst } = suspect.group;
    this.replay = undefined;
    const again = await performAgain(run, finding.kind, scenario);
    const shown = [...again.stepsOf].find(([sighting]) => findingId(sighting) === finding.id)?.[1];
    const busy = obstacleIn([...replay.events, ...again.events], run.driver.executor.info.startUrl);
    const why = shown ? undefined : (busy ?? this.missed ?? again.unproven);
    suspect.obstacle = why === undefined ? undefined : { why, passing: busy !== undefined };
    if (suspect.obstacle) return;
    this.open.delete(suspect);
    const steps = shown ? [...replay.steps, ...shown] : pathTo(graph, worst);
    onResult({ finding: finding.id, screen: worst.screen, confirmed: shown !== undefined, steps });
  }

  private async pause(seconds: number): Promise<void> {
    const { run, signal } = this.options;
    await run.driver.step({ verb: "pause", seconds }, { signal }).catch(() => signal.throwIfAborted());
  }

  /** Goes on from the last path where this one continues it. */
  private async go(steps: Action[], lenient: boolean): Promise<Replay | undefined> {
    if (!this.replay || !keyOf(steps).startsWith(keyOf(this.gone))) {
      this.replay = await this.freshStart();
      this.gone = [];
      this.missed = undefined;
      this.spareSteps -= 1 + this.options.run.start.steps.length;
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
    const { freshStart, run, signal } = this.options;
    for (let tries = 0; this.noStart === undefined; tries++) {
      try {
        await freshStart();
        return new Replay(run);
      } catch (error) {
        if (signal.aborted || isDiskFull(error)) throw error;
        const wait = RETRIES[tries];
        if (wait === undefined) this.noStart = messageOf(error);
        else await this.pause(wait);
      }
    }
    return undefined;
  }
}

/** Gives each group a result, or a reason why it has none. */
export function confirmGroups(groups: readonly Group<Sighted>[], options: ConfirmOptions): Promise<void> {
  return new Confirmation(options, new Set(groups.map((group) => suspectOf(group, options.graph)))).run();
}
