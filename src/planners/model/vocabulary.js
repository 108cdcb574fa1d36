import { z } from "zod";
import { quote } from "../../core/text.js";
import { Misstep } from "./conversation.js";
/** A number, which a model may have written as a string. */
export const numeric = z.preprocess((value) => (typeof value === "string" && value.trim() ? Number(value) : value), z.number());
/** One action of a provider's: the arguments that it needs, and what it means. Any other argument is ignored. */
export function word(shape, means) {
    const schema = z.object(shape);
    return (hands, input) => means(hands, schema.parse(input ?? {}));
}
/** An action that only asks to see the screen, which every answer shows anyway. */
export const look = () => { };
export function say(vocabulary, name, input, hands) {
    const meaning = Object.hasOwn(vocabulary, name) ? vocabulary[name] : undefined;
    if (!meaning)
        throw new Misstep(`${quote(name, 40)} is not an action that can be used here.`);
    meaning(hands, input);
}
