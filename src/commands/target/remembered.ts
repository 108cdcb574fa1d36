// On the quick path to a session, so it imports nothing heavy.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { ProofwalkError } from "../../core/errors.js";
import { homePath } from "../../core/paths.js";

interface Remembered {
  schema_version: number;
  folders: Record<string, string>;
}

export function readFolders(): Record<string, string> {
  let stored: Partial<Remembered> | null;
  try {
    stored = JSON.parse(readFileSync(homePath("use.json"), "utf8"));
  } catch {
    return {};
  }
  if ((stored?.schema_version ?? 1) > 1) {
    throw new ProofwalkError(`${homePath("use.json")} was written by a newer proofwalk. Upgrade, or remove that file.`);
  }
  return stored?.folders ?? {};
}

/** What `use` remembered for this folder, or for the nearest one above it. */
export function rememberedTarget(cwd: string): { folder: string; target: string } | undefined {
  const folders = readFolders();
  for (let folder = cwd; ; folder = dirname(folder)) {
    const target = folders[folder];
    if (typeof target === "string") return { folder, target };
    if (dirname(folder) === folder) return undefined;
  }
}
