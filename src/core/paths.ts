import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";

const packageAround = (folder: string): string =>
  existsSync(join(folder, "package.json")) || dirname(folder) === folder ? folder : packageAround(dirname(folder));

/** A file that ships with proofwalk, such as `packageFile("prompts", "critic.md")`. */
export function packageFile(...parts: string[]): string {
  return join(packageAround(import.meta.dirname), ...parts);
}

/** A place for state that lives outside the user's project: sessions, profiles, refs and caches. */
export function homePath(...parts: string[]): string {
  return resolve(process.env.PROOFWALK_HOME || join(homedir(), ".proofwalk"), ...parts);
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packageFile("package.json"), "utf8")) as { version: string }).version;
}
