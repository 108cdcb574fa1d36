import { judgeScreen } from "../../checks/judge.js";
import { messageOf } from "../../core/errors.js";
import type { Critic, Critique, ScreenForCritic, Usage } from "../../core/planner.js";
import type { CriticSummary } from "../../core/report.js";
import { type Entry, entriesOf } from "../../journal/entries.js";
import type { Journal } from "../../journal/journal.js";
import { readJournal } from "../../journal/read.js";
import { readScreen } from "../../journal/stored-screen.js";

/** So many screens are in memory at a time. */
const BATCH = 24;

interface CriticOptions {
  /** Its reason says why the rest went unjudged. */
  signal: AbortSignal;
  progress(line: string, options?: { passing?: boolean }): void;
  spend?(usage: Usage): void;
}

export async function forCritic(folder: string, id: string): Promise<ScreenForCritic> {
  const { observation, facts, picture } = await readScreen(folder, id);
  const heldImages = facts.images.filter(({ held, broken }) => held && broken).map(({ box }) => box);
  return { id, picture: facts.picture ?? picture, observation, measured: judgeScreen(facts).sightings, heldImages };
}

/** Has every distinct screen of a run folder judged. A failure is journalled, not thrown. */
export async function runCritic(critic: Critic, journal: Journal, options: CriticOptions): Promise<void> {
  const { signal, progress, spend } = options;
  const { folder, run, entries } = readJournal(journal.folder);
  const ids = entriesOf(entries, "screen").map((screen) => screen.id);
  let done = 0;
  const onCritique = (critique: Critique): void => {
    journal.append("critique", critique);
    spend?.(critique.usage);
    progress(`The critic has seen ${++done} of ${ids.length} screens`, { passing: true });
  };
  journal.append("critic", { model: critic.name });
  try {
    for (let from = 0; from < ids.length; from += BATCH) {
      signal.throwIfAborted();
      const screens = await Promise.all(ids.slice(from, from + BATCH).map((id) => forCritic(folder, id)));
      await critic.judge(screens, { folder, mission: run.mission, signal, onCritique });
    }
    signal.throwIfAborted();
  } catch (error) {
    journal.append("critic", { model: critic.name, failure: messageOf(signal.aborted ? signal.reason : error) });
  }
}

/** The newest critique of each screen. A failure does not undo a judgement that was made before. */
export function latestCritiques(entries: readonly Entry[]): Map<string, Critique> {
  const all = entriesOf(entries, "critique");
  const ordered = [...all.filter((one) => "failure" in one), ...all.filter((one) => "sightings" in one)];
  return new Map(ordered.map((critique) => [critique.screen, critique]));
}

export function criticSummary(entries: readonly Entry[]): CriticSummary {
  const critic = entriesOf(entries, "critic").at(-1);
  if (!critic) return { status: "off" };
  const critiques = latestCritiques(entries);
  const ids = entriesOf(entries, "screen").map((screen) => screen.id);
  const unjudged = ids.filter((id) => !("sightings" in (critiques.get(id) ?? {})));
  if (unjudged.length === 0 && ids.length > 0) return { status: "ok", model: critic.model };
  const failure = [...critiques.values()].find((critique) => "failure" in critique)?.failure;
  const reason = critic.failure ?? failure ?? (ids.length > 0 ? "It did not finish." : "There was no screen to judge.");
  return { status: unjudged.length < ids.length ? "partial" : "failed", model: critic.model, reason, unjudged };
}
