import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { packageFile } from "../core/paths.js";

/** Replaces a JSON file under PROOFWALK_HOME whole or not at all. Only its owner may read it. */
export function writeHomeFile(file: string, data: unknown): void {
  // It is loaded on first use, since most commands write no such file.
  const atomic: typeof import("write-file-atomic") = createRequire(packageFile("package.json"))("write-file-atomic");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  atomic.sync(file, JSON.stringify(data), { mode: 0o600, fsync: false });
}
