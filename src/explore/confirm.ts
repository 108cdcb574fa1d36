import { findingId, type Group } from "../checks/index.js";
import type { Action } from "../core/action.js";
import type { Entries } from "../journal/entries.js";
import type { Replay } from "./replay.js";
import type { Sighted } from "./sightings.js";
import type { WayFinder } from "./ways.js";

export interface ConfirmOptions {
  ways: WayFinder;
  /** A replay that stands where the walk began. Undefined if the app cannot be brought there. */
  freshStart(): Promise<Replay | undefined>;
  /** How many steps may go into guesses. A finding's first guess and its full history are always replayed. */
  spareSteps: number;
  onResult(result: Entries["replay"]): void;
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
}

/** A place with this share of the worst one's harm shows the defect as well. */
const AS_TELLING = 0.8;

const harmOf = ({ sighting }: Sighted): number => sighting.harm ?? 0.5;
const keyOf = (steps: readonly Action[]): string => steps.map((step) => `${JSON.stringify(step)}\n`).join("");
const attempt = ({ screen }: Sighted, steps: Action[]): Attempt => ({ screen, steps, key: keyOf(steps) });

function suspectOf(group: Group<Sighted>, finder: WayFinder): Suspect {
  const { worst, members } = group;
  const { guesses, history } = finder.to(worst.moment, worst.byStep);
  const attempts = guesses.map((steps) => attempt(worst, steps));
  // The same defect may be easier to come back to on the screen where it was first met.
  const others = members.filter(({ screen, moment }) => screen !== worst.screen && moment.trail === worst.moment.trail);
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
  /** The way that the present replay has gone, and how many of its steps were the set-up. */
  private gone: Action[] = [];
  private setupSteps = 0;
  private spareSteps: number;

  constructor(private readonly options: ConfirmOptions) {
    this.spareSteps = options.spareSteps;
  }

  async run(suspects: Suspect[]): Promise<boolean> {
    let open = suspects;
    const needed = (round: number) => open.filter(({ guesses }) => round === 0 || guesses[round]);
    for (let round = 0; needed(round).length > 0 && (round === 0 || this.spareSteps > 0); round++) {
      const confirmed = await this.round(needed(round), ({ guesses, history }) => guesses[round] ?? history);
      if (!confirmed) return false;
      open = open.filter((suspect) => !confirmed.has(suspect));
    }
    const confirmed = await this.round(open, ({ history }) => history, { lenient: true });
    if (!confirmed) return false;
    const missing = open.filter((suspect) => !confirmed.has(suspect));
    // If the app or its browser has gone meanwhile, that is why they did not come back.
    if (missing.length > 0 && !(await this.options.freshStart())) return false;
    for (const { group, history } of missing) {
      const steps = this.options.ways.to(group.worst.moment, group.worst.byStep).known;
      this.options.onResult({ finding: group.finding.id, screen: history.screen, confirmed: false, steps });
    }
    return true;
  }

  /** Tries one way for each suspect. Those with the same way share a replay and a probe. */
  private async round(suspects: Suspect[], pick: (suspect: Suspect) => Attempt, { lenient = false } = {}) {
    const byWay = new Map<string, { steps: Action[]; sharers: Suspect[] }>();
    for (const suspect of suspects) {
      const { key, steps } = pick(suspect);
      byWay.set(key, { steps, sharers: [...(byWay.get(key)?.sharers ?? []), suspect] });
    }
    const confirmed = new Set<Suspect>();
    this.replay = undefined;
    for (const [, { steps, sharers }] of [...byWay].sort(([a], [b]) => (a < b ? -1 : 1))) {
      const arrival = await this.go(steps, lenient);
      if (arrival === "no start") return undefined;
      if (arrival === "not reached") continue;
      const { ids } = await arrival.look(sharers.map(({ group }) => group.finding));
      for (const suspect of sharers) {
        const { finding, members } = suspect.group;
        if (!ids.has(finding.id) && !members.some(({ sighting }) => ids.has(findingId(sighting)))) continue;
        confirmed.add(suspect);
        const made = arrival.steps.slice(this.setupSteps);
        this.options.onResult({ finding: finding.id, screen: pick(suspect).screen, confirmed: true, steps: made });
      }
    }
    return confirmed;
  }

  /** Goes on from the last way where this one continues it. A `lenient` way passes over steps that cannot be made. */
  private async go(steps: Action[], lenient: boolean): Promise<Replay | "not reached" | "no start"> {
    if (!this.replay || !keyOf(steps).startsWith(keyOf(this.gone))) {
      this.replay = await this.options.freshStart();
      this.gone = [];
      this.setupSteps = this.replay?.steps.length ?? 0;
      this.spareSteps -= 1 + this.setupSteps;
    }
    if (!this.replay) return "no start";
    for (const action of steps.slice(this.gone.length)) {
      this.spareSteps--;
      if ((await this.replay.step(action)) && !lenient) {
        this.replay = undefined;
        return "not reached";
      }
    }
    this.gone = steps;
    return this.replay;
  }
}

/** Gives each group a result, and returns true. It stops with false when no fresh start can be had. */
export function confirmGroups(groups: readonly Group<Sighted>[], options: ConfirmOptions): Promise<boolean> {
  return new Confirmation(options).run(groups.map((group) => suspectOf(group, options.ways)));
}
