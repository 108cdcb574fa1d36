// A config file may be a stranger's, so a command in it runs only after the user's yes. That is remembered.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { homePath } from "../../core/paths.js";
import { printable } from "../../core/text.js";

/** A yes holds for this very command in this folder. */
export async function consentsTo(
  command: string,
  folder: string,
  { confirm }: { confirm?: (question: string) => Promise<boolean> },
): Promise<boolean> {
  const key = createHash("sha256")
    .update(JSON.stringify([folder, command]))
    .digest("hex");
  const file = homePath("consents", `${key}.json`);
  if (existsSync(file)) return true;
  // The whole command is shown, with its line breaks and escapes spelled out.
  const question = printable(`The config in ${folder} would run ${JSON.stringify(command)}. Allow it from now on?`);
  if (!(await confirm?.(question))) return false;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, JSON.stringify({ schema_version: 1, folder, command }));
  return true;
}
