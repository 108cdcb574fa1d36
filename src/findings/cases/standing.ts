// Which sightings count, once cases and notes are taken into account.
import type { Seen } from "../../checks/group.js";
import { findingId } from "../../checks/keys.js";
import type { Sighting } from "../../core/finding.js";
import type { ReadJournal } from "../../journal/read.js";
import { CASES_PLANNER } from "./results.js";

/** A note that was changed is journalled again after it was withdrawn, so only what came later stands. */
function withdrawnSightings({ entries }: ReadJournal): Set<Sighting> {
  const withdrawn = new Set<Sighting>();
  const noted: Sighting[] = [];
  for (const entry of entries) {
    if (entry.type === "sighting" && entry.sighting.source === "model") noted.push(entry.sighting);
    if (entry.type !== "withdrawn") continue;
    for (const sighting of noted) if (findingId(sighting) === entry.finding) withdrawn.add(sighting);
  }
  return withdrawn;
}

/** The findings of a run of cases are its failed cases alone, since no check's finding was confirmed in it. */
export function standing<S extends Seen>(seen: S[], journal: ReadJournal): S[] {
  if (journal.run.planner === CASES_PLANNER) return seen.filter(({ sighting }) => sighting.assertion);
  const withdrawn = withdrawnSightings(journal);
  return seen.filter(({ sighting }) => !withdrawn.has(sighting));
}
