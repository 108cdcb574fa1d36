// What passes between a client and a session's helper: one JSON value a line. The client's side must stay light.

import type { Socket } from "node:net";
import type { Reply } from "../commands/command.js";
import type { ProgressOptions } from "../commands/context.js";
import type { Request } from "../commands/runner/runner.js";

export const MAX_REQUEST_BYTES = 8_000_000;

/** Settings that follow the caller into the helper, so that a key set after `session open` still counts. */
export const CALLER_SETTING = /^(PROOFWALK_(MODEL|CRITIC|BASE_URL|\w*KEY)|OPENAI_|ANTHROPIC_|GEMINI_|GOOGLE_)/;

export interface Call {
  /** A command line is a guess that it is meant for this session. The helper declines it if it is not. */
  run: Request | { line: readonly string[] };
  build: string;
  cwd: string;
  canConfirm: boolean;
  settings: Record<string, string | undefined>;
}

/** The first message, which carries the helper's token. */
export type Opening = { token: string } & ({ call: Call } | { order: "flush" | "stop" | "ping" });

export type Question = { variables: readonly string[] } | { stdin: true } | { confirm: string };

/** A value, or why it may not be read. */
export type VariableAnswers = Record<string, { value?: string; refusal?: Fault }>;

export interface Fault {
  message: string;
  exit: number;
}

export type ToHelper = Opening | { answer: number; value?: unknown; fault?: Fault } | { abort: string };

export type Ending =
  { reply: Reply } | { fault: Fault } | { declined: "not mine" | "other build" | "ending" } | { done: true };

/** `started` comes before anything is done to the app: a call that fails earlier can be sent again. */
export type ToClient =
  Ending | { started: true } | ({ progress: string } & ProgressOptions) | { ask: number; question: Question };

export function send<T extends ToHelper | ToClient>(socket: Socket, message: T): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Calls `onMessage` for each line. Anything that is not JSON, or is longer than `limit`, ends the connection. */
export function receive<T extends ToHelper | ToClient>(
  socket: Socket,
  onMessage: (message: T) => void,
  limit = Infinity,
): void {
  let pending = "";
  socket.setEncoding("utf8").on("data", (chunk: string) => {
    const [first = "", ...later] = chunk.split("\n");
    const lines = [pending + first, ...later];
    pending = lines.pop() ?? "";
    try {
      if (pending.length > limit) throw new RangeError("too long");
      for (const line of lines) onMessage(JSON.parse(line));
    } catch {
      socket.destroy();
    }
  });
}
