// Spreads independent jobs, each of which begins with a fresh start, over twins of a Run.
import { availableParallelism } from "node:os";
import type { Run } from "./run.js";

/** Each browser context costs memory, and one process drives them all. */
const MOST_CONTEXTS = 4;

/** Twins share the app's server. A reset would restore its data under the others, and a set-up or a login may end their session. */
export function mayRunInParallel({ driver, options }: Run): boolean {
  const { setup, savedLogin, inSession, policy } = options;
  const isIsolated = driver.executor.capabilities.throwaway === true && driver.fork !== undefined;
  return isIsolated && !(setup?.steps.length || savedLogin || inSession || policy.resets);
}

/**
 * Begins the jobs in their order. With `parallel` it uses a context for each core, so what a job does must not depend
 * on which context it gets. After a fault no job begins, and the fault is thrown when the others have ended.
 */
export async function runJobs<Job>(
  run: Run,
  jobs: readonly Job[],
  parallel: boolean,
  work: (run: Run, job: Job, index: number) => Promise<void>,
): Promise<void> {
  const queue = [...jobs.entries()];
  const drain = async (own: Run): Promise<void> => {
    try {
      for (let next = queue.shift(); next; next = queue.shift()) await work(own, next[1], next[0]);
    } finally {
      queue.length = 0;
    }
  };
  const inTwin = async (): Promise<void> => {
    const spare = run.spares?.pop();
    spare?.follow(run);
    const twin = spare ?? (await run.fork({ fresh: true }).catch(() => undefined));
    if (twin) await drain(twin).finally(() => run.spares?.push(twin) ?? twin.finish());
  };
  const contexts = parallel ? Math.min(availableParallelism(), MOST_CONTEXTS, jobs.length) : 1;
  const results = await Promise.allSettled([drain(run), ...Array.from({ length: contexts - 1 }, inTwin)]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
}
