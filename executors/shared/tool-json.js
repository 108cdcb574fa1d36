import { ProofwalkError } from "../../src/core/errors.js";
import { quote } from "../../src/core/text.js";
/** A tool's JSON, or undefined if it is broken or has another shape. */
export function toolJson(schema, text) {
    try {
        return schema.safeParse(JSON.parse(text)).data;
    }
    catch {
        return undefined;
    }
}
export function readToolJson(schema, text, command) {
    const value = toolJson(schema, text);
    if (value !== undefined)
        return value;
    throw new ProofwalkError(`\`${command}\` printed ${quote(text, 80)}, which is not what it should. Run it yourself to see why.`);
}
