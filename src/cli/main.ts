import type { Reply } from "../commands/command.js";
import type { Caller } from "../commands/context.js";
import { execute, type Runner } from "../commands/runner/execute.js";
import { packageVersion } from "../core/paths.js";
import { helpFor } from "./help.js";
import { parseCommandLine } from "./parse.js";

/** Runs a command line, without the leading `proofwalk`. */
export async function runCommandLine(line: readonly string[], caller: Caller, runner: Runner): Promise<Reply> {
  if (["--version", "-V", "-v", "version"].includes(line[0] ?? "")) {
    return { exit: 0, text: packageVersion(), data: { version: packageVersion() } };
  }
  const help = helpFor(line);
  if (help) return { exit: 0, text: help, data: {} };
  const { command, input } = parseCommandLine(line, caller.cwd);
  return execute(command, input, caller, runner);
}
