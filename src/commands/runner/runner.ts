import type { Reply } from "../command.js";
import type { Caller, Ports, ServeOptions } from "../context.js";
import type { SessionPool } from "../session/pool.js";

/** A command by name, with its input as it was given. */
export interface Request {
  command: string;
  input: unknown;
}

/** The helper processes that hold named sessions, one each. */
export interface Helpers {
  /** Starts the helper if there is none, or replaces one that is dead or of another version. */
  call(name: string, request: Request, caller: Caller): Promise<Reply>;
  /** These do nothing where there is no helper. */
  flush(name: string): Promise<void>;
  stop(name: string): Promise<void>;
  pid(name: string): Promise<number | undefined>;
}

/** What a front end gives its commands. */
export interface Runner {
  ports: Ports;
  helpers: Helpers;
  /** Where sessions are opened in this process, so that they end with it. Without one they go to helpers. */
  pool?: SessionPool;
  /** Keep plain targets open in the pool between commands, too. */
  keepsTargets?: boolean;
  serve?: (options: ServeOptions) => Promise<void>;
}
