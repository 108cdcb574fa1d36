import { ProofwalkError } from "../core/errors.js";

/** How long work that was told to stop may take to finish what it has begun. */
const GRACE_MS = 5000;

export interface Bound {
  /** Names the work in an error, such as "A step". */
  what: string;
  seconds?: number;
  signal?: AbortSignal;
}

/** Waits for work, but not for ever: past its time, or soon after the signal, it is given up on. */
export function bounded<T>(work: Promise<T>, { what, seconds, signal }: Bound): Promise<T> {
  return new Promise((resolve, reject) => {
    const late = () =>
      reject(new ProofwalkError(`${what} did not end within ${seconds} s. The app or its driver hangs.`));
    const timers = seconds === undefined ? [] : [setTimeout(late, seconds * 1000)];
    const onAbort = () => timers.push(setTimeout(() => reject(signal?.reason), GRACE_MS));
    if (signal?.aborted) onAbort();
    else signal?.addEventListener("abort", onAbort);
    work.then(resolve, reject).finally(() => {
      signal?.removeEventListener("abort", onAbort);
      for (const timer of timers) clearTimeout(timer);
    });
  });
}
