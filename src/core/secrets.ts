import { messageOf, ProofwalkError, usageError } from "./errors.js";

const REFERENCE = /\{\{([A-Za-z_]\w*)(?::-(.*?))?\}\}/gs;

/** Shorter values are hidden only where they stand alone, or every text would be full of holes. */
const SHORT = 4;
/** So many of a secret's first characters are hidden before an ellipsis, and `LONG_STUB` of them anywhere. */
const STUB = 5;
const LONG_STUB = 24;

/** Gives the value of a variable, or undefined. It may throw to refuse one. */
export type Variables = (name: string) => string | undefined;

export type TextPart = string | { name: string; fallback?: string };

const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const HTML_NAMES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };

/** A pattern for one character: plain, URL-encoded (once or twice), JSON-escaped or as an HTML entity. */
function spellings(character: string): string {
  if (/[a-z0-9]/i.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  const units = character.split("").map((unit) => `\\\\+u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const bytes = [...Buffer.from(character)].map((byte) => `%(?:25)?${byte.toString(16).padStart(2, "0")}`);
  const forms = [units.join(""), bytes.join(""), `&#0*${code};`, `&#x0*${code.toString(16)};`];
  if (HTML_NAMES[character]) forms.push(`&${HTML_NAMES[character]};`);
  const escaped = character === "/" ? "\\/" : JSON.stringify(character).slice(1, -1);
  if (escaped !== character) forms.push(`\\\\{0,2}${escapeRegExp(escaped)}`);
  if (/\s/.test(character)) forms.push("\\+", "\\s*");
  return `(?:${[...forms, escapeRegExp(character)].join("|")})`;
}

function patternFor(value: string): string {
  const body = [...value.trim().replace(/\s+/g, " ")].map(spellings).join("");
  if (value.trim().length < SHORT) return `(?<![\\p{L}\\p{N}])${body}(?![\\p{L}\\p{N}])`;
  return `${body}|${escapeRegExp(Buffer.from(value).toString("base64").replace(/=+$/, ""))}`;
}

/** Fills in `{{NAME}}`, and keeps every value that it has given out or been told of out of any text. */
export class Secrets {
  private readonly labels = new Map<string, string>();
  /** Passwords that were written out in a step, by the name that stands for them, so that a replay can type them. */
  private readonly passwords = new Map<string, string>();
  private readonly madeUp = new Set<string>();
  private matcher?: { pattern: RegExp; labels: string[] };

  /** `variables` can be replaced, since each caller of a session brings its own environment. */
  constructor(public variables: Variables = (name) => process.env[name]) {}

  /** The variables that a text refers to. */
  static namesIn(text: string): string[] {
    return [...text.matchAll(REFERENCE)].map((match) => match[1] ?? "");
  }

  /** A text as its plain parts and its references, in order. */
  static partsOf(text: string): TextPart[] {
    const pieces = text.split(REFERENCE);
    return pieces.flatMap((piece, index): TextPart[] => {
      if (index % 3 === 1) return [{ name: piece, fallback: pieces[index + 1] }];
      return index % 3 === 0 && piece ? [piece] : [];
    });
  }

  get values(): string[] {
    return [...this.labels.keys()];
  }

  /** A fallback is written in the step for all to see, so it is no secret. */
  expand(text: string): string {
    return text.replace(REFERENCE, (_, name: string, fallback: string | undefined) => {
      const value = this.passwords.get(name) ?? this.variables(name);
      if (value) this.add(value, `{{${name}}}`);
      const filled = value || (fallback ?? value);
      if (filled !== undefined) return filled;
      throw usageError(`{{${name}}} is not set. Set ${name} in the environment, or write {{${name}:-fallback}}.`);
    });
  }

  /** Hides what a password field holds. It reads `{{PASSWORD}}` from now on, and the next one `{{PASSWORD_2}}`. */
  addPassword(value: string): void {
    if (!value.trim() || this.labels.has(value) || this.madeUp.has(value)) return;
    const taken = new Set(this.labels.values());
    let name = "PASSWORD";
    for (let n = 2; taken.has(`{{${name}}}`); n++) name = `PASSWORD_${n}`;
    this.passwords.set(name, value);
    this.add(value, `{{${name}}}`);
  }

  /** Says that a password was made up to fill a form, and is nobody's secret. */
  exempt(value: string): void {
    this.madeUp.add(value);
  }

  add(value: string, label = "{{SECRET}}"): void {
    if (!value.trim() || this.labels.has(value)) return;
    this.labels.set(value, label);
    this.matcher = undefined;
  }

  redact(text: string): string {
    if (this.labels.size === 0) return text;
    this.matcher ??= this.compile();
    const { pattern, labels } = this.matcher;
    return this.withoutStubs(
      text.replace(pattern, (whole, ...groups: unknown[]) => labels[groups.findIndex(Boolean)] ?? whole),
    );
  }

  /** The error itself, or one like it whose message is free of secrets. */
  redactError(error: unknown): unknown {
    const message = this.redact(messageOf(error));
    if (message === messageOf(error)) return error;
    return new ProofwalkError(message, error instanceof ProofwalkError ? error.exit : undefined);
  }

  /** Hides the start of a secret where a text was cut short in the middle of it. */
  private withoutStubs(text: string): string {
    let clean = text;
    for (const [value, label] of this.labels) {
      const whole = value.trim().replace(/\s+/g, " ");
      if (whole.length <= STUB) continue;
      const start = whole.slice(0, STUB);
      for (let at = clean.indexOf(start); at >= 0; at = clean.indexOf(start, at + label.length)) {
        let end = at + STUB;
        while (end < clean.length && clean[end] === whole[end - at]) end++;
        const cut = clean[end] === "…" || clean.startsWith("...", end) || end - at >= LONG_STUB;
        if (cut) clean = clean.slice(0, at) + label + clean.slice(end);
      }
    }
    return clean;
  }

  /** A copy of plain data with every string redacted, but for those under the keys in `keep`. */
  redactDeep<T>(data: T, keep: ReadonlySet<string> = STRUCTURAL): T {
    if (this.labels.size === 0) return data;
    const visit = (value: unknown): unknown => {
      if (typeof value === "string") return this.redact(value);
      if (Array.isArray(value)) return value.map(visit);
      if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
      const entries = Object.entries(value);
      return Object.fromEntries(
        entries.map(([key, item]) => [key, keep.has(key) && typeof item === "string" ? item : visit(item)]),
      );
    };
    return visit(data) as T;
  }

  private compile(): { pattern: RegExp; labels: string[] } {
    // Longest first, so that a secret that holds another is hidden whole.
    const entries = [...this.labels].sort(([a], [b]) => b.length - a.length);
    const groups = entries.map(([value]) => `(${patternFor(value)})`);
    // A label that is already there stays whole, so that redacting twice is redacting once.
    const labels = [...new Set(this.labels.values())];
    const pattern = new RegExp([...labels.map((label) => `(${escapeRegExp(label)})`), ...groups].join("|"), "giu");
    return { pattern, labels: [...labels, ...entries.map(([, label]) => label)] };
  }
}

/** Keys whose values are our own vocabulary, which a secret such as "button" must not garble. */
const STRUCTURAL: ReadonlySet<string> = new Set(
  "handle parent coveredBy form ref role visibility presence verb verdict guard type kind severity status".split(" "),
);
