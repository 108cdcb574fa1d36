// The critic's work with the caller in the model's place: each call takes in answers, and hands out the next questions.
import { readFile } from "node:fs/promises";
import { messageOf, usageError } from "../../core/errors.js";
import { groupBy } from "../../core/group-by.js";
import { quote } from "../../core/text.js";
import { entriesOf } from "../../journal/entries.js";
import { Journal } from "../../journal/journal.js";
import type { ReadJournal } from "../../journal/read.js";
import { issuesText } from "../../models/json-reply.js";
import type { VisualJudge } from "../../models/port.js";
import { NO_USAGE } from "../../models/usage.js";
import { RECHECK, SECOND_LOOK } from "./answers.js";
import { CallerReviewer, callerFindings } from "./caller-reviewer.js";
import { claimText } from "./claim.js";
import { ScreenReview } from "./review.js";
import { ReviewFile, type StoredQuestion } from "./review-file.js";
import { forCritic } from "./run-critic.js";

const CALLER = "caller";

const ANSWER_SCHEMAS = { defects: callerFindings, "second-look": SECOND_LOOK.check, recheck: RECHECK.check };

export interface OpenQuestion extends Pick<StoredQuestion, "type" | "text"> {
  id: string;
  /** The full path. */
  picture: string;
}

export interface ReviewRound {
  questions: OpenQuestion[];
  /** What became of the answers, where that is not plain from the report. */
  remarks: string[];
  judged: number;
  screens: number;
}

/** Stores the answers. If any of them is of no use, it throws, and nothing is saved. */
function takeAnswers(file: ReviewFile, answers: Record<string, unknown>): void {
  const given = Object.entries(answers).map(([id, answer]) => {
    const question = file.questions.get(id);
    if (!question)
      throw usageError(`${quote(id, 40)} is not a question that was asked. Run review without --answers to list them.`);
    const { data, error } = ANSWER_SCHEMAS[question.type].safeParse(answer);
    if (error) throw usageError(`The answer to ${id} cannot be used: ${issuesText(error)}. No answer was stored.`);
    return { id, question, data };
  });
  for (const { id, question, data } of given) {
    const changed = JSON.stringify(question.answer) !== JSON.stringify(data);
    question.answer = data;
    if (question.type !== "recheck") file.judged.delete(question.subject);
    // Other claims need second looks of their own.
    if (changed)
      for (const other of file.questions.keys()) if (other.startsWith(`${id}.`)) file.questions.delete(other);
  }
}

/** One screen of each page comes before the second of any, so that a review which stops early has seen the most. */
function screenOrder({ entries }: ReadJournal): string[] {
  const pages = groupBy(entriesOf(entries, "screen"), ({ url, title }) => url?.replace(/\?.*/, "") ?? title);
  const ranked = pages.flatMap((screens) => screens.map(({ id }, rank) => ({ id, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ id }) => id);
}

export async function reviewRound(
  read: ReadJournal,
  options: { answers: Record<string, unknown>; batch: number; again?: boolean },
): Promise<ReviewRound> {
  const { folder, run } = read;
  const file = new ReviewFile(folder, { fresh: options.again });
  takeAnswers(file, options.answers);
  const open = () => [...file.questions].filter(([, { answer }]) => answer === undefined);
  const hasRoom = () => open().length < options.batch;
  const answered = Object.keys(options.answers);
  const touched = new Set(answered.map((id) => file.questions.get(id)?.subject));
  const screens = screenOrder(read);
  const journal = new Journal(folder);
  const remarks: string[] = [];
  // Screens with new answers come first, so that their second looks are asked for at once.
  for (const id of screens.toSorted((a, b) => Number(touched.has(b)) - Number(touched.has(a)))) {
    if (file.judged.has(id) || !(touched.has(id) || hasRoom())) continue;
    const screen = await forCritic(folder, id).catch(
      (error) => void remarks.push(`${id} cannot be judged: ${messageOf(error)}`),
    );
    if (!screen) continue;
    const reviewer = new CallerReviewer(screen, file, hasRoom);
    const sightings = await new ScreenReview(reviewer, screen, { folder, mission: run.mission }).run();
    const isNew = (about: string) => answered.some((each) => each === about || each.startsWith(`${about}.`));
    remarks.push(...reviewer.dropped.filter((each) => isNew(each.id)).map(({ line }) => line));
    if (reviewer.waiting) continue;
    journal.append("critique", { screen: id, usage: NO_USAGE, sightings });
    file.judged.add(id);
  }
  if (screens.some((id) => touched.has(id))) {
    const unfinished = file.judged.size < screens.length ? { failure: "The review is not finished." } : {};
    journal.append("critic", { model: CALLER, ...unfinished });
  }
  for (const id of answered) {
    const { type, subject } = file.questions.get(id) ?? {};
    if (type === "recheck") remarks.push(`The answer on ${subject} is stored. Run recheck again for its verdict.`);
  }
  file.save();
  const questions = open().map(([id, { type, text }]) => ({ id, type, text, picture: file.pictureOf(id) }));
  return { questions, remarks, judged: file.judged.size, screens: screens.length };
}

/** Leaves a recheck's question for `review`. An answer holds only for the picture that it was given for. */
export function callerJudge(folder: string): VisualJudge {
  return async (finding, png) => {
    const file = new ReviewFile(folder);
    const id = `recheck-${finding.id}`.replace(/[^\w-]/g, "-");
    const verdict = RECHECK.check.safeParse(file.questions.get(id)?.answer).data;
    const shown = verdict && (await readFile(file.pictureOf(id)).catch(() => undefined));
    if (verdict && shown?.equals(png)) return verdict;
    file.ask(id, { type: "recheck", subject: finding.id, text: claimText(finding) }, png);
    file.save();
    return {
      state: "unclear",
      reason: "answer its question with `proofwalk review` and recheck again, or pass --critic",
    };
  };
}
