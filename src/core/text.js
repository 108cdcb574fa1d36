// Text from an app is untrusted. These keep it inert in a terminal and on one line.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding control characters is the purpose
const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(?:\x1b\]|\x9d)[^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above; also the marks that reorder text
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
/** Removes terminal escapes and control characters, keeping tabs and line feeds. */
export const printable = (text) => text.replace(ESCAPE_SEQUENCE, "").replace(CONTROL, "");
export const squash = (text) => text.replace(/\s+/g, " ").trim();
/** Cuts to `limit` UTF-16 units, ellipsis included, never inside a surrogate pair. */
export function shorten(text, limit) {
    return text.length <= limit ? text : `${text.slice(0, Math.max(0, limit - 1)).replace(/[\ud800-\udbff]$/, "")}…`;
}
export const oneLine = (text, limit = 200) => shorten(squash(printable(squash(text))), limit);
/** App text as it appears in any message: on one line, bounded and in double quotes. */
export const quote = (text, limit = 120) => JSON.stringify(oneLine(text, limit));
/** The form in which labels are compared. */
export function fold(text) {
    return squash(text.normalize("NFKC").replace(/[\u00ad\u200b\u200e\u200f\ufeff]/g, ""))
        .replace(/[‘’]/g, "'")
        .toLowerCase();
}
export function count(amount, noun, plural = `${noun}s`) {
    return `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;
}
