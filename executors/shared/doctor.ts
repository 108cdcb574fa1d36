// The lines that `doctor` prints, and the frame of its live tests.
import { messageOf } from "../../src/core/errors.js";
import type { Diagnosis, Executor } from "../../src/core/executor.js";

export const diagnosis = (name: string, status: Diagnosis["status"], detail: string, remedy?: string): Diagnosis => ({
  name,
  status,
  detail,
  ...(remedy && { remedy }),
});

/** One part of a live test. It gives a `problem` when it fails, and `detail` is shown when it does not. */
export type LiveCheck = (executor: Executor) => Promise<{ problem?: string; detail: string }>;

export const checkCapture: LiveCheck = async (executor) => {
  const { box, scale, unusable } = await executor.capture();
  return { problem: unusable, detail: `${box.width}x${box.height} at ${Number(scale.toFixed(2))}x` };
};

/** `doctor --live`: opens a real app, runs the checks on it in order, and closes it. */
export async function liveTest(
  name: string,
  open: () => Promise<Executor>,
  checks: Record<string, LiveCheck>,
  remedy: string,
): Promise<Diagnosis[]> {
  const found: Diagnosis[] = [];
  const failed = (part: string, problem: string) => diagnosis(`${name} ${part}`, "problem", problem, remedy);
  let executor: Executor | undefined;
  try {
    executor = await open();
    for (const [part, check] of Object.entries(checks)) {
      const { problem, detail } = await check(executor);
      found.push(problem ? failed(part, problem) : diagnosis(`${name} ${part}`, "ok", detail));
    }
  } catch (error) {
    found.push(failed("live test", messageOf(error)));
  } finally {
    await executor?.close();
  }
  return found;
}
