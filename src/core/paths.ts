import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** This code runs from its source in tests, and else from a bundle. */
const ROOT = import.meta.dirname.replace(/[\\/](src[\\/]core|dist([\\/]chunks)?)$/, "");

/** A file that ships with proofwalk, such as `packageFile("prompts", "critic.md")`. */
export function packageFile(...parts: string[]): string {
  return join(ROOT, ...parts);
}

/** A place for state that lives outside the user's project: sessions, profiles, refs and caches. */
export function homePath(...parts: string[]): string {
  return resolve(process.env.PROOFWALK_HOME || join(homedir(), ".proofwalk"), ...parts);
}

export function packageVersion(): string {
  return (createRequire(packageFile("package.json"))("./package.json") as { version: string }).version;
}
