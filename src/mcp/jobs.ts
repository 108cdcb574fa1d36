// Many clients give up on a call after 60 seconds, whatever progress it sends. So a call that takes longer goes on as a
// job, and the client asks for its result with further calls.
import type { Reply } from "../commands/command.js";
import type { Caller } from "../commands/context.js";
import { failure } from "../commands/failure.js";
import { EXIT, usageError } from "../core/errors.js";
import { oneLine } from "../core/text.js";

const DEFAULT_WAIT_SECONDS = 50;
const MAX_WAIT_SECONDS = 86_400;

/** The request that is waiting for a job. */
export type Waiter = Pick<Caller, "signal" | "progress">;

interface Job {
  id: string;
  reply: Promise<Reply>;
  stop: AbortController;
  waiters: Set<Waiter>;
  lastLine?: string;
}

export function waitSeconds(): number {
  const seconds = Number(process.env.PROOFWALK_MCP_WAIT || DEFAULT_WAIT_SECONDS);
  if (seconds > 0 && seconds <= MAX_WAIT_SECONDS) return seconds;
  throw usageError(`PROOFWALK_MCP_WAIT is not a number of seconds up to ${MAX_WAIT_SECONDS}. Change it or unset it.`);
}

function stillRunning({ id, lastLine }: Job): Reply {
  const lines = [
    `Not finished yet: it goes on as job ${id}. Do not start it again.`,
    ...(lastLine ? [`Progress: ${oneLine(lastLine, 300)}`] : []),
    `Call the tool "command" with args ["job", "${id}"] to wait for the result, or ["job", "${id}", "stop"] to stop it.`,
  ];
  return { exit: EXIT.notDone, text: lines.join("\n"), data: { status: "running", job: id } };
}

/** The calls of one client whose results it has not had yet. */
export class Jobs {
  private readonly byId = new Map<string, Job>();
  private started = 0;

  constructor(private readonly seconds: number) {}

  start(work: (caller: Waiter) => Promise<Reply>, waiter: Waiter): Promise<Reply> {
    const state: Omit<Job, "reply"> = {
      id: String(++this.started),
      stop: new AbortController(),
      waiters: new Set([waiter]),
    };
    const progress = (line: string) => {
      state.lastLine = line;
      for (const each of state.waiters) each.progress(line);
    };
    const job = Object.assign(state, { reply: work({ signal: state.stop.signal, progress }).catch(failure) });
    this.byId.set(job.id, job);
    return this.wait(job, waiter);
  }

  /** Answers `job ID` and `job ID stop`. */
  async resume([id = "", ...rest]: readonly string[], waiter: Waiter): Promise<Reply> {
    const job = this.byId.get(id);
    if (!job) throw usageError(`There is no such job. Open jobs: ${[...this.byId.keys()].join(", ") || "none"}.`);
    if (rest.join(" ") === "stop") job.stop.abort();
    else if (rest.length > 0) throw usageError(`Use ["job", "${id}"] or ["job", "${id}", "stop"].`);
    return this.wait(job, waiter);
  }

  /** Stops every job, and lets each finish what it writes. */
  async close(): Promise<void> {
    for (const job of this.byId.values()) job.stop.abort();
    await Promise.all([...this.byId.values()].map((job) => job.reply));
  }

  private async wait(job: Job, waiter: Waiter): Promise<Reply> {
    const cancel = () => job.stop.abort(waiter.signal.reason);
    if (waiter.signal.aborted) cancel();
    waiter.signal.addEventListener("abort", cancel);
    job.waiters.add(waiter);
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise<undefined>((resolve) => {
      timer = setTimeout(resolve, this.seconds * 1000, undefined);
    });
    const reply = await Promise.race([job.reply, timeUp]);
    clearTimeout(timer);
    job.waiters.delete(waiter);
    waiter.signal.removeEventListener("abort", cancel);
    if (reply) this.byId.delete(job.id);
    return reply ?? stillRunning(job);
  }
}
