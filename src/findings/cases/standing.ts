// Which sightings count, once cases and notes are taken into account.
import type { ScreenSighting } from "../../checks/group.js";
import { findingId } from "../../checks/keys.js";
import type { Sighting } from "../../core/finding.js";
import type { Entry } from "../../journal/entries.js";
import type { ReadJournal } from "../../journal/read.js";
import { CASES_PLANNER, withoutWithdrawn } from "./results.js";

/** Each sighting of the journal that has not been withdrawn, as it now reads. */
export function journalledSightings(entries: readonly Entry[]): Map<Sighting, Sighting> {
  const now = new Map<Sighting, Sighting>();
  for (const entry of withoutWithdrawn(entries)) {
    if (entry.type === "sighting") now.set(entry.sighting, entry.sighting);
    if (entry.type !== "amended") continue;
    for (const [first, latest] of now)
      if (findingId(first) === entry.finding) now.set(first, { ...latest, ...entry.changes });
  }
  return now;
}

/** A note gives its words to its measured twin, for as long as a check finds that. */
function withTwinsMerged<S extends ScreenSighting>(seen: S[]): S[] {
  const notes = seen.map(({ sighting }) => sighting).filter(({ twin }) => twin);
  if (notes.length === 0) return seen;
  const ids = new Set(seen.map(({ sighting }) => findingId(sighting)));
  return seen.flatMap((one) => {
    const { twin, ...sighting } = one.sighting;
    const noted = notes.filter((note) => note.twin === findingId(sighting)).map(({ summary }) => summary);
    if (twin) return ids.has(twin) ? [] : { ...one, sighting };
    return noted.length > 0 ? { ...one, sighting: { ...sighting, noted: noted.join(" ") } } : one;
  });
}

/** The findings of a run of cases are its failed cases and what a review has added, since no check's finding was confirmed in it. */
export function standing<S extends ScreenSighting>(seen: S[], { run, entries }: ReadJournal): S[] {
  const journalled = new Set(entries.flatMap((entry) => (entry.type === "sighting" ? entry.sighting : [])));
  const now = journalledSightings(entries);
  return withTwinsMerged(
    seen.flatMap((one) => {
      const sighting = journalled.has(one.sighting) ? now.get(one.sighting) : one.sighting;
      return sighting && (sighting.assertion || sighting.source === "model" || run.planner !== CASES_PLANNER)
        ? { ...one, sighting }
        : [];
    }),
  );
}
