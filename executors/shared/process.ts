import type { ChildProcess } from "node:child_process";
import { basename, delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import getPort from "get-port";
import { ProofwalkError } from "../../src/core/errors.js";
import { oneLine } from "../../src/core/text.js";
import { isProgram } from "./is-program.js";
import { toolCall } from "./live/tool-calls.js";

export interface ProcessOptions {
  timeoutMs?: number;
  input?: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  cwd?: string;
  signal?: AbortSignal;
}

export interface ProcessResult {
  /** It ran to its end and exited with 0. */
  ok: boolean;
  timedOut: boolean;
  stdout: string;
  stderr: string;
  /** Standard output as it came, for pictures. */
  bytes: Buffer;
  /** Why it failed, on one line. It never repeats the arguments, which may hold a secret. */
  problem: string;
}

/** A program that runs in the background. */
export interface BackgroundProcess {
  readonly pid: number | undefined;
  readonly running: boolean;
  /** Resolves once it has exited and its last output has been read. */
  readonly ended: Promise<{ code: number | null; signal: NodeJS.Signals | null }>;
  /** The end of what it has printed, on both streams. */
  output(): string;
  stop(): Promise<void>;
}

interface ProcessStartOptions extends Pick<ProcessOptions, "timeoutMs" | "env"> {
  onLine?(line: string): void;
  /** It gets a process group of its own, and exits by itself when its standard input closes. */
  detached?: boolean;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const KILL_AFTER_MS = 2_000;
const KEPT_OUTPUT = 16_000;
const DAY_MS = 86_400_000;
/** Output may arrive just after a program has exited, but a process that it left may keep the pipes open for ever. */
const LAST_OUTPUT_MS = 100;

/** A loopback port that is free, for a program that cannot choose its own. */
export const freePort = (): Promise<number> => getPort({ host: "127.0.0.1" });

/** The path of a program on PATH, or else in one of `alsoIn`. */
export function findTool(name: string, alsoIn: readonly string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...alsoIn].filter(Boolean);
  const endings = [...(process.env.PATHEXT?.split(";") ?? []), ""];
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(isProgram);
}

/** Runs a program to its end, with a time limit and no shell. A failure is a result, not an exception. */
export function run(program: string, args: readonly string[], options: ProcessOptions = {}): Promise<ProcessResult> {
  return toolCall(
    basename(program, ".exe"),
    () => args.join(" "),
    () => runToEnd(program, args, options),
  );
}

async function runToEnd(program: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, input = "", env, cwd, signal } = options;
  const child = execa(program, args, {
    timeout: timeoutMs,
    forceKillAfterDelay: KILL_AFTER_MS,
    cancelSignal: signal,
    input,
    env,
    cwd,
    encoding: "buffer",
    stripFinalNewline: false,
    reject: false,
  });
  // A server that the program left behind, as adb does, may hold its pipes open for ever.
  const abandon = setTimeout(() => {
    for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  }, timeoutMs + KILL_AFTER_MS);
  const result = await child.finally(() => clearTimeout(abandon));

  const bytes = Buffer.from(result.stdout ?? []);
  const stderr = Buffer.from(result.stderr ?? []).toString();
  const stdout = bytes.toString();
  const name = basename(program);
  let problem = oneLine(stderr.trim() || stdout.slice(0, 2000), 300);
  if (result.timedOut) problem = `${name} did not answer in ${timeoutMs / 1000} s`;
  else if (result.code === "ENOENT") problem = `${name} is not on PATH`;
  problem ||= `${name} ended with ${result.exitCode ?? result.signal ?? result.code}`;
  return {
    ok: !result.failed,
    timedOut: result.timedOut,
    stdout,
    stderr,
    bytes,
    problem: result.failed ? problem : "",
  };
}

/** The output of a program that has to succeed. `failure` opens the error, as in "Cannot list simulators". */
export async function output(
  failure: string,
  program: string,
  args: readonly string[],
  options?: ProcessOptions,
): Promise<string> {
  const result = await run(program, args, options);
  if (!result.ok) throw new ProofwalkError(`${failure}: ${result.problem}`);
  return result.stdout;
}

/** Starts a program that runs until it is stopped, this process ends, or `timeoutMs` is up (0 is no limit). */
export function start(program: string, args: readonly string[], options: ProcessStartOptions = {}): BackgroundProcess {
  const { timeoutMs = DAY_MS, env, onLine, detached } = options;
  const child = execa(program, args, {
    timeout: timeoutMs,
    forceKillAfterDelay: KILL_AFTER_MS,
    env,
    detached,
    stdin: detached ? "pipe" : "ignore",
    buffer: false,
    reject: false,
  });

  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    let partial = "";
    stream?.setEncoding("utf8").on("data", (chunk: string) => {
      printed = (printed + chunk).slice(-KEPT_OUTPUT);
      const lines = (partial + chunk).split(/\r?\n/);
      partial = (lines.pop() ?? "").slice(-KEPT_OUTPUT);
      for (const line of lines) onLine?.(line);
    });
  }
  const exited = new Promise((resolve) => child.once("exit", resolve));
  const ended = Promise.race([child, exited.then(() => sleep(LAST_OUTPUT_MS))]).then(() => {
    for (const stream of [child.stdout, child.stderr]) stream?.destroy();
    return { code: child.exitCode, signal: child.signalCode };
  });
  return {
    pid: child.pid,
    get running() {
      return child.pid !== undefined && child.exitCode === null && child.signalCode === null;
    },
    ended,
    output: () => printed,
    async stop() {
      if (detached) (child as ChildProcess).stdin?.end();
      else child.kill();
      await ended;
    },
  };
}
