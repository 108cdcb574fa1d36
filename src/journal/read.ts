import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, messageOf, ProofwalkError } from "../core/errors.js";
import type { Entry, EntryOf } from "./entries.js";
import { JOURNAL_FILE } from "./folder.js";
import { upgradeEntries } from "./version-1.js";

export interface ReadJournal {
  folder: string;
  /** The first line, as it is stored. */
  run: EntryOf<"run">;
  /** In the present version of the format. */
  entries: Entry[];
  /** How many lines were cut short, as by a kill or a full disk. */
  torn: number;
}

function parseLine(line: string): Entry | undefined {
  try {
    const value = JSON.parse(line);
    return typeof value?.type === "string" && typeof value.at === "number" ? value : undefined;
  } catch {
    return undefined;
  }
}

export function refuseNewer({ schema_version }: { schema_version: number }, file: string, newest = 1): void {
  if (schema_version >= 1 && schema_version <= newest) return;
  throw new ProofwalkError(
    `${file} has schema_version ${schema_version}, and this proofwalk reads ${newest}. Upgrade it.`,
  );
}

function readText(folder: string, file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    const missing = ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "");
    if (missing) throw new ProofwalkError(`${folder} holds no ${JOURNAL_FILE}. Name the folder of a run.`);
    throw new ProofwalkError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}

export function readJournal(folder: string): ReadJournal {
  const file = join(folder, JOURNAL_FILE);
  const lines = readText(folder, file).split(/[\r\n]+/);
  const parsed = lines.filter((line) => line.trim()).map(parseLine);
  const entries = parsed.filter((entry) => entry !== undefined);
  const [run] = entries;
  if (run?.type !== "run") throw new ProofwalkError(`${file} does not begin as a journal does. Explore again.`);
  refuseNewer(run, file, 2);
  return {
    folder,
    run,
    entries: run.schema_version === 1 ? upgradeEntries(run, entries) : entries,
    torn: parsed.length - entries.length,
  };
}
