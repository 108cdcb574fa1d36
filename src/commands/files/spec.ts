import { resolve } from "node:path";
import type { Token } from "marked";
import type { Requirement } from "../../core/cases.js";
import { decodeText } from "../../core/decode.js";
import { usageError } from "../../core/errors.js";
import { oneLine } from "../../core/text.js";
import type { Context } from "../context.js";
import { readInput } from "./json-file.js";

const MAX_REQUIREMENTS = 500;
const MAX_CHARS = 600;

const plainText = (tokens: readonly Token[]): string =>
  tokens
    .map((token) =>
      "tokens" in token && token.tokens
        ? plainText(token.tokens)
        : "text" in token && token.type !== "html"
          ? token.text
          : " ",
    )
    .join("");

/** A line of plain text that ends without a stop is a requirement of its own, unless the next one carries it on. */
function sentencesOf(paragraph: string): string[] {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "sentence" });
  const unwrapped = paragraph.replace(/\n(?=\s*\p{Ll})|(?<=,|^.{60,})\n/gmu, " ");
  return [...segmenter.segment(unwrapped)].map(({ segment }) => segment);
}

/** Each item of a list, row of a table and sentence of a paragraph. Headings, code and what only introduces a list are none. */
function statementsIn(tokens: readonly Token[], lexer: (text: string) => Token[], inList = false): string[] {
  return tokens.flatMap((token): string[] => {
    if (token.type === "list")
      return token.items.flatMap((item: { tokens: Token[] }) => statementsIn(item.tokens, lexer, true));
    if (token.type === "blockquote") return statementsIn(token.tokens ?? [], lexer);
    // In plain text an indent marks no code.
    if (token.type === "code" && token.codeBlockStyle === "indented") return statementsIn(lexer(token.text), lexer);
    if (token.type === "table")
      return token.rows.map((row: { tokens: Token[] }[]) => row.map((cell) => plainText(cell.tokens)).join(": "));
    if (token.type !== "paragraph" && token.type !== "text") return [];
    return inList ? [plainText([token])] : sentencesOf(plainText([token]));
  });
}

/** The requirements of a specification in Markdown or plain text. */
export async function requirementsIn(text: string): Promise<Requirement[]> {
  const { lexer } = await import("marked");
  const body = text.replace(/^---\r?\n.*?\n---\r?\n/s, "").replace(/^([ \t]*)[•◦▪‣·–—][ \t]+/gm, "$1- ");
  const statements = statementsIn(lexer(body), lexer).map((statement) => oneLine(statement, MAX_CHARS));
  const stated = statements.filter((statement) => /\p{L}/u.test(statement) && !/[:：]( 1\.)?$/.test(statement));
  return [...new Set(stated)].map((statement, index) => ({ id: `R${index + 1}`, text: statement }));
}

/** The requirements of the file that --spec or the config names, if either does. */
export async function specOf(flag: string | undefined, context: Context): Promise<Requirement[] | undefined> {
  const config = await context.config();
  const file = flag ?? config.spec;
  if (file === undefined) return undefined;
  const cwd = (flag === undefined && config.folder) || context.cwd;
  const label = oneLine(file, 300);
  const text = await decodeText(await readInput(resolve(cwd, file), "a Markdown or text file"), label);
  const requirements = await requirementsIn(text);
  if (requirements.length === 0)
    throw usageError(`${label} states no requirement. Write them as sentences, or as a list.`);
  if (requirements.length > MAX_REQUIREMENTS)
    throw usageError(
      `${label} states more than ${MAX_REQUIREMENTS} requirements. Split it, and test one part at a time.`,
    );
  return requirements;
}
