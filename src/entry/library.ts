import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import type { z } from "zod";
import type { Reply } from "../commands/command.js";
import type { Caller } from "../commands/context.js";
import { variablesOf } from "../commands/environment.js";
import { execute } from "../commands/runner/execute.js";
import { SessionPool } from "../commands/session/pool.js";
import { commands, type TypedCommand } from "../commands/table.js";
import { runner } from "./runner.js";

export interface CallOptions {
  /** What paths are relative to. By default the working folder. */
  cwd?: string;
  /** Where `{{NAME}}` is read. By default `process.env`. */
  env?: Readonly<Record<string, string | undefined>>;
  signal?: AbortSignal;
  onProgress?: (line: string) => void;
  /** Answers a question that needs a person's yes. Without it the answer is no. */
  confirm?: (question: string) => Promise<boolean>;
}

type MethodName<Name extends string> = Name extends `${infer First} ${infer Second}`
  ? `${First}${Capitalize<Second>}`
  : Name;

type LibraryMethod<C extends TypedCommand> = (
  ...call: object extends z.input<C["input"]>
    ? [input?: z.input<C["input"]>, options?: CallOptions]
    : [input: z.input<C["input"]>, options?: CallOptions]
) => Promise<Reply<Awaited<ReturnType<C["run"]>>>>;

/** Each command as a method: `session open` is `sessionOpen`. A verdict is a reply; an error is thrown. */
export type Commands = { [C in TypedCommand as MethodName<C["name"]>]: LibraryMethod<C> };

export type Proofwalk = Commands & {
  /** Closes every target and session that this client opened. */
  close(): Promise<void>;
};

function callerOf({ cwd = ".", env = process.env, signal, onProgress, confirm }: CallOptions): Caller {
  let input: Promise<Uint8Array> | undefined;
  return {
    cwd: resolve(cwd),
    signal: signal ?? new AbortController().signal,
    progress: (line) => onProgress?.(line),
    confirm,
    variables: async () => variablesOf(env),
    stdin: () => (input ??= buffer(process.stdin)),
  };
}

export function bindCommands(defaults: CallOptions, pool?: SessionPool): Commands {
  const methods = commands.map((command) => [
    command.name.replace(/ (.)/, (_, letter: string) => letter.toUpperCase()),
    (input = {}, options?: CallOptions) =>
      execute(command, input, callerOf({ ...defaults, ...options }), {
        ...runner,
        pool,
        keepsTargets: Boolean(pool),
      }),
  ]);
  return Object.fromEntries(methods);
}

/** A client that keeps each target open between calls, in this process, until `close`. */
export function createProofwalk(defaults: CallOptions = {}): Proofwalk {
  const pool = new SessionPool();
  return { ...bindCommands(defaults, pool), close: () => pool.end() };
}
