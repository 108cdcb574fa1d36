#!/usr/bin/env node
import { isatty } from "node:tty";
import { runCommandLine } from "../cli/main.js";
import { print, terminalCaller } from "../cli/terminal.js";
import { ports } from "./ports.js";

const line = process.argv.slice(2);
process.exit(await print(runCommandLine(line, terminalCaller(isatty), { ports }), line.includes("--json")));
