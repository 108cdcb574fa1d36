// The ways in which an app may spell a secret, and where a text holds one of them.
import { escapeRegExp } from "./text.js";

export type Span = [from: number, to: number];

/** Shorter values are found only where they stand alone, or every text would be full of holes. */
const SHORT = 4;
/** So many of a secret's first characters count before an ellipsis, and `LONG_STUB` of them anywhere. */
const STUB = 5;
const LONG_STUB = 24;

const HTML_NAMES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };

/** A pattern for one character: plain, URL-encoded (once or twice), JSON-escaped or as an HTML entity. */
function patternOf(character: string): string {
  if (/[a-z0-9]/i.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  const units = character.split("").map((unit) => `\\\\+u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const bytes = [...Buffer.from(character)].map((byte) => `%(?:25)?${byte.toString(16).padStart(2, "0")}`);
  const forms = [units.join(""), bytes.join(""), `&#0*${code};`, `&#x0*${code.toString(16)};`];
  if (HTML_NAMES[character]) forms.push(`&${HTML_NAMES[character]};`);
  const escaped = character === "/" ? "\\/" : JSON.stringify(character).slice(1, -1);
  if (escaped !== character) forms.push(`\\\\{0,2}${escapeRegExp(escaped)}`);
  if (/\s/.test(character)) return `(?:${[...forms, "\\+", "\\\\+[nrt]", "%0[ad]", "\\s*"].join("|")})`;
  return `(?:${[...forms, escapeRegExp(character)].join("|")})`;
}

/** A value in base64: alone, and at each of the three offsets at which it can stand in a longer text. */
function base64Forms(value: string): string[] {
  const bytes = Buffer.from(value);
  const inner = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString("base64")
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString("base64").replace(/=+$/, ""), ...inner.filter((form) => form.length >= 8)];
}

/** Such as "admin" or "demo", which an app also has in its own addresses, class names and labels. */
export const isPlainWord = (value: string): boolean => /^\p{L}\p{Ll}{0,9}$/u.test(value);

/** Finds one secret in texts. */
export class Spellings {
  private readonly whole: string;
  private readonly encoded: string[];
  /** A text in lower case that has none of these cannot hold the secret. */
  private readonly clues: string[];
  private pattern?: RegExp;

  /** With `asWord` the value is found only as a word of its own, and not in a path, a host name or a selector. */
  constructor(
    value: string,
    private readonly asWord = false,
  ) {
    this.whole = value.trim().replace(/\s+/g, " ");
    this.encoded = this.whole.length < SHORT ? [] : base64Forms(value);
    const clues = [this.whole, ...this.encoded].map((form) => /[a-z\d]{1,5}/i.exec(form)?.[0] ?? "");
    this.clues = [...new Set(clues.map((clue) => clue.toLowerCase()))];
  }

  mayBeIn(lowerCase: string): boolean {
    return this.clues.some((clue) => lowerCase.includes(clue));
  }

  spansIn(text: string): Span[] {
    this.pattern ??= this.compile();
    const spans = [...text.matchAll(this.pattern)].map(({ 0: found, index }): Span => [index, index + found.length]);
    return this.asWord || this.whole.length <= STUB ? spans : [...spans, ...this.stubsIn(text)];
  }

  private compile(): RegExp {
    const { whole, asWord } = this;
    const spelled = (text: string): string => [...text].map(patternOf).join("");
    const encoded = this.encoded.map((form) =>
      form.replace(/[+/]/g, (sign) => `(?:${patternOf(sign)}|${sign === "+" ? "-" : "_"})`),
    );
    if (asWord) {
      const word = `(?<![\\p{L}\\p{N}/.#_-])(?:${spelled(whole)}|${spelled(whole.toUpperCase())})`;
      return new RegExp([`${word}(?![\\p{L}\\p{N}/_-]|\\.\\w)`, ...encoded].join("|"), "gu");
    }
    const plain = whole.length < SHORT ? `(?<![\\p{L}\\p{N}])${spelled(whole)}(?![\\p{L}\\p{N}])` : spelled(whole);
    return new RegExp([plain, ...encoded].join("|"), "giu");
  }

  /** The start of the secret, where a text was cut short in the middle of it. */
  private stubsIn(text: string): Span[] {
    const spans: Span[] = [];
    const start = this.whole.slice(0, STUB);
    for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + STUB)) {
      let end = at + STUB;
      while (end < text.length && text[end] === this.whole[end - at]) end++;
      if (text[end] === "…" || text.startsWith("...", end) || end - at >= LONG_STUB) spans.push([at, end]);
    }
    return spans;
  }
}
