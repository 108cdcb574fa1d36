import { setTimeout as sleep } from "node:timers/promises";

export type PollTiming = { timeoutMs: number; everyMs?: number; signal?: AbortSignal };

/** Asks until there is an answer. Undefined once `timeoutMs` is up, but never before the second try. */
export async function poll<T>(
  ask: () => Promise<T | undefined | false>,
  { timeoutMs, everyMs = 250, signal }: PollTiming,
): Promise<T | undefined> {
  const deadline = Date.now() + timeoutMs;
  for (let tries = 1; ; tries++) {
    const answer = await ask();
    if (answer !== undefined && answer !== false) return answer;
    if (tries > 1 && Date.now() >= deadline) return undefined;
    await sleep(everyMs, undefined, { signal });
  }
}
