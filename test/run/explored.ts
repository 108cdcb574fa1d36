import { readFileSync } from "node:fs";
import { join } from "node:path";
import { proofwalk } from "../support/cli.js";
import { scratch } from "../support/scratch.js";

/** Runs a command that writes a run folder, and reads its report. */
export async function runInto(args: string[], options?: Parameters<typeof proofwalk>[1]) {
  const folder = join(scratch(), "run");
  const result = await proofwalk([...args, "--out", folder], options);
  const read = (file: string) => readFileSync(join(folder, file), "utf8");
  return { ...result, folder, read, report: JSON.parse(read("report.json")) };
}

export const explored = (...args: string[]) => runInto(["explore", ...args]);
