import type { Driver } from "../core/driver.js";
import type { Platform } from "../core/executor.js";
import type { Variables } from "../core/secrets.js";
import type { OpenOptions, Target } from "../core/target.js";
import type { Models } from "../models/port.js";
import type { Run } from "../run/run.js";
import type { Config } from "./files/config.js";
import type { SessionRecord } from "./session/records.js";

export interface ProgressOptions {
  /** The next line may take its place. */
  passing?: boolean;
  /** The reply will say the same, so a log has no use for it. */
  minor?: boolean;
  /** The reply says it too, so it is left out where both go to one place. */
  repeated?: boolean;
}

/** Whoever asked for a command. They may be in another process. */
export interface Caller {
  /** Every path in a command's input is relative to this, never to `process.cwd()`. */
  cwd: string;
  /** Aborted on Ctrl-C, SIGTERM or cancellation. A command should then finish what it writes, and return. */
  signal: AbortSignal;
  /** One line for standard error. A terminal overwrites a `passing` line with the next. */
  progress(line: string, options?: ProgressOptions): void;
  /** Asks a person on a terminal. Absent where there is none. */
  confirm?: (question: string) => Promise<boolean>;
  /** Asks a person on a terminal for text that is not shown as they type it. */
  askSecret?: (question: string) => Promise<string>;
  /** These variables of the caller's environment, for `{{NAME}}`. Over MCP, reading one that is not allowed throws. */
  variables(names: readonly string[]): Promise<Variables>;
  stdin(): Promise<Uint8Array>;
}

/** The concrete executors and providers, each loaded on first use. */
export interface Ports {
  platform(kind: Target["kind"]): Promise<Platform>;
  models(): Promise<Models>;
}

/** The use of an open target for the length of one command. */
export interface Lease {
  driver: Driver;
  /** The name of the session that holds the target. It then stays open, and the open options were not applied. */
  session?: string;
  /** The driver's step, which a session also writes to its journal. */
  step: Driver["step"];
  /** A session's Run, with its journal. */
  run?: Run;
  /** Closes the target, unless a session holds it. */
  release(): Promise<void>;
}

/** An open session, or a mission in its place. */
export interface HeldSession {
  readonly record: SessionRecord;
  readonly options: OpenOptions;
  /** Steps have been taken since the screen was last journalled. */
  readonly behind: boolean;
  lease(): Lease;
  catchUp(): Promise<void>;
  close(): Promise<void>;
}

/** Named sessions, wherever they are held. */
export interface Sessions {
  find(name: string): SessionRecord | undefined;
  /** Opens the target with a first `look`. If that fails, no session is left behind. */
  start(record: SessionRecord, maxChars: number): Promise<{ exit: number; text: string; data: unknown }>;
  /** A snapshot, or the turn of a mission. */
  look(name: string, maxChars: number): Promise<{ exit: number; text: string; data: unknown }>;
  /** For the command that has its turn with a mission: gives what holds it, and closes it after that command. */
  hold(name: string, open: () => HeldSession): HeldSession;
  release(record: SessionRecord): void;
  end(name: string): Promise<SessionRecord>;
  /** The open ones. One with no `pid` has ended, and opens again when it is used. */
  all(): Promise<{ record: SessionRecord; pid?: number }[]>;
}

export interface ServeOptions {
  http?: number;
  host: string;
  allowHost: string[];
  allowEnv: string[];
}

export interface Context extends Caller, Ports {
  sessions: Sessions;
  /** Serves MCP until the client leaves or the caller stops it. Only the command line has this. */
  serve?: (options: ServeOptions) => Promise<void>;
  /** The nearest `proofwalk.config.json`, or the defaults. */
  config(): Promise<Config>;
  /**
   * Opens a target as a user writes it, `@session` included. Its driver knows the `{{NAME}}` of the command's input,
   * and of whatever `variables` has been asked for.
   */
  open(target: string, options?: OpenOptions): Promise<Lease>;
  /** The absolute folder of a run: a path, or the journal of an `@session`, open or closed. */
  runFolder(run: string): Promise<string>;
}
