import { z } from "zod";
import { ProofwalkError } from "../../src/core/errors.js";
import { quote } from "../../src/core/text.js";

export const boxSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

/** A tool's JSON, or undefined if it is broken or has another shape. */
export function toolJson<S extends z.ZodType>(schema: S, text: string): z.output<S> | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

export function readToolJson<S extends z.ZodType>(schema: S, text: string, command: string): z.output<S> {
  const value = toolJson(schema, text);
  if (value !== undefined) return value;
  throw new ProofwalkError(
    `\`${command}\` printed ${quote(text, 80)}, which is not what it should. Run it yourself to see why.`,
  );
}
