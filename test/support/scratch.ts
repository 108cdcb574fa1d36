import { mkdtempSync } from "node:fs";
import { join } from "node:path";

/** A new empty folder, removed when the test file ends. */
export function scratch() {
  return mkdtempSync(join(process.env.PROOFWALK_HOME as string, "scratch-"));
}
