// Text from an app is untrusted. These keep it inert in a terminal and on one line.

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding control characters is the purpose
const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(?:\x1b\]|\x9d)[^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above; also the marks that reorder text
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Removes terminal escapes and control characters, keeping tabs and line feeds. */
export const printable = (text: string): string => text.replace(ESCAPE_SEQUENCE, "").replace(CONTROL, "");

export const squash = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Cuts to `limit` UTF-16 units, ellipsis included, never inside a surrogate pair. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, Math.max(0, limit - 1)).replace(/[\ud800-\udbff]$/, "")}…`;
}

export const oneLine = (text: string, limit = 200): string => shorten(squash(printable(squash(text))), limit);

/** App text as it appears in any message: on one line, bounded and in double quotes. */
export const quote = (text: string, limit = 120): string => JSON.stringify(oneLine(text, limit));

/** As `quote`, for what a field holds. There line breaks and indents matter, so they stay, written as in JSON. */
export const quoteValue = (text: string, limit = 120): string =>
  text.includes("\n") ? JSON.stringify(shorten(printable(text).replace(/[^\S\n\t]/g, " "), limit)) : quote(text, limit);

/** The form in which labels are compared. */
export function fold(text: string): string {
  return squash(text.normalize("NFKC").replace(/[\u00ad\u200b\u200e\u200f\ufeff]/g, ""))
    .replace(/[‘’]/g, "'")
    .toLowerCase();
}

/** As `fold`, with the words of an identifier apart: "addToCart" gives "add to cart". */
export const foldWords = (text: string): string => fold(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"));

export const withoutDiacritics = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "");

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
