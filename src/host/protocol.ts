// What passes between a client and a session's helper: one JSON value a line. The client's side must stay light.

import type { Socket } from "node:net";
import type { Readable } from "node:stream";
import type { Reply } from "../commands/command.js";
import type { ProgressOptions } from "../commands/context.js";
import { failure } from "../commands/failure.js";
import type { Request } from "../commands/runner/runner.js";
import { ProofwalkError } from "../core/errors.js";

/** Room for the largest input that a command takes, and below what the MCP SDK will buffer. */
export const MAX_REQUEST_BYTES = 8_000_000;
export const TOO_LARGE = `The request is over the limit of ${MAX_REQUEST_BYTES / 1e6} MB. Split it.`;
/** How much is kept of each end of a line that is too long: enough to find a JSON-RPC id. */
const KEPT_END_CHARS = 60;

/** Settings that follow the caller into the helper, so that a key set after `session open` still counts. */
export const CALLER_SETTING = /^(PROOFWALK_(MODEL|CRITIC|BASE_URL|\w*KEY)|OPENAI_|ANTHROPIC_|GEMINI_|GOOGLE_)/;

export interface HelperCall {
  /** A command line is a guess that it is meant for this session. The helper declines it if it is not. */
  run: Request | { line: readonly string[] };
  build: string;
  cwd: string;
  canConfirm: boolean;
  settings: Record<string, string | undefined>;
}

export type ControlOrder = "flush" | "stop" | "ping";

/** The first message of a connection. It is sent with the helper's token. */
export type HelperRequest = { call: HelperCall } | { order: ControlOrder };

/** What a running command needs from the client. */
export type CallerQuestion = { variables: readonly string[] } | { stdin: true } | { confirm: string };

/** A value, or why it may not be read. */
export type VariableAnswers = Record<string, { value?: string; refusal?: SerializedError }>;

export interface SerializedError {
  message: string;
  exit: number;
}

export function serializeError(error: unknown): SerializedError {
  const { text, exit } = failure(error);
  return { message: text, exit };
}

export const reviveError = ({ message, exit }: SerializedError): ProofwalkError => new ProofwalkError(message, exit);

export type ToHelper =
  | (HelperRequest & { token: string })
  | { answer: number; value?: unknown; fault?: SerializedError }
  | { abort: string };

export type HelperResult =
  { reply: Reply } | { fault: SerializedError } | { declined: "not mine" | "other build" | "ending" } | { done: true };

/** `started` comes before anything is done to the app: a call that fails earlier can be sent again. */
export type ToClient =
  | HelperResult
  | { started: true }
  | ({ progress: string } & ProgressOptions)
  | { ask: number; question: CallerQuestion };

export function send<T extends ToHelper | ToClient>(socket: Socket, message: T): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Calls `onLine` for each line. Unlike `readline` it bounds memory: of a line over `maxBytes` only the ends are kept. */
export function readLines(stream: Readable, maxBytes: number, onLine: (line: string, tooLong: boolean) => void): void {
  let line = "";
  let bytes = 0;
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    for (const [index, part] of chunk.split("\n").entries()) {
      if (index > 0) {
        onLine(line, bytes > maxBytes);
        [line, bytes] = ["", 0];
      }
      line += part;
      bytes += Buffer.byteLength(part);
      if (bytes > maxBytes) line = `${line.slice(0, KEPT_END_CHARS)} ${line.slice(-KEPT_END_CHARS)}`;
    }
  });
}

/** Calls `onMessage` for each line. One that is not JSON, or is over `maxBytes`, ends the connection. */
export function receive<T extends ToHelper | ToClient>(
  socket: Socket,
  onMessage: (message: T) => void,
  maxBytes = Infinity,
): void {
  readLines(socket, maxBytes, (line, tooLong) => {
    try {
      if (tooLong) socket.destroy();
      if (!socket.destroyed) onMessage(JSON.parse(line));
    } catch {
      socket.destroy();
    }
  });
}
