import { createServer, type Socket } from "node:net";
import { helpFor } from "../cli/help.js";
import { findCommand, type Invocation, parseCommandLine } from "../cli/parse.js";
import type { Caller } from "../commands/context.js";
import { execute, targetOf } from "../commands/runner/execute.js";
import type { Runner } from "../commands/runner/runner.js";
import { SessionPool } from "../commands/session/pool.js";
import { requireSession } from "../commands/session/records.js";
import { listenAs } from "./address.js";
import { readHelperFile } from "./helper-file.js";
import {
  CALLER_SETTING,
  type ControlOrder,
  type HelperCall,
  type HelperResult,
  MAX_REQUEST_BYTES,
  receive,
  send,
  serializeError,
  type ToHelper,
} from "./protocol.js";
import { remoteCaller } from "./remote-caller.js";
import { isSameToken } from "./token.js";

/** How often the process checks that it is still the session's helper. */
const WATCH_MS = 2000;
/** Without a call in this time, the client that started the helper has died. */
const FIRST_CALL_MS = 60_000;
/** The process exits after this long even if the app will not close. */
const CLOSING_MS = 30_000;
/** Time for the last replies to be written before the process exits. */
const FLUSH_MS = 20;

function adoptSettings(settings: HelperCall["settings"]): void {
  for (const name of Object.keys(process.env)) if (CALLER_SETTING.test(name)) delete process.env[name];
  for (const [name, value] of Object.entries(settings)) if (CALLER_SETTING.test(name)) process.env[name] = value;
}

/** The process that holds one session. It ends when the session does. */
class Helper {
  private readonly key: string;
  private readonly pool = new SessionPool(() => this.end());
  private readonly runner: Runner;
  private readonly calls = new Set<Socket>();
  private readonly firstCall = setTimeout(() => this.end(), FIRST_CALL_MS);
  private queue: Promise<unknown> = Promise.resolve();
  private closing?: Promise<void>;

  constructor(
    name: string,
    private readonly build: string,
    base: Runner,
  ) {
    this.key = `@${name}`;
    this.pool.add(this.key, requireSession(name));
    this.runner = { ...base, pool: this.pool };
  }

  /** Lets the commands under way finish, closes the app, and exits. */
  end(): Promise<void> {
    this.closing ??= (async () => {
      setTimeout(() => process.exit(1), CLOSING_MS);
      for (const socket of this.calls) socket.emit("stopping");
      await this.queue;
      await this.pool.end();
      setTimeout(() => process.exit(0), FLUSH_MS);
    })();
    return this.closing;
  }

  async order(order: ControlOrder): Promise<HelperResult> {
    if (order === "ping") return { done: true };
    if (order === "stop") for (const socket of this.calls) socket.emit("stopping");
    await this.queue;
    if (!this.closing && (order === "flush" || this.pool.recordOf(this.key)?.checks !== "asked"))
      await this.pool.flush(this.key);
    if (order === "stop") await this.end();
    return { done: true };
  }

  /** What a command line asks for, if it is a command for this session. The client explains any mistake in it. */
  private async parseForSession(line: readonly string[], caller: Caller): Promise<Invocation | undefined> {
    try {
      if (helpFor(line)) return undefined;
      const invocation = parseCommandLine(line, caller.cwd);
      const target = await targetOf(invocation.command, invocation.input, caller, this.runner);
      return target === this.key ? invocation : undefined;
    } catch {
      return undefined;
    }
  }

  async call(socket: Socket, { run, build, settings }: HelperCall, caller: Caller): Promise<HelperResult> {
    if (build !== this.build) return { declined: "other build" };
    const invocation =
      "line" in run
        ? await this.parseForSession(run.line, caller)
        : { command: findCommand(run.command.split(" ")).command, input: run.input };
    if (!invocation) return { declined: "not mine" };
    if (this.closing) return { declined: "ending" };
    clearTimeout(this.firstCall);
    send(socket, { started: true });
    this.calls.add(socket);
    const replying = this.queue.then(() => {
      adoptSettings(settings);
      return execute(invocation.command, invocation.input, caller, this.runner);
    });
    this.queue = replying.catch(() => {});
    try {
      return { reply: await replying };
    } finally {
      this.calls.delete(socket);
    }
  }
}

function serveConnection(socket: Socket, helper: Helper, token: string): void {
  let onMessage = (message: ToHelper): void => {
    onMessage = () => {};
    if (!("token" in message && isSameToken(String(message.token), token))) return void socket.destroy();
    let result: Promise<HelperResult>;
    if ("order" in message) {
      send(socket, { started: true });
      result = helper.order(message.order);
    } else {
      const remote = remoteCaller(socket, message.call);
      onMessage = remote.onMessage;
      socket.once("stopping", () => onMessage({ abort: "The session was closed." }));
      result = helper.call(socket, message.call, remote.caller);
    }
    result.catch((error) => ({ fault: serializeError(error) })).then((last) => send(socket, last));
  };
  socket.on("error", () => {});
  receive<ToHelper>(socket, (message) => onMessage(message), MAX_REQUEST_BYTES);
}

/** Becomes the helper of a session, unless it has one. */
export async function hostSession(name: string, build: string, runner: Runner): Promise<void> {
  const helper = new Helper(name, build, runner);
  const server = createServer();
  const info = await listenAs(name, server);
  if (!info) process.exit(0);
  server.on("connection", (socket) => serveConnection(socket, helper, info.token));
  // Without its file nobody can reach it, as when PROOFWALK_HOME has been removed.
  setInterval(() => readHelperFile(name)?.token === info.token || helper.end(), WATCH_MS);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => helper.end());
  process.on("unhandledRejection", (error) => console.error(error));
  process.send?.("ready", () => {});
}
