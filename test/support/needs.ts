import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

/** Says whether a test can run. What is missing is a notice on a laptop and a failure in CI. */
export function needs(what: string, present: boolean) {
  if (present) return true;
  if (process.env.CI) throw new Error(`${what} is missing, and CI may not skip the tests that need it`);
  console.warn(`Skipping the tests that need ${what}.`);
  return false;
}

/** Where `npm test` puts the programs that it had to install for the tests. */
export const TOOLS = resolve("node_modules/.cache/proofwalk-tools");

export function programPath(name: string) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), join(TOOLS, "bin")];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

export const needsPrograms = (...names: string[]) => names.every((name) => needs(name, Boolean(programPath(name))));

/** A path in the folder of recordings that lies beside the checkout. */
export const sharedPath = (...parts: string[]) => resolve("../shared", ...parts);

/** No set-up can bring that folder, so CI may lack it too. */
export function needsShared() {
  const present = existsSync(sharedPath());
  if (!present) console.warn("Skipping the tests that need ../shared.");
  return present;
}
