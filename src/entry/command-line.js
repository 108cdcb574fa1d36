import { helpFor } from "../cli/help.js";
import { parseCommandLine } from "../cli/parse.js";
import { execute } from "../commands/runner/execute.js";
import { packageVersion } from "../core/paths.js";
import { runner } from "./runner.js";
/** Runs a command line, without the leading `proofwalk`. */
export async function run(line, caller) {
    if (["--version", "-V", "-v", "version"].includes(line[0] ?? "")) {
        return { exit: 0, text: packageVersion(), data: { version: packageVersion() } };
    }
    const help = helpFor(line);
    if (help)
        return { exit: 0, text: help, data: {} };
    const { command, input } = parseCommandLine(line, caller.cwd);
    const host = process.env.PROOFWALK_HOST;
    const relayed = host ? await (await import("../mcp/relay/client.js")).relay(host, command, input, caller) : undefined;
    const serve = async (options) => (await import("../mcp/serve.js")).serve(options, caller, runner);
    return relayed ?? execute(command, input, caller, { ...runner, serve });
}
