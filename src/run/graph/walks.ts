import type { Sighting } from "../../core/finding.js";
import type { Entry, EntryOf } from "../../journal/entries.js";

/** Where a walk stands. `address` leads there from the start page, where there is one. */
export interface ScreenVisit {
  screen: string;
  address?: string;
}

export interface WalkStep extends Pick<EntryOf<"step">, "outcome" | "intent" | "travel" | "via"> {
  /** Its number in the run, from 1. */
  index: number;
  /** Absent where nobody looked: in a session, under a native dialog, or after a crash. */
  from?: ScreenVisit;
  to?: ScreenVisit;
}

/** One walk, as the journal tells it. */
export interface Walk extends EntryOf<"walk"> {
  start?: ScreenVisit;
  steps: WalkStep[];
}

/** A point in a walk: after it has `taken` so many steps. */
export interface Moment {
  walk: Walk;
  taken: number;
}

export interface Walks {
  walks: Walk[];
  /** When each screen was first come to. */
  firstVisits: Map<string, Moment>;
  /** What was journalled along the path. With `byStep`, the moment's last step is what shows it. */
  sightings: { screen?: string; sighting: Sighting; moment: Moment; byStep?: boolean }[];
}

export function readWalks(entries: readonly Entry[]): Walks {
  const readers = new Map<number, { walk: Walk; here?: ScreenVisit; last?: ScreenVisit }>();
  const firstVisits: Walks["firstVisits"] = new Map();
  const sightings: Walks["sightings"] = [];
  let index = 0;
  for (const entry of entries) {
    if (entry.type === "walk") readers.set(entry.walk, { walk: { ...entry, steps: [] } });
    const reader = "walk" in entry ? readers.get(entry.walk) : undefined;
    if (!reader) continue;
    const { walk } = reader;
    const moment = { walk, taken: walk.steps.length };
    if (entry.type === "step") {
      const { outcome, intent, travel, via } = entry;
      walk.steps.push({ index: ++index, outcome, intent, travel, via, from: reader.here });
      reader.here = undefined;
    } else if (entry.type === "arrival") {
      const place = { screen: entry.screen, address: entry.address };
      const step = walk.steps.at(-1);
      if (step) step.to = place;
      else walk.start = place;
      reader.here = reader.last = place;
      if (!firstVisits.has(place.screen)) firstVisits.set(place.screen, moment);
    } else if (entry.type === "sighting") {
      sightings.push({ screen: reader.last?.screen, sighting: entry.sighting, moment, byStep: entry.byStep });
    }
  }
  // An error that a step set off, with no element to point at, belongs to the screen that the step led to.
  for (const sighted of sightings.filter(({ byStep, sighting }) => byStep && sighting.elements.length === 0)) {
    sighted.screen = sighted.moment.walk.steps[sighted.moment.taken - 1]?.to?.screen ?? sighted.screen;
  }
  return { walks: [...readers.values()].map(({ walk }) => walk), firstVisits, sightings };
}
