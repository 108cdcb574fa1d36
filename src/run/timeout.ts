import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ProofwalkError } from "../core/errors.js";

/** How long work that was told to stop may take to finish what it has begun. */
const GRACE_MS = 5000;

interface TimeLimit {
  /** Names the work in an error, such as "A step". */
  what: string;
  seconds?: number;
  signal?: AbortSignal;
}

/** Waits for work, but gives up on it past its time, or soon after the signal. */
export function withTimeout<T>(work: Promise<T>, { what, seconds, signal }: TimeLimit): Promise<T> {
  const done = new AbortController();
  const overdue = async (ms: number): Promise<never> => {
    await sleep(ms, undefined, done);
    throw new ProofwalkError(`${what} did not end within ${seconds} s. The app or its driver hangs.`);
  };
  const stopped = async (stop: AbortSignal): Promise<never> => {
    if (!stop.aborted) await once(stop, "abort", done);
    await sleep(GRACE_MS, undefined, done);
    throw stop.reason;
  };
  const limits = [seconds ? [overdue(seconds * 1000)] : [], signal ? [stopped(signal)] : []].flat();
  return Promise.race([work, ...limits]).finally(() => done.abort());
}
