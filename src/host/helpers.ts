import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Helpers } from "../commands/runner/runner.js";
import { requireSession } from "../commands/session/records.js";
import { ProofwalkError } from "../core/errors.js";
import { homePath } from "../core/paths.js";
import { oneLine } from "../core/text.js";
import { callOf, exchange, replyOf } from "./client.js";
import { buildOf, type HelperInfo, helperFile, readHelperFile, removeHelperFile } from "./helper-file.js";
import type { ControlOrder } from "./protocol.js";

/** Enough to clear away a dead helper, then one of another build, and still lose a race with another client. */
const ATTEMPTS = 4;
/** How long to wait for a process to exit, and how often to look. */
const EXIT_WAIT_MS = 5000;
const EXIT_POLL_MS = 10;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function untilGone(pid: number): Promise<void> {
  for (const deadline = Date.now() + EXIT_WAIT_MS; isAlive(pid) && Date.now() < deadline; ) await sleep(EXIT_POLL_MS);
}

/** Clears away a helper that is dead or `hung`. A hung one still holds its socket, so the pid is still its own. */
export async function discard(name: string, info: HelperInfo, hung: boolean): Promise<void> {
  if (hung && isAlive(info.pid)) {
    process.kill(info.pid, "SIGKILL");
    await untilGone(info.pid);
  }
  removeHelperFile(name, info);
  if (info.address.endsWith(".sock")) rmSync(info.address, { force: true });
}

/** Returns when there is a helper: this one, or one that another client started meanwhile. */
async function start(name: string, program: string): Promise<HelperInfo | undefined> {
  const logFile = `${helperFile(name)}.log`;
  const log = openSync(logFile, "w", 0o600);
  const child = spawn(process.execPath, [program, name], {
    cwd: homePath(),
    env: { ...process.env, PROOFWALK_HOME: homePath() },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "ignore", log, "ipc"],
  });
  closeSync(log);
  const code = await new Promise((ready, failed) =>
    child
      .once("message", () => ready(0))
      .once("exit", ready)
      .once("error", failed),
  );
  if (child.connected) child.disconnect();
  child.unref();
  if (code === 0) return readHelperFile(name);
  const cause = /^\w*Error.*/m.exec(readFileSync(logFile, "utf8"))?.[0] ?? `it exited with ${code}`;
  throw new ProofwalkError(`The helper of @${name} did not start: ${oneLine(cause)}. See ${logFile}.`);
}

/** `program` is the helper's own entry point. */
export function createHelpers(program: string): Helpers {
  async function order(name: string, what: ControlOrder): Promise<HelperInfo | undefined> {
    const info = readHelperFile(name);
    if (!info) return undefined;
    const result = await exchange(info, { order: what });
    if (!("lost" in result)) return info;
    await discard(name, info, result.lost === "silent");
    return undefined;
  }

  async function stop(name: string): Promise<void> {
    const info = await order(name, "stop");
    if (info) await untilGone(info.pid);
  }

  /** Calls that come while a helper starts all wait for that start, so that they reach it in order. */
  const starting = new Map<string, Promise<HelperInfo | undefined>>();
  function ensureRunning(name: string): Promise<HelperInfo | undefined> {
    const pending = starting.get(name) ?? readHelperFile(name);
    if (pending) return Promise.resolve(pending);
    removeHelperFile(name, undefined);
    const started = start(name, program).finally(() => starting.delete(name));
    starting.set(name, started);
    return started;
  }

  return {
    async call(name, request, caller) {
      for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        requireSession(name);
        const info = await ensureRunning(name);
        if (!info) continue;
        const result = await exchange(info, callOf(request, buildOf(program), caller), caller);
        const reply = replyOf(name, result);
        if (reply) return reply;
        if ("lost" in result) await discard(name, info, result.lost === "silent");
        else await stop(name);
      }
      throw new ProofwalkError(`No helper for @${name} stays up. Close the session, and open it again.`);
    },
    flush: async (name) => void (await order(name, "flush")),
    stop,
    pid: async (name) => (await order(name, "ping"))?.pid,
  };
}
