// On the quick path to a session, so it imports nothing heavy, and touches a stream only when it has to.
import { fstatSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import type { Reply } from "../commands/command.js";
import type { Caller, ProgressOptions } from "../commands/context.js";
import { variablesOf } from "../commands/environment.js";
import { failure } from "../commands/failure.js";
import { codeOf, usageError } from "../core/errors.js";
import { oneLine, printable } from "../core/text.js";

/** In base64 it must still fit a request to a session's helper. */
const MAX_STDIN_BYTES = 5_000_000;
const CLEAR_LINE = "\r\x1b[2K";
/** How long a command may take to finish its report after Ctrl-C. */
const GRACE_MS = 30_000;
/** The shell's code for a process that SIGINT ended. */
const EXIT_INTERRUPTED = 130;

let lineIsOpen = false;

function clearProgress(): void {
  if (lineIsOpen) process.stderr.write(CLEAR_LINE);
  lineIsOpen = false;
}

/** Whether standard output and standard error are one terminal, pipe or file. On Windows a pipe has no inode number. */
function sharesOutput(): boolean {
  const [out, error] = [fstatSync(1), fstatSync(2)];
  return (isatty(1) && isatty(2)) || (out.ino !== 0 && out.ino === error.ino && out.dev === error.dev);
}

function progress(line: string, { passing, minor, repeated }: ProgressOptions = {}): void {
  if ((minor && !isatty(2)) || (repeated && sharesOutput())) return;
  clearProgress();
  const { stderr } = process;
  if (stderr.listenerCount("error") === 0) stderr.on("error", () => {});
  lineIsOpen = Boolean(passing && stderr.isTTY);
  stderr.write(lineIsOpen ? oneLine(line, (stderr.columns || 80) - 1) : `${oneLine(line, 2000)}\n`);
}

async function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  clearProgress();
  const { createInterface } = await import("node:readline/promises");
  const reader = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const closed = new Promise<string>((done) => reader.once("close", () => done("")));
  const asked = reader.question(`${oneLine(question, 1000)} [y/N] `, { signal }).catch(() => "");
  const answer = await Promise.race([asked, closed]);
  reader.close();
  return /^y(es)?$/i.test(answer.trim());
}

async function askSecret(question: string): Promise<string> {
  const { createInterface } = await import("node:readline");
  process.stderr.write(`${question} `);
  // With no output, the terminal's own echo is off and nothing takes its place.
  const reader = createInterface({ input: process.stdin, terminal: true });
  const answer = await new Promise<string>((done) => reader.once("line", done).once("close", () => done("")));
  reader.close();
  process.stderr.write("\n");
  return answer;
}

async function stdin(): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_STDIN_BYTES) throw usageError(`stdin is over the limit of ${MAX_STDIN_BYTES / 1e6} MB. Split it.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The terminal or script that started this process. The first Ctrl-C asks the command to finish, and the second ends it. */
export function terminalCaller(): Caller {
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      if (stop.signal.aborted && name === "SIGINT") process.exit(EXIT_INTERRUPTED);
      stop.abort(new Error(`Interrupted by ${name}.`));
      setTimeout(() => process.exit(1), GRACE_MS).unref();
    });
  }
  const { signal } = stop;
  let input: Promise<Uint8Array> | undefined;
  return {
    cwd: process.cwd(),
    signal,
    progress,
    confirm: isatty(0) && isatty(2) ? (question) => confirm(question, signal) : undefined,
    askSecret: isatty(0) ? askSecret : undefined,
    variables: async () => variablesOf(process.env),
    stdin: () => (input ??= stdin()),
  };
}

/** Writes all of a text before it returns. Setting up a stream costs more than most replies do. */
async function write(descriptor: 1 | 2, text: string): Promise<void> {
  let bytes = Buffer.from(text);
  try {
    // A Windows console needs the stream, which converts from UTF-8.
    while (bytes.length > 0 && !process.env.SystemRoot) bytes = bytes.subarray(writeSync(descriptor, bytes));
  } catch (error) {
    if (codeOf(error) !== "EAGAIN") return;
  }
  if (bytes.length === 0) return;
  const stream = descriptor === 1 ? process.stdout : process.stderr;
  await new Promise((done) => stream.on("error", done).write(bytes, done));
}

/** Prints a reply, or an error as one line, and gives the exit code. */
export async function print(replying: Promise<Reply>, json: boolean): Promise<number> {
  let failed = false;
  const reply = await replying.catch((error: unknown) => {
    failed = true;
    if (process.env.PROOFWALK_DEBUG) console.error(error);
    return failure(error);
  });
  clearProgress();
  const { exit, text, data } = reply;
  // JSON leaves these control characters as they are, and a terminal would obey them.
  const escaped = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  if (json)
    await write(
      1,
      `${JSON.stringify({ exit, text, data }).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped)}\n`,
    );
  else if (failed) await write(2, `proofwalk: ${text}\n`);
  else if (text) await write(1, `${printable(text).replace(/\n$/, "")}\n`);
  return exit;
}
