import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { helpFor } from "../cli/help.js";
import { type Invocation, parseCommandLine } from "../cli/parse.js";
import type { Reply } from "../commands/command.js";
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
import { Jobs, type Waiter } from "./jobs.js";
import { toolResult } from "./result.js";
import { ANY_COMMAND, listTools, showsPictures, toolCommand } from "./tools.js";

const INSTRUCTIONS =
  "proofwalk checks a running app. explore writes a report by itself. To drive by hand: snapshot, then act, going by " +
  "each verdict; check and note record findings, and report writes them up.";

/** A quiet command still shows that it is alive, for the clients whose time limit starts anew with each sign of progress. */
const HEARTBEAT_MS = 10_000;

const commandLine = z.strictObject({ args: z.array(z.string()).min(1) });

export interface ServerContext {
  runner: Runner;
  cwd: string;
  variables: Variables;
  /** How long a call waits before it goes on as a job. */
  waitSeconds: number;
}

/** The words of a call to the tool that takes any command. */
function wordsOf(input: Record<string, unknown>): string[] {
  const { args } = validate(commandLine, input, { label: ANY_COMMAND, keys: ["args"] });
  return args[0] === "proofwalk" ? args.slice(1) : args;
}

const stdin = () => Promise.reject(usageError("There is no standard input over MCP. Name a file, or use act."));

/** One client's server. Whatever the client opened is closed when `closed` resolves. */
export function createServer({ runner: base, cwd, variables, waitSeconds }: ServerContext): {
  server: Server;
  closed: Promise<void>;
} {
  const server = new Server(
    { name: "proofwalk", version: packageVersion() },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const pool = new SessionPool();
  const runner = { ...base, pool, keepsTargets: true };
  const jobs = new Jobs(waitSeconds);

  function run({ command, input }: Invocation, waiter: Waiter): Promise<Reply> {
    refuseUnserved(command, input);
    const caller = { cwd, stdin, variables: async () => variables };
    return jobs.start((job) => execute(command, input, { ...caller, ...job }, runner), waiter);
  }

  async function call(tool: string, given: Record<string, unknown>, waiter: Waiter): Promise<Reply> {
    // Models often send null for what they mean to leave out.
    const input = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
    const command = toolCommand(tool);
    if (command) return run({ command, input }, waiter);
    const words = wordsOf(input);
    if (words[0] === "job") return jobs.resume(words.slice(1), waiter);
    const help = helpFor(words);
    return help === undefined ? run(parseCommandLine(words, cwd), waiter) : { exit: 0, text: help, data: {} };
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
    const reply = await call(name, given, { signal, progress }).catch(failure);
    finished = true;
    clearInterval(heartbeat);
    return toolResult(reply, showsPictures(name) && (typeof inline === "boolean" ? inline : undefined));
  });

  // The SDK cancels the calls under way when the connection closes.
  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
  }).then(async () => {
    await jobs.close();
    await pool.end();
  });
  return { server, closed };
}
