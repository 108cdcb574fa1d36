import { once } from "node:events";
import { Transform } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { MAX_REQUEST_BYTES } from "../host/wire.js";
import { allowedVariables } from "./allowed.js";
import { createServer } from "./server.js";
const PARENT_WATCH_MS = 2000;
/** Passes on whole lines. One that is too long is dropped, and `onTooLong` is given its two ends. */
function boundedLines(onTooLong) {
    let parts = [];
    let size = 0;
    return new Transform({
        transform(chunk, _, next) {
            for (let rest = chunk; rest.length > 0;) {
                const end = rest.indexOf("\n") + 1;
                const part = rest.subarray(0, end || undefined);
                rest = rest.subarray(part.length);
                size += part.length;
                parts = size > MAX_REQUEST_BYTES ? [parts[0] ?? part, parts.at(-1) ?? part, part] : [...parts, part];
                if (!end)
                    break;
                const line = Buffer.concat(parts);
                if (size > MAX_REQUEST_BYTES)
                    onTooLong(`${line.subarray(0, 60)} ${line.subarray(-60)}`);
                else
                    this.push(line);
                [parts, size] = [[], 0];
            }
            next();
        },
    });
}
async function serveStdio(serving, signal) {
    const { server, closed } = createServer(serving);
    const lines = boundedLines((ends) => {
        const id = /"id"\s*:\s*(\d+|"[\w-]*")/.exec(ends)?.[1];
        const error = {
            code: -32600,
            message: `The request is over the limit of ${MAX_REQUEST_BYTES / 1e6} MB. Split it.`,
        };
        process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(id ?? "null"), error })}\n`);
    });
    const close = () => void server.close();
    process.stdin.on("error", close).pipe(lines).on("end", close);
    process.stdout.on("error", close);
    signal.addEventListener("abort", close);
    // A killed client's other children may still hold the pipe open.
    const parent = process.ppid;
    setInterval(() => process.ppid === parent || close(), PARENT_WATCH_MS).unref();
    await server.connect(new StdioServerTransport(lines));
    await closed;
}
/** Returns when the client has left or the caller has stopped it, and everything that was opened is closed. */
export async function serve(options, caller, runner) {
    const serving = { runner, cwd: caller.cwd, variables: allowedVariables(options.allowEnv) };
    process.on("unhandledRejection", (error) => console.error(error));
    if (options.http === undefined)
        return serveStdio(serving, caller.signal);
    const { listen } = await import("./http.js");
    const server = await listen(serving, {
        ...options,
        port: options.http,
        token: process.env.PROOFWALK_TOKEN || undefined,
    });
    caller.progress(`proofwalk serves MCP at ${server.url}`);
    if (!caller.signal.aborted)
        await once(caller.signal, "abort");
    await server.close();
}
