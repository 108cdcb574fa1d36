import { resolve } from "node:path";
import { z } from "zod";
import { type OpenQuestion, type ReviewRound, reviewRound } from "../../agents/critic/caller-review.js";
import { criticPrompt } from "../../agents/critic/review.js";
import { ProofwalkError, usageError } from "../../core/errors.js";
import { Secrets } from "../../core/secrets.js";
import { count, oneLine } from "../../core/text.js";
import { buildReport } from "../../findings/assemble.js";
import { readJournal } from "../../journal/read.js";
import { prompt } from "../../models/prompt.js";
import type { Context } from "../context.js";
import { parseJson, readJsonFile } from "../files/json-file.js";
import { resultOf } from "../run/result.js";
import type { reviewInput } from "./review-input.js";

const SECTIONS: Record<OpenQuestion["type"], { title: string; instructions(): string }> = {
  "second-look": { title: "Second looks", instructions: () => prompt("second-look") },
  recheck: { title: "Rechecks", instructions: () => prompt("recheck") },
  defects: { title: "Screens", instructions: () => criticPrompt("critic-caller") },
};

async function readAnswers(given: string | undefined, context: Context): Promise<Record<string, unknown>> {
  if (given === undefined) return {};
  const json =
    given === "-" || /^\s*[{[]/.test(given)
      ? await parseJson(given === "-" ? await context.stdin() : Buffer.from(given), "--answers")
      : await readJsonFile(resolve(context.cwd, given));
  const answers = z.record(z.string(), z.unknown()).safeParse(json).data;
  if (!answers) throw usageError('--answers must be one JSON object with an answer under each id, such as {"s1": []}.');
  return answers;
}

function sectionsText(questions: readonly OpenQuestion[], repeatsScreens: boolean): string[] {
  return Object.entries(SECTIONS).flatMap(([type, { title, instructions }]) => {
    const own = questions.filter((question) => question.type === type);
    if (own.length === 0) return [];
    const how =
      type === "defects" && repeatsScreens
        ? "Judge these as before. `review` without --answers repeats how."
        : instructions();
    return [`## ${title}`, how, ...own.map(({ id, picture, text }) => `${id}: ${picture}\n${text}`)];
  });
}

function howToAnswer(run: string, { questions }: ReviewRound): string {
  const example = questions.slice(0, 2).map(({ id, type }) => `"${id}": ${type === "defects" ? "[…]" : "{…}"}`);
  return [
    "Look at each picture, and put your answers in one JSON object, each under its id. Pass it as text, a file or -:",
    `proofwalk review ${oneLine(run, 300)} --answers '{${example.join(", ")}}'`,
  ].join("\n");
}

export async function runReview(input: z.output<typeof reviewInput>, context: Context) {
  if (input.again && input.answers) throw usageError("--again forgets the questions, so it takes no --answers.");
  const answers = await readAnswers(input.answers, context);
  const folder = await context.runFolder(input.run.replace(/(^|[\\/])(report\.\w+|journal\.jsonl)$/, "$1."));
  const journal = readJournal(folder);
  // A run of an older version may hold tokens that nobody declared.
  const round = new Secrets().redactDeep(await reviewRound(journal, { ...input, answers }));
  const { remarks, judged, screens } = round;
  if (screens === 0) throw new ProofwalkError(`${folder} has no screen to review. Its report says why.`);
  const questions = Object.keys(SECTIONS).flatMap((type) => round.questions.filter((each) => each.type === type));
  const ignores = (await context.config()).ignore;
  const report = input.answers || questions.length === 0 ? await buildReport(folder, { ignores }) : undefined;
  const result = report && (await resultOf(report, folder));
  const progress = `${judged} of ${count(screens, "screen")} judged.`;
  const mission = `Mission: ${oneLine(journal.run.mission, 2000) || prompt("default-mission")}`;
  const parts =
    questions.length === 0
      ? [[progress, ...remarks].join("\n"), result?.text]
      : [
          [`${progress} ${count(questions.length, "picture")} to look at now.`, ...remarks, mission].join("\n"),
          ...sectionsText(questions, Boolean(input.answers)),
          howToAnswer(input.run, { ...round, questions }),
        ];
  return {
    folder,
    done: questions.length === 0,
    judged,
    screens,
    questions: questions.map(({ id, type, picture }) => ({ id, type, picture })),
    pictures: questions.map(({ picture }) => picture),
    findings: result?.findings,
    text: parts.join("\n\n"),
  };
}
