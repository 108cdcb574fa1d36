import { type ParseError, parse } from "jsonc-parser";
import type { ZodError } from "zod";
import { oneLine } from "../core/text.js";

/** The first few are enough for a model to correct its answer. */
const ISSUES_LISTED = 3;

/** A reply without the reasoning that local models put before it. */
export const withoutThinking = (text: string): string =>
  text.replace(/^.*<\/think(ing)?>|<think(ing)?>.*$/s, "").trim();

/** The JSON object or array in a reply, which may have prose or a code fence around it. Undefined if cut short. */
export function jsonIn(reply: string): unknown {
  const text = withoutThinking(reply);
  const between = (open: string, close: string) => text.slice(text.indexOf(open), text.lastIndexOf(close) + 1);
  const fenced = /```\w*\s*(.*?)```/s.exec(text)?.[1] ?? "";
  for (const candidate of [text, fenced, between("{", "}")]) {
    const errors: ParseError[] = [];
    const value: unknown = parse(candidate, errors, { allowTrailingComma: true });
    if (errors.length === 0 && typeof value === "object" && value !== null) return value;
  }
  return undefined;
}

/** What is wrong with a reply, short enough to send back to the model. */
export function issuesText({ issues }: ZodError): string {
  const lines = issues
    .slice(0, ISSUES_LISTED)
    .map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  return oneLine(lines.join("; "), 300);
}
