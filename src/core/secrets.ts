import { unescape as decode } from "node:querystring";
import { messageOf, ProofwalkError, usageError } from "./errors.js";
import { keysIn } from "./key-shapes.js";
import { isPlainWord, type Span, Spellings } from "./spellings.js";
import { fillIn, mapStrings, stringsIn } from "./template.js";
import { MASK_NAME, maskName, tokensInAddresses } from "./tokens.js";

/** Gives the value of a variable, or undefined. It may throw to refuse one. */
export type Variables = (name: string) => string | undefined;

interface Known {
  name: string;
  spellings: Spellings;
}

/** Keys whose values are our own vocabulary, which a secret such as "button" must not garble. */
const STRUCTURAL: ReadonlySet<string> = new Set(
  `handle parent coveredBy form ref role visibility presence verb verdict guard type kind severity status
   method resource screen finding planner version file image`.split(/\s+/),
);
/** No credential that is told by its place or its shape fits in a shorter text. */
const SHORTEST_FIND = 10;
const MOST_SEARCHED = 50_000;

/**
 * Knows the secrets of a run: the values of `{{NAME}}`, passwords, and the tokens and keys in any text that it is
 * shown. It masks them in what is written out, and fills them in again in a step.
 */
export class Secrets {
  private readonly known = new Map<string, Known>();
  /** The values of the names that were given here, and that need no variable. */
  private readonly given = new Map<string, string>();
  private readonly madeUp = new Set<string>();
  private readonly searched = new Set<string>();

  /** `variables` can be replaced, since each caller of a session brings its own environment. */
  constructor(public variables: Variables = (name) => process.env[name]) {}

  get values(): string[] {
    return [...this.known.keys()];
  }

  /** The value behind a name, which is masked from now on. */
  valueFor(name: string): string | undefined {
    const value = this.given.get(name) ?? this.variables(name);
    if (value) this.add(value, `{{${name}}}`);
    return value;
  }

  /** Keeps a variable's present value for later callers, who may not have it. */
  keep(name: string): void {
    const value = this.variables(name);
    if (value !== undefined) this.given.set(name, value);
  }

  /** Fills in a template. A fallback is written in the step for all to see, so it is no secret. */
  expand(template: string): string {
    return fillIn(template, ({ name, fallback }) => {
      const value = this.valueFor(name);
      const filled = value || (fallback ?? value);
      if (filled !== undefined) return filled;
      if (MASK_NAME.test(name) || name === "TARGET_PASSWORD")
        throw usageError(`{{${name}}} stands for a secret that the run masked. Set ${name} in the environment to it.`);
      throw usageError(`{{${name}}} is not set. Set ${name} in the environment, or write {{${name}:-fallback}}.`);
    });
  }

  /** Masks a value by a reference such as `{{TOKEN}}`, unless the user has given it a name already. */
  add(value: string, reference = "{{SECRET}}"): void {
    const name = reference.slice(2, -2);
    const known = this.known.get(value);
    if (!value.trim() || (known && !MASK_NAME.test(known.name))) return;
    this.known.set(value, { name, spellings: known?.spellings ?? new Spellings(value) });
  }

  /** Masks a password. It reads `{{PASSWORD}}` from now on, and the next one `{{PASSWORD_2}}`. */
  addPassword(value: string, wanted = "PASSWORD"): void {
    if (!value.trim() || this.madeUp.has(value)) return;
    const name = this.known.get(value)?.name ?? this.give(value, wanted, (count) => `${wanted}_${count}`);
    // To mask "admin" in /admin/orders would garble the report, and tell its reader the password.
    this.known.set(value, { name, spellings: new Spellings(value, isPlainWord(value)) });
  }

  /** Masks a token or a key that nobody declared, given as the app spells it. */
  addToken(value: string): void {
    const plain = decode(value);
    if (!value.trim() || [value, plain].some((each) => this.known.has(each) || this.madeUp.has(each))) return;
    const name = this.give(value, maskName(value), (count) => maskName(`${value} ${count}`));
    for (const each of [value, plain])
      this.known.set(each, { name, spellings: new Spellings(each, isPlainWord(each)) });
  }

  /** Says that a password was made up to fill a form, and is nobody's secret. */
  exempt(value: string): void {
    this.madeUp.add(value);
  }

  /** Takes note of the tokens and keys in plain data, so that they are also masked where only a part of one shows. */
  learn(data: unknown): void {
    if (this.searched.size > MOST_SEARCHED) this.searched.clear();
    const fresh = stringsIn(data).filter((text) => text.length >= SHORTEST_FIND && !this.searched.has(text));
    if (fresh.length === 0) return;
    for (const text of fresh) this.searched.add(text);
    const text = fresh.join("\n");
    for (const value of [...tokensInAddresses(text), ...keysIn(text)]) this.addToken(value);
  }

  redact(text: string): string {
    return this.redactDeep(text);
  }

  /** Plain data with every secret masked. Data that holds none is returned as it is. */
  redactDeep<T>(data: T): T {
    this.learn(data);
    const present = this.known.size > 0 ? this.suspectedIn(stringsIn(data).join("\n")) : [];
    if (present.length === 0) return data;
    return mapStrings(data, (text, key = "") => {
      if (STRUCTURAL.has(key)) return text;
      const found = this.find(text, present);
      const pieces = found.map(({ span, name }, at) => `${text.slice(found[at - 1]?.span[1], span[0])}{{${name}}}`);
      return pieces.join("") + text.slice(found.at(-1)?.span[1]);
    });
  }

  /** The error itself, or one like it whose message is free of secrets. */
  redactError(error: unknown): unknown {
    const message = this.redact(messageOf(error));
    if (message === messageOf(error)) return error;
    return new ProofwalkError(message, error instanceof ProofwalkError ? error.exit : undefined);
  }

  /** Where secrets stand in the pieces of a text, once they are joined. A secret may run over several pieces. */
  spansIn(pieces: readonly string[]): Span[] {
    this.learn(pieces);
    const whole = pieces.join("");
    const present = this.suspectedIn(whole);
    if (present.length === 0) return [];
    const spans = this.find(whole, present).map(({ span }) => span);
    let start = 0;
    for (const piece of pieces) {
      for (const { span } of this.find(piece, present)) {
        const [from, to] = [start + span[0], start + span[1]];
        if (!spans.some(([a, b]) => a < to && from < b)) spans.push([from, to]);
      }
      start += piece.length;
    }
    return spans.sort(([a], [b]) => a - b);
  }

  private give(value: string, wanted: string, other: (count: number) => string): string {
    const taken = new Set([...this.known.values()].map(({ name }) => name));
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = other(count);
    this.given.set(name, value);
    return name;
  }

  private suspectedIn(text: string, among: Iterable<Known> = this.known.values()): Known[] {
    const lowerCase = text.toLowerCase();
    return [...among].filter(({ spellings }) => spellings.mayBeIn(lowerCase));
  }

  /** The secrets in a text, in order. Those that overlap are one, under the name of the longest that starts first. */
  private find(text: string, among: readonly Known[]): { span: Span; name: string }[] {
    const all = this.suspectedIn(text, among).flatMap(({ name, spellings }) =>
      spellings.spansIn(text).map((span) => ({ span, name })),
    );
    if (all.length === 0) return all;
    // A mask that is there already stays whole, so that masking twice is masking once.
    const masks = [...text.matchAll(/\{\{(\w+|'\{\{')\}\}/g)].filter(
      ([, inner = ""]) =>
        inner.startsWith("'") || MASK_NAME.test(inner) || [...this.known.values()].some(({ name }) => name === inner),
    );
    const found: typeof all = [];
    for (const each of all.sort((a, b) => a.span[0] - b.span[0] || b.span[1] - a.span[1])) {
      const [from, to] = each.span;
      if (masks.some(({ 0: mask, index }) => index <= from && to <= index + mask.length)) continue;
      const last = found.at(-1);
      if (last && from < last.span[1]) last.span[1] = Math.max(last.span[1], to);
      else found.push(each);
    }
    return found;
  }
}
