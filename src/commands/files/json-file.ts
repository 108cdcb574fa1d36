import { readFile, stat } from "node:fs/promises";
import type { JSONVisitor } from "jsonc-parser";
import { decodeText } from "../../core/decode.js";
import { codeOf, messageOf, usageError } from "../../core/errors.js";
import { oneLine, quote } from "../../core/text.js";

const MAX_FILE_BYTES = 5_000_000;
const MAX_DEPTH = 100;

const tooLarge = (label: string) => usageError(`${label} is over the limit of ${MAX_FILE_BYTES / 1e6} MB. Split it.`);

/** JSON as people save it: with a BOM, in UTF-16, with CRLF, comments or trailing commas. */
export async function parseJson(bytes: Uint8Array, label: string): Promise<unknown> {
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge(label);
  const text = await decodeText(bytes, label);
  if (!text.trim()) throw usageError(`${label} is empty. It should hold JSON.`);
  const { parse, printParseErrorCode, visit } = await import("jsonc-parser");
  const keysByDepth: Set<string>[] = [];
  const enter = () => {
    if (keysByDepth.push(new Set()) > MAX_DEPTH) throw usageError(`${label} is nested more than ${MAX_DEPTH} deep.`);
  };
  const leave = () => void keysByDepth.pop();
  const visitor: JSONVisitor = {
    ...{ onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave },
    // The later one would win unseen, and a step would be lost.
    onObjectProperty(key, _offset, _length, line) {
      const keys = keysByDepth.at(-1);
      if (keys?.has(key)) throw usageError(`${label} has ${quote(key)} twice in one object, at line ${line + 1}.`);
      keys?.add(key);
    },
    onError(code, _offset, _length, line, column) {
      const what = printParseErrorCode(code).replace(/(?<=.)[A-Z]/g, " $&");
      throw usageError(`${label} is not JSON: ${what.toLowerCase()} at line ${line + 1}, column ${column + 1}.`);
    },
  };
  visit(text, visitor, { allowTrailingComma: true });
  return parse(text, [], { allowTrailingComma: true });
}

/** `wanted` is the kind of file, such as "a JSON file". */
export async function readInput(file: string, wanted: string): Promise<Uint8Array> {
  const label = oneLine(file, 300);
  const unreadable = (error: unknown): never => {
    if (codeOf(error) === "ENOENT") throw usageError(`There is no file ${label}. Check the path.`);
    if (codeOf(error) === "EISDIR") throw usageError(`${label} is a folder. Name ${wanted}.`);
    throw usageError(`Cannot read ${label}: ${messageOf(error)}.`);
  };
  if ((await stat(file).catch(unreadable)).size > MAX_FILE_BYTES) throw tooLarge(label);
  return readFile(file).catch(unreadable);
}

export async function readJsonFile(file: string): Promise<unknown> {
  return parseJson(await readInput(file, "a JSON file"), oneLine(file, 300));
}

/** Refuses a file that a newer proofwalk wrote, before its unknown fields are blamed on the user. */
export function refuseNewer(value: unknown, label: string, newest = 1): void {
  const version = typeof value === "object" && value !== null && "schema_version" in value && value.schema_version;
  if (typeof version === "number" && version > newest) {
    throw usageError(`${label} has schema_version ${version}, and this proofwalk reads ${newest}. Upgrade proofwalk.`);
  }
}

/** Gives the line, from 1, on which a value of a JSON file begins, or else the nearest value around it. */
export async function lineFinder(bytes: Uint8Array, label: string): Promise<(path: readonly PropertyKey[]) => number> {
  const text = await decodeText(bytes, label);
  const { findNodeAtLocation, parseTree } = await import("jsonc-parser");
  const root = parseTree(text, [], { allowTrailingComma: true });
  return function lineOf(path): number {
    const node = root && findNodeAtLocation(root, [...path] as (string | number)[]);
    return node || path.length === 0 ? text.slice(0, node?.offset).split("\n").length : lineOf(path.slice(0, -1));
  };
}
