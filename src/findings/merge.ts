import { cp, mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { type Ending, type Entry, entriesOf } from "../journal/entries.js";
import { Journal } from "../journal/journal.js";
import type { ReadJournal } from "../journal/read.js";
import { readScreen, screenFile } from "../journal/stored-screen.js";
import { readTrace, saveTrace } from "../journal/traces.js";
import { failure, gravest } from "../run/endings.js";
import { whyNothingChecked } from "../run/start/first-screen.js";
import { endingOf } from "./assemble.js";
import { judgeRun } from "./sightings.js";

/** Only these are copied from a run, so a journal cannot name a file outside its folder. */
const PICTURE = /^screenshots\/([\w.-]+)$/;

/** A copy of journal data with its screens, walks and pictures under their names in the merged run. */
function renamed<T>(data: T, names: { screens: Map<string, string>; prefix: string; firstWalk: number }): T {
  return JSON.parse(JSON.stringify(data), (key, value) => {
    if (key === "walk" && typeof value === "number") return names.firstWalk + value;
    if (typeof value !== "string") return value;
    if (key === "screen") return names.screens.get(value) ?? value;
    return key === "file" || key === "image" ? value.replace(PICTURE, `screenshots/${names.prefix}$1`) : value;
  });
}

async function copyPictures(from: string, to: string, prefix: string): Promise<void> {
  await mkdir(join(to, "screenshots"), { recursive: true });
  for (const file of await readdir(join(from, "screenshots"), { withFileTypes: true }).catch(() => [])) {
    if (file.isFile()) await cp(join(from, "screenshots", file.name), join(to, "screenshots", prefix + file.name));
  }
}

const allOf = (values: string[]): string => [...new Set(values.filter(Boolean))].join(", ");

/** The findings of a run that no replay has decided on. That another run saw one only once does not clear it. */
async function undecidedIn(run: ReadJournal): Promise<string[]> {
  const decided = new Set(entriesOf(run.entries, "replay").map(({ finding }) => finding));
  return (await judgeRun(run)).groups.map(({ finding }) => finding.id).filter((id) => !decided.has(id));
}

/** An older version let a run that saw nothing end at its limit. */
async function endingIfSeen(run: ReadJournal): Promise<Ending> {
  const ending = endingOf(run);
  const why = ending.status === "step_limit" && (await whyNothingChecked(run));
  return why ? failure(`${why} ${ending.reason} Explore that part again.`) : ending;
}

/** Joins the journals of several runs into a claimed folder, as if one run had walked them all. */
export async function mergeJournals(runs: readonly ReadJournal[], folder: string): Promise<Journal> {
  const journal = Journal.begin(
    folder,
    {
      mission: allOf(runs.map(({ run }) => run.mission)),
      target: allOf(runs.map(({ run }) => run.target)),
      planner: allOf(runs.map(({ run }) => run.planner)),
    },
    Math.min(...runs.map(({ run }) => run.at)),
  );
  /** Screens that two runs both came to are kept once. */
  const kept = new Map<string, string>();
  const confirmed = new Set<string>();
  const undecided = new Set((await Promise.all(runs.map(undecidedIn))).flat());
  let walks = 0;
  for (const [position, run] of runs.entries()) {
    const names = { screens: new Map<string, string>(), prefix: `r${position + 1}-`, firstWalk: walks };
    const copy = ({ type, at, ...entry }: Entry) => journal.append(type, renamed(entry, names), at);
    await copyPictures(run.folder, folder, names.prefix);
    for (const entry of run.entries) {
      if (entry.type === "walk") walks = Math.max(walks, names.firstWalk + entry.walk);
      if (entry.type === "screen") {
        const stored = await readScreen(run.folder, entry.id);
        const look = JSON.stringify([entry.conditions, stored.text, stored.pixels ?? run.folder + entry.id]);
        const known = kept.get(look);
        const id = known ?? `s${journal.nextNumber("screen")}`;
        names.screens.set(entry.id, id);
        kept.set(look, id);
        if (known) continue;
        journal.save(screenFile(id), JSON.stringify(renamed(stored, names)));
        copy({ ...entry, id });
      } else if (entry.type === "scenario") {
        const id = `t${journal.nextNumber("scenario")}`;
        saveTrace(journal, id, renamed(await readTrace(run.folder, entry.id), names));
        copy({ ...entry, id });
      } else if (entry.type === "replay") {
        // A finding that came back for one run is confirmed, whatever the others saw.
        if (!confirmed.has(entry.finding) && (entry.confirmed || !undecided.has(entry.finding))) copy(entry);
        if (entry.confirmed) confirmed.add(entry.finding);
      } else if (!["run", "end", "baseline"].includes(entry.type)) copy(entry);
    }
    if (run.torn > 0) journal.note(`Lines of the journal of run ${position + 1} could not be read, and were left out.`);
  }
  const endings = await Promise.all(runs.map(endingIfSeen));
  if (kept.size === 0)
    endings.push(failure("No screen was checked in any of these runs. Name the runs that explored the app."));
  journal.append("end", gravest(endings), Math.max(...runs.map((run) => run.entries.at(-1)?.at ?? 0)));
  return journal;
}
