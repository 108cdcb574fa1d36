import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { ProofwalkError } from "../../src/core/errors.js";
import { packageFile } from "../../src/core/paths.js";
import { oneLine } from "../../src/core/text.js";
import type { CallArgs, CallResult, WorkerCalls, WorkerReply } from "./protocol.js";

/** The connection to the worker process that runs xa11y and cua-driver. */
export interface Bridge {
  /** Throws `NoResponse` and ends the worker if it sends nothing for `timeoutMs`. The next call starts another. */
  call<K extends keyof WorkerCalls>(call: K, ask: CallArgs<K>, timeoutMs?: number): Promise<CallResult<K>>;
  close(): Promise<void>;
}

/** The worker stopped answering, or died. What it was asked to do may have been done. */
export class NoResponse extends ProofwalkError {}
/** The optional libraries are not installed, or have no build for this system. */
export class LibrariesMissing extends ProofwalkError {}

const REPLY_MS = 20_000;
const LOAD_MS = 60_000;
/** xa11y never frees an element that it has read, so the worker is replaced after this many readings. */
const MAX_READS = 400;
const TOOLS = ["list_windows", "get_window_state", "press_key", "type_text", "click", "bring_to_front"];

function workerEnv(): NodeJS.ProcessEnv {
  // Both libraries take an empty WAYLAND_DISPLAY for a Wayland session.
  const inherited = Object.entries(process.env).filter(([name, value]) => value && name !== "NODE_OPTIONS");
  return {
    ...Object.fromEntries(inherited),
    CUA_DRIVER_RS_TELEMETRY_ENABLED: "false",
    CUA_TELEMETRY_ENABLED: "false",
    DO_NOT_TRACK: "1",
    // The step watches for what an action brings about, so cua-driver need not wait for it too.
    CUA_DRIVER_WINDOW_CHANGE_TIMEOUT_MS: "100",
    // A press that opens a modal dialog holds a thread until the dialog closes.
    UV_THREADPOOL_SIZE: "12",
    // xa11y reads with a thread for each core, and they spend their time waiting for the app.
    RAYON_NUM_THREADS: "16",
  };
}

class Worker {
  readonly ready: Promise<void>;
  ended = false;
  reads = 0;
  private readonly child: ChildProcess;
  private readonly waiting = new Map<number, (reply: WorkerReply | NoResponse) => void>();
  private sent = 0;

  constructor(script: string) {
    this.child = fork(script, { env: workerEnv(), execArgv: [], stdio: ["ignore", "ignore", "ignore", "ipc"] });
    this.child.on("message", (reply: WorkerReply) => this.waiting.get(reply.seq)?.(reply));
    const lost = (why: unknown) => {
      this.ended = true;
      const error = new NoResponse(`The desktop worker ended (${why}). Try again, or run proofwalk doctor.`);
      for (const notify of this.waiting.values()) notify(error);
    };
    this.child.on("error", (error) => lost(error.message)).on("exit", (code, signal) => lost(signal ?? code));
    this.ready = this.load();
  }

  private async load(): Promise<void> {
    const tools = await this.call("load", {}, LOAD_MS).catch((error: Error) => {
      if (error instanceof NoResponse) throw error;
      const remedy = "Install proofwalk again with its optional dependencies (npm install --include=optional).";
      throw new LibrariesMissing(`The desktop libraries did not load: ${oneLine(error.message)}. ${remedy}`);
    });
    const lacking = TOOLS.filter((tool) => !tools.includes(tool));
    if (lacking.length === 0) return;
    throw new ProofwalkError(`This cua-driver has no ${lacking.join(", ")}. Install the version that proofwalk pins.`);
  }

  call<K extends keyof WorkerCalls>(call: K, ask: CallArgs<K>, timeoutMs: number): Promise<CallResult<K>> {
    const seq = ++this.sent;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        onReply(
          new NoResponse(`The app or the desktop did not answer in ${timeoutMs / 1000} s. Wait, then try again.`),
        );
        void this.end();
      }, timeoutMs);
      const onReply = (reply: WorkerReply | NoResponse): void => {
        if (!(reply instanceof NoResponse || "answer" in reply || reply.fault)) return void timer.refresh();
        clearTimeout(timer);
        this.waiting.delete(seq);
        if (reply instanceof NoResponse) reject(reply);
        else if (reply.fault) reject(new ProofwalkError(oneLine(reply.fault.message, 500)));
        else resolve(reply.answer as CallResult<K>);
      };
      this.waiting.set(seq, onReply);
      this.child.send({ seq, call, ask });
    });
  }

  async end(): Promise<void> {
    this.ended = true;
    if (this.child.kill("SIGKILL")) await once(this.child, "exit");
  }
}

export function createBridge(script = packageFile("dist", "desktop-worker.js")): Bridge {
  let worker: Worker | undefined;
  let closed = false;
  return {
    async call(call, ask, timeoutMs = REPLY_MS) {
      if (closed) throw new ProofwalkError("This desktop session is closed. Open the target again.");
      if (call === "tops" && worker && ++worker.reads > MAX_READS) await worker.end();
      if (!worker || worker.ended) worker = new Worker(script);
      const used = worker;
      await used.ready;
      return used.call(call, ask, timeoutMs);
    },
    async close() {
      closed = true;
      await worker?.end();
    },
  };
}
