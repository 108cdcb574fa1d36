import type { z } from "zod";
import type { Usage } from "../core/planner.js";
import { replyError } from "./errors.js";
import { issuesText, jsonIn } from "./json-reply.js";
import type { StrictObjectSchema, VisionModel, VisionRequest } from "./vision.js";

/** The JSON Schema that the provider is given for an answer, and the more lenient schema that reads it. */
export interface AnswerFormat<T> {
  name: string;
  schema: StrictObjectSchema;
  check: z.ZodType<T>;
}

/** Asks for an answer in JSON. One that is not valid is asked for once more, with what was wrong. */
export async function askFor<T>(
  model: VisionModel,
  question: Omit<VisionRequest, "format">,
  { check, ...format }: AnswerFormat<T>,
  { signal, spend }: { signal: AbortSignal; spend(usage: Usage): void },
): Promise<T> {
  let wrong = "";
  for (let attempt = 0; attempt < 2; attempt++) {
    const text = wrong ? `${question.text}\n\nYour last answer could not be used: ${wrong}.` : question.text;
    const reply = await model.ask({ ...question, text, format }, signal);
    spend(reply.usage);
    const json = jsonIn(reply.text);
    const answer = check.safeParse(json);
    if (answer.success) return answer.data;
    wrong = json === undefined ? "it was not complete JSON" : issuesText(answer.error);
  }
  throw replyError(model.endpoint, "gave no valid answer in two tries", wrong);
}
