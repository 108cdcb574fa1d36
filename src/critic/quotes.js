import { fold } from "../core/text.js";
/** Spaces are left out, since a line may break anywhere and one sentence may be several nodes. */
const bare = (text) => fold(text).replace(/\s/g, "").replace(/[“”]/g, '"').replace(/[–—−]/g, "-");
/** A quotation may end where the screen cuts the text off, and may skip a part. */
const piecesOf = (quote) => bare(quote).split("...").filter(Boolean);
export function holdsQuote(text, quote) {
    const whole = bare(text);
    return piecesOf(quote).every((piece) => whole.includes(piece));
}
const wordsOf = (node) => [node.text ?? node.name, node.value, node.placeholder].filter((words) => Boolean(words));
const drawn = ({ nodes }) => nodes.filter((node) => node.visibility !== "hidden");
/** The nodes that show a quotation whole, or else those that each show a part of it. */
export function nodesShowing(quote, observation) {
    if (piecesOf(quote).length === 0)
        return [];
    const nodes = drawn(observation);
    const whole = nodes.filter((node) => wordsOf(node).some((words) => holdsQuote(words, quote)));
    if (whole.length > 0)
        return whole;
    return nodes.filter((node) => wordsOf(node).some((words) => words.length > 2 && holdsQuote(quote, words)));
}
const QUOTED = /"([^"]+)"|“([^”]+)”|«([^»]+)»|„([^“”]+)[“”]|「([^」]+)」|`([^`]+)`|(?<!\p{L})['‘]([^'’]+)['’](?!\p{L})/gu;
export const quotesIn = (sentence) => [...sentence.matchAll(QUOTED)].map((match) => (match.slice(1).find(Boolean) ?? "").replace(/[.,]$/, ""));
/** The first text that a lead quotes and the screen does not have. Its summary may also quote what should be there. */
export function missingQuote(lead, observation, mission) {
    const inOrder = drawn(observation).flatMap(wordsOf);
    // A label and the field that it names say the same thing twice in a row.
    const once = inOrder.filter((words, index) => words !== inOrder[index - 1]);
    const screen = [...once, observation.dialog?.message ?? ""].join("");
    const inSummary = quotesIn(lead.summary).filter((quote) => !holdsQuote(`${lead.expected} ${mission} ${observation.title}`, quote));
    return [lead.quote, ...inSummary].find((quote) => !holdsQuote(screen, quote));
}
