import { once } from "node:events";
import { PassThrough } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import type { Caller, ServeOptions } from "../commands/context.js";
import type { Runner } from "../commands/runner/runner.js";
import { MAX_REQUEST_BYTES, readLines, TOO_LARGE } from "../host/protocol.js";
import { allowedVariables } from "./allowed.js";
import { waitSeconds } from "./jobs.js";
import { createServer, type ServerContext } from "./server.js";

/** How often the server checks that the process which started it is still there. */
const PARENT_WATCH_MS = 2000;

async function serveStdio(context: ServerContext, signal: AbortSignal): Promise<void> {
  const { server, closed } = createServer(context);
  // The SDK would close the connection on a request that is too large. This answers it with an error instead.
  const lines = new PassThrough();
  readLines(process.stdin, MAX_REQUEST_BYTES, (line, tooLong) => {
    if (!tooLong) return void lines.write(`${line}\n`);
    const id = JSON.parse(/"id"\s*:\s*(0|[1-9]\d*|"[\w-]*")/.exec(line)?.[1] ?? "null");
    const error = { code: ErrorCode.InvalidRequest, message: TOO_LARGE };
    process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, error })}\n`);
  });
  const close = () => void server.close();
  process.stdin.on("error", close).on("end", () => lines.end());
  lines.on("end", close);
  process.stdout.on("error", close);
  signal.addEventListener("abort", close);
  // A killed client's other children may still hold the pipe open.
  const parent = process.ppid;
  setInterval(() => process.ppid === parent || close(), PARENT_WATCH_MS).unref();
  await server.connect(new StdioServerTransport(lines));
  await closed;
}

/** Returns when the client has left or the caller has stopped it, and everything that was opened is closed. */
export async function serve(options: ServeOptions, caller: Caller, runner: Runner): Promise<void> {
  const context = {
    runner,
    cwd: caller.cwd,
    variables: allowedVariables(options.allowEnv),
    waitSeconds: waitSeconds(),
  };
  process.on("unhandledRejection", (error) => console.error(error));
  if (options.http === undefined) return serveStdio(context, caller.signal);
  const { listen } = await import("./http.js");
  const server = await listen(context, {
    ...options,
    port: options.http,
    token: process.env.PROOFWALK_TOKEN || undefined,
  });
  caller.progress(`proofwalk serves MCP at ${server.url}`);
  if (!caller.signal.aborted) await once(caller.signal, "abort");
  await server.close();
}
