import type { Sighting } from "../../core/finding.js";
import type { Entry, EntryOf, ScreenVisit } from "../../journal/entries.js";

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

interface Walks {
  walks: Walk[];
  /** When each screen was first come to. */
  firstVisits: Map<string, Moment>;
  /** What was journalled along the path. With `byStep`, the moment's last step is what shows it. */
  sightings: { screen?: string; sighting: Sighting; moment: Moment; byStep?: boolean }[];
}

/** Adds a step to a walk, or the screen that its last step has led to. */
export function extendWalk(
  walk: Walk,
  entry: EntryOf<"step"> | EntryOf<"arrival">,
  index = walk.steps.length + 1,
): void {
  const last = walk.steps.at(-1);
  if (entry.type === "step") {
    const { outcome, intent, travel, via } = entry;
    walk.steps.push({ index, outcome, intent, travel, via, from: last ? last.to : walk.start });
    return;
  }
  const { type: _type, at: _at, walk: _walk, ...visit } = entry;
  if (last) last.to = visit;
  else walk.start = visit;
}

export function readWalks(entries: readonly Entry[]): Walks {
  const walks = new Map<number, Walk>();
  const lastScreens = new Map<Walk, string>();
  const firstVisits: Walks["firstVisits"] = new Map();
  const sightings: Walks["sightings"] = [];
  let index = 0;
  for (const entry of entries) {
    if (entry.type === "walk") walks.set(entry.walk, { ...entry, steps: [] });
    const walk = "walk" in entry ? walks.get(entry.walk) : undefined;
    if (!walk) continue;
    const moment = { walk, taken: walk.steps.length };
    if (entry.type === "step") extendWalk(walk, entry, ++index);
    else if (entry.type === "arrival") {
      extendWalk(walk, entry);
      lastScreens.set(walk, entry.screen);
      if (!firstVisits.has(entry.screen)) firstVisits.set(entry.screen, moment);
    } else if (entry.type === "sighting") {
      sightings.push({ screen: lastScreens.get(walk), sighting: entry.sighting, moment, byStep: entry.byStep });
    }
  }
  // An error that a step set off, with no element to point at, belongs to the screen that the step led to.
  for (const sighted of sightings.filter(({ byStep, sighting }) => byStep && sighting.elements.length === 0)) {
    sighted.screen = sighted.moment.walk.steps[sighted.moment.taken - 1]?.to?.screen ?? sighted.screen;
  }
  return { walks: [...walks.values()], firstVisits, sightings };
}
