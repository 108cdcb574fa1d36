#!/usr/bin/env node
// A thin client: a command for an open session goes straight to its helper, and all else is loaded only when needed.
import { print, terminalCaller } from "../cli/terminal.js";
import { askHelper } from "../host/quick.js";
import { helperProgram } from "./helper-program.js";
const line = process.argv.slice(2);
async function reply() {
    const caller = terminalCaller();
    const quick = process.env.PROOFWALK_HOST ? undefined : await askHelper(line, caller, helperProgram());
    return quick ?? (await import("./command-line.js")).run(line, caller);
}
process.exit(await print(reply(), line.slice(0, line.includes("--") ? line.indexOf("--") : undefined).includes("--json")));
