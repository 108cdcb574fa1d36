// The lines that `doctor` prints, and the frame of its live tests.

import type { ExactAction } from "../../src/core/action.js";
import { messageOf } from "../../src/core/errors.js";
import type { Delivery, Diagnosis, Executor } from "../../src/core/executor.js";
import type { OpenOptions, Target } from "../../src/core/target.js";
import { quote } from "../../src/core/text.js";
import { type Redaction, record } from "./live/recording.js";

export const diagnosis = (name: string, status: Diagnosis["status"], detail: string, remedy?: string): Diagnosis => ({
  name,
  status,
  detail,
  ...(remedy && { remedy }),
});

/** One part of a live test. `detail` is shown unless it gives a `problem`, or says why it was `skipped`. */
export type LiveCheck = (executor: Executor) => Promise<{ problem?: string; skipped?: string; detail: string }>;

export interface LiveTest<T extends Target> {
  name: string;
  target: T;
  open(target: T, options: OpenOptions): Promise<Executor>;
  checks: Record<string, LiveCheck>;
  remedy: string;
}

/** Performs an action on the screen as it is now. */
export const performOn = async (executor: Executor, action: ExactAction): Promise<Delivery> =>
  executor.perform(action, { seen: await executor.observe(), settleMs: 1000 });

/** Why a change is not known to have been made. */
export function whyUnconfirmed(delivery: Delivery): string | undefined {
  if (delivery.status !== "delivered") return delivery.detail;
  return delivery.readBack?.matches ? undefined : `it reads back ${quote(delivery.readBack?.value ?? "", 40)}`;
}

export const checkCapture: LiveCheck = async (executor) => {
  const { box, scale, unusable } = await executor.capture();
  return { problem: unusable, detail: `${box.width}x${box.height} at ${Number(scale.toFixed(2))}x` };
};

/** Opens a real app, runs the checks on it in order, and closes it. */
export async function runChecks<T extends Target>({
  name,
  target,
  open,
  checks,
  remedy,
}: LiveTest<T>): Promise<Diagnosis[]> {
  const found: Diagnosis[] = [];
  const failed = (part: string, problem: string) => diagnosis(`${name} ${part}`, "problem", problem, remedy);
  let executor: Executor | undefined;
  let closing = false;
  // What is said while it closes is a setting that was not put back.
  const progress = (line: string) => void (closing && found.push(diagnosis(`${name} settings`, "problem", line)));
  try {
    executor = await open(target, { progress });
    for (const [part, check] of Object.entries(checks)) {
      const { problem, skipped, detail } = await check(executor);
      if (skipped) found.push(diagnosis(`${name} ${part}`, "absent", `not tried: ${skipped}`));
      else found.push(problem ? failed(part, problem) : diagnosis(`${name} ${part}`, "ok", detail));
    }
  } catch (error) {
    found.push(failed("live test", messageOf(error)));
  } finally {
    closing = true;
    await executor?.close();
  }
  return found;
}

/** `doctor --live`: runs the checks, and records what the tools answered. */
export async function liveTest<T extends Target>(test: LiveTest<T>, redaction: Redaction): Promise<Diagnosis[]> {
  const { results, path } = await record(test.name, test.target, redaction, () => runChecks(test));
  const advice = results.some(({ status }) => status === "problem")
    ? "Look it over, and attach it to an issue."
    : undefined;
  return [...results, diagnosis(`${test.name} recording`, "ok", path, advice)];
}
