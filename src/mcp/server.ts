import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { helpFor } from "../cli/help.js";
import { type Invocation, parseCommandLine } from "../cli/parse.js";
import type { Reply } from "../commands/command.js";
import type { Caller } from "../commands/context.js";
import { failure } from "../commands/failure.js";
import { execute } from "../commands/runner/execute.js";
import type { Runner } from "../commands/runner/runner.js";
import { SessionPool } from "../commands/session/pool.js";
import { validate } from "../commands/validate.js";
import { usageError } from "../core/errors.js";
import { packageVersion } from "../core/paths.js";
import type { Variables } from "../core/secrets.js";
import { oneLine, quote } from "../core/text.js";
import { refuseUnserved } from "./allowed.js";
import { toolResult } from "./result.js";
import { ANY_COMMAND, listTools, toolCommand } from "./tools.js";

const INSTRUCTIONS =
  "proofwalk checks a running app. explore writes a report by itself. To drive by hand: snapshot, then act, going by " +
  "each verdict; check and note record findings, and report writes them up.";

/** A quiet command still shows that it is alive, so that a client's time limit does not end it. */
const HEARTBEAT_MS = 10_000;

const commandLine = z.strictObject({ args: z.array(z.string()).min(1) });

export interface ServerContext {
  runner: Runner;
  cwd: string;
  variables: Variables;
}

function invocationOf(tool: string, given: Record<string, unknown>, cwd: string): Invocation | string {
  // Models often send null for what they mean to leave out.
  const input = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const command = toolCommand(tool);
  if (command) return { command, input };
  const { args } = validate(commandLine, input, { label: tool, keys: ["args"] });
  const line = args[0] === "proofwalk" ? args.slice(1) : args;
  return helpFor(line) ?? parseCommandLine(line, cwd);
}

/** One client's server. Whatever the client opened is closed when `closed` resolves. */
export function createServer({ runner: base, cwd, variables }: ServerContext): {
  server: Server;
  closed: Promise<void>;
} {
  const server = new Server(
    { name: "proofwalk", version: packageVersion() },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const pool = new SessionPool();
  const runner = { ...base, pool, keepsTargets: true };
  const running = new Set<Promise<unknown>>();

  async function call(tool: string, given: Record<string, unknown>, caller: Caller): Promise<Reply> {
    const invocation = invocationOf(tool, given, cwd);
    if (typeof invocation === "string") return { exit: 0, text: invocation, data: {} };
    refuseUnserved(invocation.command, invocation.input);
    return execute(invocation.command, invocation.input, caller, runner);
  }

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const { name, arguments: { inline, ...given } = {}, _meta: { progressToken } = {} } = params;
    if (name !== ANY_COMMAND && !toolCommand(name))
      throw new McpError(ErrorCode.InvalidParams, `There is no tool ${quote(name)}.`);
    let sent = 0;
    let finished = false;
    const progress = (line: string) => {
      if (progressToken === undefined || finished) return;
      const update = { progressToken, progress: ++sent, message: oneLine(line, 300) };
      sendNotification({ method: "notifications/progress", params: update }).catch(() => {});
    };
    const heartbeat = setInterval(progress, HEARTBEAT_MS, `${name} is still running`);
    const stdin = () => Promise.reject(usageError("There is no standard input over MCP. Name a file, or use act."));
    const replying = call(name, given, { cwd, signal, progress, stdin, variables: async () => variables }).catch(
      failure,
    );
    running.add(replying);
    const reply = await replying;
    running.delete(replying);
    finished = true;
    clearInterval(heartbeat);
    return toolResult(reply, inline === true);
  });

  // The SDK cancels the calls under way when the connection closes.
  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
  }).then(async () => {
    await Promise.all(running);
    await pool.end();
  });
  return { server, closed };
}
