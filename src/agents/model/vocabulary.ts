import { z } from "zod";
import { quote } from "../../core/text.js";
import type { Hands } from "./hands.js";
import { Misstep } from "./misstep.js";

type Word = (hands: Hands, input: unknown) => void;
export type Vocabulary = Record<string, Word>;

/** A number, which a model may have written as a string. */
export const numeric = z.preprocess(
  (value) => (typeof value === "string" && value.trim() ? Number(value) : value),
  z.number(),
);

/** One action of a provider's: the arguments that it needs, and what it means. Any other argument is ignored. */
export function word<S extends z.ZodRawShape>(
  shape: S,
  means: (hands: Hands, input: z.output<z.ZodObject<S>>) => void,
): Word {
  const schema = z.object(shape);
  return (hands, input) => means(hands, schema.parse(input ?? {}));
}

/** An action that only asks to see the screen, which every answer shows anyway. */
export const look: Word = () => {};

export function say(vocabulary: Vocabulary, name: string, input: unknown, hands: Hands): void {
  const meaning = Object.hasOwn(vocabulary, name) ? vocabulary[name] : undefined;
  if (!meaning) throw new Misstep(`${quote(name, 40)} is not an action that can be used here.`);
  meaning(hands, input);
}
