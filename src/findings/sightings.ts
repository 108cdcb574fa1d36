import { withoutDuplicateClaims } from "../agents/critic/merge.js";
import { latestCritiques } from "../agents/critic/run-critic.js";
import { type Group, groupSightings, type ScreenSighting } from "../checks/group.js";
import { combine, type Judgement, judgeScreen } from "../checks/judge.js";
import type { CheckSet } from "../checks/registry.js";
import { messageOf } from "../core/errors.js";
import type { Picture, SkippedCheck, Suppression } from "../core/finding.js";
import { entriesOf } from "../journal/entries.js";
import type { ReadJournal } from "../journal/read.js";
import { readScreen } from "../journal/stored-screen.js";
import { type Moment, readWalks, type Walk } from "../run/graph/walks.js";
import { typedBy } from "../run/record/typed.js";
import { withCausesFolded, withoutHeldAftermath } from "./aftermath.js";
import { standing } from "./cases/standing.js";
import { pressesOf } from "./presses.js";
import { judgeTraces, type ScenarioOrigin } from "./scenarios.js";

/** A sighting with the moment of the walk at which it was made. */
export interface Sighted extends ScreenSighting {
  moment: Moment;
  byStep?: boolean;
  scenario?: ScenarioOrigin;
}

export interface Judged {
  walks: Walk[];
  groups: Group<Sighted>[];
  /** The picture of each screen that could be read, for sightings that bring none. */
  pictures: Map<string, Picture>;
  skipped: SkippedCheck[];
  suppressed: Suppression[];
  notes: string[];
}

/** Judges a run from its folder alone. One defect on twenty screens is one group. */
export async function judgeRun(journal: ReadJournal, checks?: CheckSet): Promise<Judged> {
  const { folder, entries } = journal;
  const { walks, firstVisits, sightings } = readWalks(entries);
  const steps = walks.flatMap((walk) => walk.steps);
  const typed = typedBy([...walks.flatMap((walk) => walk.setup), ...steps.map((step) => step.outcome.action)]);
  const critiques = latestCritiques(entries);
  const seen: Sighted[] = [];
  const pictures = new Map<string, Picture>();
  const judgements: Partial<Judgement>[] = [];
  const notes: string[] = [];
  for (const { id } of entriesOf(entries, "screen")) {
    const moment = firstVisits.get(id);
    try {
      const { facts, picture } = await readScreen(folder, id);
      const judged = judgeScreen(facts, { typed, checks });
      const critique = critiques.get(id);
      const all = [...judged.sightings, ...(critique && "sightings" in critique ? critique.sightings : [])];
      if (moment) seen.push(...all.map((sighting) => ({ screen: id, sighting, moment })));
      judgements.push(judged);
      pictures.set(id, facts.picture ?? picture);
    } catch (error) {
      notes.push(`Screen ${id} was not judged: ${messageOf(error)}`);
    }
  }
  seen.push(...sightings.map((sighted) => ({ ...sighted, screen: sighted.screen ?? "" })));
  const traces = await judgeTraces(journal, firstVisits, checks);
  seen.push(...traces.seen);
  const told = withCausesFolded(withoutHeldAftermath(withoutDuplicateClaims(standing(seen, journal))));
  const groups = groupSightings(told, { presses: await pressesOf(folder, walks, seen) });
  const { skipped, suppressed } = combine([...judgements, ...traces.judgements, ...entriesOf(entries, "coverage")]);
  return { walks, groups, pictures, skipped, suppressed, notes };
}
