// The pieces that step arguments are made of.
import { usageError } from "../../core/errors.js";
const QUOTED = /^\s*(?:!\s*)?(?:[a-z]+:\s*)?"(?:[^"\\]|\\.)*"/s;
const SELECTOR = /^\s*(?:!\s*)?(?:css|xpath):/;
/** Where an element that starts the text ends: at the first `separator` outside its quotes or a selector's brackets. */
function elementEnd(text, separator) {
    const quoted = QUOTED.exec(text);
    if (quoted || !SELECTOR.test(text))
        return text.indexOf(separator, quoted?.[0].length);
    let depth = 0;
    let quote = "";
    for (let at = 0; at < text.length; at++) {
        const letter = text.charAt(at);
        if (letter === "\\")
            at++;
        else if (quote)
            quote = letter === quote ? "" : quote;
        else if (depth === 0 && text.startsWith(separator, at))
            return at;
        else if ("\"'".includes(letter))
            quote = letter;
        else if ("[(".includes(letter))
            depth++;
        else if ("])".includes(letter))
            depth--;
    }
    return -1;
}
/** Splits `element<separator>rest`. The rest is kept exactly. */
export function splitElement(text, separator) {
    const at = elementEnd(text, separator);
    return at < 0 ? [text.trim(), undefined] : [text.slice(0, at).trim(), text.slice(at + separator.length)];
}
export function splitElements(text, separator) {
    const parts = [];
    for (let rest = text; rest !== undefined;) {
        const [part, next] = splitElement(rest, separator);
        parts.push(part);
        rest = next;
    }
    return parts;
}
/** Takes a time limit such as `@20` off the end. */
export function splitSeconds(text) {
    const match = /@\s*(\d+(?:\.\d+)?)s?\s*$/.exec(text);
    return match ? [text.slice(0, match.index), Number(match[1])] : [text, undefined];
}
/** Two numbers with a comma between them. */
export function numberPair(text) {
    const parts = text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
    const [a = Number.NaN, b = Number.NaN] = parts;
    return parts.length === 2 && Number.isFinite(a) && Number.isFinite(b) ? [a, b] : undefined;
}
export function jsonArgument(text, what) {
    try {
        return JSON.parse(text);
    }
    catch {
        throw usageError(`${what} must be JSON.`);
    }
}
