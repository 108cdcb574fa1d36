// A note becomes a finding, whether a person, a coding agent or a model planner made it.
import { findingId } from "../../checks/keys.js";
import { type Action, onlyLooks } from "../../core/action.js";
import type { Sighting } from "../../core/finding.js";
import type { Outcome } from "../../core/outcome.js";
import { readJournal } from "../../journal/read.js";
import type { Run } from "../../run/run.js";
import { actionText } from "../../snapshot/action-text.js";
import { withoutRefs } from "../cases/explain.js";
import { seenIn } from "../cases/perform.js";
import { recordSecondTry } from "../cases/record.js";
import { judgeRun } from "../sightings.js";
import { episodesOf } from "./episodes.js";
import { type Proof, prove } from "./prove.js";
import { isTwin } from "./twin.js";

interface NoteOptions {
  /** Of the note's assertion, which did not hold. Without one the note is an opinion. */
  failed?: Outcome;
  byUser: boolean;
  /** Leave no step out. */
  uncut?: boolean;
  signal?: AbortSignal;
}

export interface TakenNote {
  id: string;
  /** The measured finding that it was merged with. */
  twin?: { id: string; summary: string };
  proof?: Proof;
  /** How many steps it had before it was cut down. */
  walked?: number;
}

async function twinOf(run: Run, note: Sighting): Promise<TakenNote["twin"]> {
  const { journal, walk } = run.log;
  const { groups } = await judgeRun(readJournal(journal.folder), run.options.checks);
  const lastInput = walk.steps.findLastIndex(({ outcome }) => !onlyLooks(outcome.action)) + 1;
  const group = groups.find(({ members }) =>
    members.some(({ sighting, screen, moment, byStep }) => {
      const byLastInput = byStep === true && moment.walk.walk === walk.walk && moment.taken === lastInput;
      const isHere = byLastInput || screen === run.screen;
      return sighting.source === "measured" && isHere && isTwin(note, { sighting, byLastInput });
    }),
  );
  return group && { id: group.finding.id, summary: group.finding.summary };
}

export async function takeNote(run: Run, given: Sighting, options: NoteOptions): Promise<TakenNote> {
  const { failed, byUser, uncut, signal } = options;
  const { driver, log } = run;
  const seen = failed && driver.secrets.redact(seenIn(failed));
  const backing = failed && seen && { assertion: actionText(failed.action), measured: withoutRefs(seen) };
  const note: Sighting = driver.secrets.redactDeep({ ...given, ...backing });
  const id = findingId(note);
  await run.observe();
  const twin = await twinOf(run, note);
  await run.submit({ ...note, twin: twin?.id });
  if (!failed || !seen) return { id, twin };

  const assertion: Action = failed.action.verb === "expect-form" ? failed.replay : failed.action;
  // An assertion that presses a button is a step of the walk too, and must not be made twice.
  const walked = log.walk.steps.slice(0, assertion.verb === "expect-form" ? -1 : undefined);
  const all = episodesOf(walked, assertion, [note.summary, note.expected].join(" "));
  const episodes = uncut ? all.map((episode) => ({ ...episode, kept: true })) : all;
  const steps = [...episodes.flatMap((episode) => episode.steps), assertion];
  // If the replays are cut short, the note still has its steps.
  log.journal.append("assertion", { finding: id, steps });
  if (twin) return { id, twin };
  const screen = driver.secrets.redactDeep(await driver.latest());
  const proof = await prove(run, { assertion, seen, screen, episodes, byUser }, signal);
  log.journal.append("assertion", { finding: id, steps: proof.steps });
  recordSecondTry(run, id, run.screen, "why" in proof ? { why: proof.why } : proof);
  return { id, proof, walked: steps.length };
}
