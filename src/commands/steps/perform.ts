import { z } from "zod";
import type { Action } from "../../core/action.js";
import { messageOf, ProofwalkError } from "../../core/errors.js";
import { letsStepsGoOn, type Outcome } from "../../core/outcome.js";
import { partsOf, stringsIn } from "../../core/template.js";
import { MASK_NAME } from "../../core/tokens.js";
import { outline } from "../../snapshot/outline.js";
import type { Context, Lease } from "../context.js";
import { limitFlag, limitOf } from "../limit.js";
import { savePicture } from "../look/picture.js";

export const stepFlags = {
  settle: z.number().min(0).max(600).optional().meta({
    value: "SECONDS",
    description: "The longest wait for what an action started.",
  }),
  snapshot: z.boolean().optional().describe("Print the whole screen afterwards, in place of the diff."),
  capture: z
    .string()
    .min(1)
    .optional()
    .meta({ value: "FILE", description: "Save a picture of the screen afterwards." }),
  ...limitFlag,
};

export type StepsInput = z.output<z.ZodObject<typeof stepFlags>>;

export interface StepResult extends Outcome {
  /** Pictures and downloads, as absolute paths. */
  artifacts: string[];
}

export interface StepsResult {
  /** The steps that were tried, in order. Only the last can have failed. */
  steps: StepResult[];
  /** How many were asked for. */
  total: number;
  /** Why the next step could not be tried, where that is no verdict. */
  error?: { message: string; exit: number };
  snapshot?: string;
  picture?: string;
}

const downloads = ({ events }: Outcome): string[] =>
  events.flatMap((event) => (event.type === "download" && event.path ? [event.path] : []));

/** Performs steps in order, and stops at the first that fails. `afterEach` gives a step's further artifacts. */
export async function performSteps(
  lease: Lease,
  actions: readonly Action[],
  input: StepsInput,
  context: Context,
  afterEach?: (index: number) => Promise<string[]>,
): Promise<StepsResult> {
  const { driver } = lease;
  const { signal } = context;
  // A missing variable is an error before the first step, and every value is hidden from the first step on.
  // A mask can wait, since the app may show the token that it stands for on the way.
  for (const part of stringsIn(actions).flatMap((text) => partsOf(text))) {
    if (typeof part === "string") continue;
    const value = driver.secrets.valueFor(part.name) ?? part.fallback;
    if (value === undefined && !MASK_NAME.test(part.name)) driver.secrets.expand(`{{${part.name}}}`);
  }
  const options = { signal, settleMs: input.settle === undefined ? undefined : input.settle * 1000 };
  const result: StepsResult = { steps: [], total: actions.length };
  try {
    for (const [index, action] of actions.entries()) {
      signal.throwIfAborted();
      if (actions.length > 1)
        context.progress(`step ${index + 1} of ${actions.length}: ${action.verb}`, { passing: true, minor: true });
      const outcome = await lease.step(action, options);
      const step = { ...outcome, artifacts: downloads(outcome) };
      result.steps.push(step);
      step.artifacts.push(...((await afterEach?.(index)) ?? []));
      if (!letsStepsGoOn(outcome)) break;
    }
    if (input.snapshot) {
      const limit = limitOf(input) * 0.8;
      result.snapshot = outline(driver.secrets.redactDeep(await driver.latest()), {
        refOf: (node) => driver.refOf(node),
        limit,
      }).text;
    }
    if (input.capture) {
      result.picture = await savePicture((await driver.capture()).png, input.capture, context);
      driver.handedOut();
    }
  } catch (error) {
    // What was already done to the app must be told, whatever went wrong after it.
    if (result.steps.length === 0) throw error;
    const message = signal.aborted ? "Interrupted." : driver.secrets.redact(messageOf(error));
    result.error = { message, exit: error instanceof ProofwalkError ? error.exit : 1 };
  }
  // A password that a late step typed may show in an early one.
  const steps = result.steps.map(({ artifacts, ...outcome }) => ({ ...driver.secrets.redactDeep(outcome), artifacts }));
  return { ...result, steps };
}
