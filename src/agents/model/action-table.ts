import { z } from "zod";
import { quote } from "../../core/text.js";
import { InvalidCall } from "./invalid-call.js";
import type { StepBuilder } from "./step-builder.js";

type ActionHandler = (builder: StepBuilder, input: unknown) => void;
export type ActionTable = Record<string, ActionHandler>;

/** A number, which a model may have written as a string. */
export const numeric = z.preprocess(
  (value) => (typeof value === "string" && value.trim() ? Number(value) : value),
  z.number(),
);

/** Defines one of a provider's actions by its arguments and the steps that it adds. Any other argument is ignored. */
export function defineAction<S extends z.ZodRawShape>(
  shape: S,
  handle: (builder: StepBuilder, input: z.output<z.ZodObject<S>>) => void,
): ActionHandler {
  const schema = z.object(shape);
  return (builder, input) => handle(builder, schema.parse(input ?? {}));
}

/** An action that only asks to see the screen, which every answer shows anyway. */
export const noAction: ActionHandler = () => {};

export function translate(actions: ActionTable, name: string, input: unknown, builder: StepBuilder): void {
  const handler = Object.hasOwn(actions, name) ? actions[name] : undefined;
  if (!handler) throw new InvalidCall(`${quote(name, 40)} is not an action that can be used here.`);
  handler(builder, input);
}
