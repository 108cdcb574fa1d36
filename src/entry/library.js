import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { variablesOf } from "../commands/environment.js";
import { execute } from "../commands/runner/execute.js";
import { Holder } from "../commands/session/holder.js";
import { commands } from "../commands/table.js";
import { runner } from "./runner.js";
function callerOf({ cwd = ".", env = process.env, signal, onProgress, confirm }) {
    let input;
    return {
        cwd: resolve(cwd),
        signal: signal ?? new AbortController().signal,
        progress: (line) => onProgress?.(line),
        confirm,
        variables: async () => variablesOf(env),
        stdin: () => (input ??= buffer(process.stdin)),
    };
}
export function bindCommands(defaults, holder) {
    const methods = commands.map((command) => [
        command.name.replace(/ (.)/, (_, letter) => letter.toUpperCase()),
        (input = {}, options) => execute(command, input, callerOf({ ...defaults, ...options }), {
            ...runner,
            holder,
            keepsTargets: Boolean(holder),
        }),
    ]);
    return Object.fromEntries(methods);
}
/** A client that keeps each target open between calls, in this process, until `close`. */
export function createProofwalk(defaults = {}) {
    const holder = new Holder();
    return { ...bindCommands(defaults, holder), close: () => holder.end() };
}
