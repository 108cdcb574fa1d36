#!/usr/bin/env node
// A thin client: a command for an open session goes straight to its helper, and all else is loaded only when needed.
// It is built as one CommonJS file, since starting the ES module loader costs as much as such a command.
import { print, terminalCaller } from "../cli/terminal.js";
import type { Reply } from "../commands/command.js";
import { askHelper } from "../host/quick.js";
import { helperProgram } from "./helper-program.js";

const line = process.argv.slice(2);

async function reply(): Promise<Reply> {
  const caller = terminalCaller();
  const quick = process.env.PROOFWALK_HOST ? undefined : await askHelper(line, caller, helperProgram());
  return quick ?? (await import("./command-line.js")).run(line, caller);
}

const flags = line.slice(0, line.includes("--") ? line.indexOf("--") : undefined);
// Should all work run dry before there is a reply, that must not read as success.
process.exitCode = 1;
print(reply(), flags.includes("--json")).then(process.exit);
