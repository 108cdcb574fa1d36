import { readFile, stat } from "node:fs/promises";
import type { ParseError } from "jsonc-parser";
import { codeOf, messageOf, usageError } from "../../core/errors.js";
import { oneLine } from "../../core/text.js";

export const MAX_FILE_BYTES = 5_000_000;

const tooLarge = (label: string) => usageError(`${label} is over the limit of ${MAX_FILE_BYTES / 1e6} MB. Split it.`);

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

export function decodeText(bytes: Uint8Array, label: string): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // Guessing a code page would type the wrong letters into the app.
    throw usageError(`${label} is neither UTF-8 nor UTF-16. Save it as UTF-8.`);
  }
}

/** JSON as people save it: with a BOM, in UTF-16, with CRLF, comments or trailing commas. */
export async function parseJson(bytes: Uint8Array, label: string): Promise<unknown> {
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge(label);
  const text = decodeText(bytes, label);
  if (!text.trim()) throw usageError(`${label} is empty. It should hold JSON.`);
  const { parse, printParseErrorCode } = await import("jsonc-parser");
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (!error) return value;
  const lines = text.slice(0, error.offset).split(/\r\n?|\n/);
  const what = printParseErrorCode(error.error).replace(/(?<=.)[A-Z]/g, " $&");
  const column = (lines.at(-1)?.length ?? 0) + 1;
  throw usageError(`${label} is not JSON: ${what.toLowerCase()} at line ${lines.length}, column ${column}.`);
}

export async function readJsonFile(file: string): Promise<unknown> {
  const label = oneLine(file, 300);
  const unreadable = (error: unknown): never => {
    if (codeOf(error) === "ENOENT") throw usageError(`There is no file ${label}. Check the path.`);
    if (codeOf(error) === "EISDIR") throw usageError(`${label} is a folder. Name a JSON file.`);
    throw usageError(`Cannot read ${label}: ${messageOf(error)}.`);
  };
  if ((await stat(file).catch(unreadable)).size > MAX_FILE_BYTES) throw tooLarge(label);
  return parseJson(await readFile(file).catch(unreadable), label);
}

/** Refuses a file that a newer proofwalk wrote, before its unknown fields are blamed on the user. */
export function refuseNewer(value: unknown, label: string): void {
  const version = typeof value === "object" && value !== null && "schema_version" in value && value.schema_version;
  if (typeof version === "number" && version > 1) {
    throw usageError(`${label} has schema_version ${version}, and this proofwalk reads 1. Upgrade proofwalk.`);
  }
}
