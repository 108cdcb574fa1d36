import type { Sighting } from "../core/finding.js";
import type { Entry, EntryOf } from "../journal/entries.js";

/** Where a walk stands. `address` leads there from the start page, where there is one. */
export interface Place {
  screen: string;
  address?: string;
}

export interface TrailStep extends Pick<EntryOf<"step">, "outcome" | "intent" | "travel" | "via"> {
  /** Its number in the run, from 1. */
  index: number;
  /** Absent where nobody looked: in a session, under a native dialog, or after a crash. */
  from?: Place;
  to?: Place;
}

/** One walk, as the journal tells it. */
export interface Trail extends EntryOf<"walk"> {
  start?: Place;
  steps: TrailStep[];
}

/** A point in a walk: after it has `taken` so many steps. */
export interface Moment {
  trail: Trail;
  taken: number;
}

export interface Trails {
  trails: Trail[];
  /** When each screen was first come to. */
  firstVisits: Map<string, Moment>;
  /** What was journalled along the way. With `byStep`, the moment's last step is what shows it. */
  sightings: { screen?: string; sighting: Sighting; moment: Moment; byStep?: boolean }[];
}

export function readTrails(entries: readonly Entry[]): Trails {
  const walks = new Map<number, { trail: Trail; here?: Place; last?: Place }>();
  const firstVisits: Trails["firstVisits"] = new Map();
  const sightings: Trails["sightings"] = [];
  let index = 0;
  for (const entry of entries) {
    if (entry.type === "walk") walks.set(entry.walk, { trail: { ...entry, steps: [] } });
    const walk = "walk" in entry ? walks.get(entry.walk) : undefined;
    if (!walk) continue;
    const { trail } = walk;
    const moment = { trail, taken: trail.steps.length };
    if (entry.type === "step") {
      const { outcome, intent, travel, via } = entry;
      trail.steps.push({ index: ++index, outcome, intent, travel, via, from: walk.here });
      walk.here = undefined;
    } else if (entry.type === "arrival") {
      const place = { screen: entry.screen, address: entry.address };
      const step = trail.steps.at(-1);
      if (step) step.to = place;
      else trail.start = place;
      walk.here = walk.last = place;
      if (!firstVisits.has(place.screen)) firstVisits.set(place.screen, moment);
    } else if (entry.type === "sighting") {
      sightings.push({ screen: walk.last?.screen, sighting: entry.sighting, moment, byStep: entry.byStep });
    }
  }
  // An error that a step set off, with no element to point at, belongs to the screen that the step led to.
  for (const sighted of sightings.filter(({ byStep, sighting }) => byStep && sighting.elements.length === 0)) {
    sighted.screen = sighted.moment.trail.steps[sighted.moment.taken - 1]?.to?.screen ?? sighted.screen;
  }
  return { trails: [...walks.values()].map(({ trail }) => trail), firstVisits, sightings };
}
