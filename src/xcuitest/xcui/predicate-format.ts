// NSPredicate's format strings.

import { escapeRegExp, withoutDiacritics } from "../../core/text.js";
import { ELEMENT_TYPES } from "../../snapshot/xcui/element-types.js";
import { trap } from "../run/errors.js";
import { compileRegExp } from "../run/patterns.js";
import { EnumCase, isArray, isNumber, textOf, type Value } from "../run/values.js";
import { ATTRIBUTES } from "./snapshot.js";

export type KeyReader = (key: string) => Promise<Value>;
type PredicateTest = (read: KeyReader) => Promise<boolean>;
type Operand = (read: KeyReader) => Promise<Value>;

/** `XCUIApplication.State`, in the order of its raw values. */
export const APP_STATES = [
  "unknown",
  "notRunning",
  "runningBackgroundSuspended",
  "runningBackground",
  "runningForeground",
];

const TOKEN =
  /\s*('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\[[a-z]+\]|%(?:ll?)?[@dKfiu]|-?\d+(?:\.\d+)?|[\w.]+|[=!<>]=|=[<>]|<>|&&|\|\||\S)/gs;
const KEYS = new Set([...Object.keys(ATTRIBUTES).filter((key) => key !== "frame"), "count", "state", "self"]);
const CONSTANTS: Record<string, Value> = { TRUE: true, YES: true, FALSE: false, NO: false, NIL: null, NULL: null };
const WILDCARDS: Record<string, string> = { "?": ".", "*": ".*" };
const SPELLINGS: Record<string, string> = {
  "=": "==",
  "<>": "!=",
  "=<": "<=",
  "=>": ">=",
  "&&": "AND",
  "||": "OR",
  "!": "NOT",
};

/** The raw value of an element type or an app's state, else -1. */
export const rawValueOf = ({ name }: EnumCase): number =>
  Math.max(ELEMENT_TYPES.indexOf(name), APP_STATES.indexOf(name));

/** Key-value coding gives numbers for booleans and for cases. */
function plain(value: Value): Value {
  if (value instanceof EnumCase) return rawValueOf(value);
  return typeof value === "boolean" || isNumber(value) ? Number(value) : value;
}

function comparison(op: string, options: string): ((a: Value, b: Value) => boolean) | undefined {
  const normalised = (value: Value): string => {
    const text = typeof value === "number" ? String(value) : textOf(value);
    return options.includes("d") ? withoutDiacritics(text) : text.normalize();
  };
  const folded = (value: Value): string =>
    options.includes("c") ? normalised(value).toLowerCase() : normalised(value);
  const same = (a: Value, b: Value): boolean =>
    a === null || b === null ? a === b : folded(plain(a)) === folded(plain(b));
  const texts = (test: (a: string, b: string) => boolean) => (a: Value, b: Value) =>
    a !== null && b !== null && folded(b) !== "" && test(folded(a), folded(b));
  const numbers = (test: (a: number, b: number) => boolean) => (a: Value, b: Value) =>
    a !== null && a !== "" && test(Number(plain(a)), Number(plain(b)));
  const matches = (a: Value, pattern: string): boolean =>
    a !== null && compileRegExp(pattern, options.includes("c") ? "si" : "s", { whole: true }).test(normalised(a));
  const wildcards = (b: Value): string => normalised(b).replace(/./gs, (each) => WILDCARDS[each] ?? escapeRegExp(each));
  return {
    "==": same,
    "!=": (a: Value, b: Value) => !same(a, b),
    "<": numbers((a, b) => a < b),
    "<=": numbers((a, b) => a <= b),
    ">": numbers((a, b) => a > b),
    ">=": numbers((a, b) => a >= b),
    CONTAINS: texts((a, b) => a.includes(b)),
    BEGINSWITH: texts((a, b) => a.startsWith(b)),
    ENDSWITH: texts((a, b) => a.endsWith(b)),
    LIKE: (a: Value, b: Value) => matches(a, wildcards(b)),
    MATCHES: (a: Value, b: Value) => matches(a, normalised(b)),
    IN: (a: Value, b: Value) => (isArray(b) ? b.some((each) => same(a, each)) : texts((x, y) => x.includes(y))(b, a)),
  }[op];
}

class PredicateParser {
  private readonly tokens: string[];

  constructor(
    private readonly format: string,
    private readonly args: Value[],
  ) {
    this.tokens = [...format.matchAll(TOKEN)].map((found) => found[1] ?? "");
  }

  private refuse(what = this.tokens[0] ?? "its end"): never {
    return trap(`the predicate ${JSON.stringify(this.format)} is not supported at ${what}`);
  }

  private get word(): string {
    const word = this.tokens[0]?.toUpperCase() ?? "";
    return SPELLINGS[word] ?? word;
  }

  private take(word: string): boolean {
    return this.word === word && this.tokens.shift() !== undefined;
  }

  parse(): PredicateTest {
    const test = this.parseOr();
    return this.tokens.length > 0 ? this.refuse() : test;
  }

  private parseOr(): PredicateTest {
    const left = this.parseAnd();
    const right = this.take("OR") && this.parseOr();
    return right ? async (read) => (await left(read)) || right(read) : left;
  }

  private parseAnd(): PredicateTest {
    const left = this.parseTerm();
    const right = this.take("AND") && this.parseAnd();
    return right ? async (read) => (await left(read)) && right(read) : left;
  }

  private parseTerm(): PredicateTest {
    if (this.take("TRUEPREDICATE")) return async () => true;
    if (this.take("FALSEPREDICATE")) return async () => false;
    if (this.take("NOT")) {
      const inner = this.parseTerm();
      return async (read) => !(await inner(read));
    }
    if (this.take("(")) {
      const inner = this.parseOr();
      return this.take(")") ? inner : this.refuse();
    }
    const left = this.operand();
    const op = this.word;
    this.tokens.shift();
    const options = /^\[[cdn]+\]$/.test(this.tokens[0] ?? "") ? this.tokens.shift() : "";
    const compare = comparison(op, options ?? "") ?? this.refuse(op || undefined);
    const right = this.operand();
    return async (read) => compare(await left(read), await right(read));
  }

  private key(written: string): Operand {
    const name = written.replace(/^self\./i, "").replace(/^self$/i, "self");
    const key = [name, `is${name.replace(/^./, (letter) => letter.toUpperCase())}`].find((each) => KEYS.has(each));
    return key ? (read) => read(key) : this.refuse(written);
  }

  private operand(): Operand {
    const token = this.tokens.shift() ?? this.refuse();
    const constant =
      (value: Value): Operand =>
      async () =>
        value;
    if (token === "{") {
      const members: Operand[] = [];
      do members.push(this.operand());
      while (this.take(","));
      return this.take("}") ? (read) => Promise.all(members.map((member) => member(read))) : this.refuse();
    }
    if (/^%./.test(token)) {
      const value = this.args.length > 0 ? (this.args.shift() ?? null) : this.refuse(`${token}, which has no argument`);
      return token === "%K" ? this.key(textOf(value)) : constant(value);
    }
    if (/^['"]./s.test(token)) return constant(token.slice(1, -1).replace(/\\(['"\\])/g, "$1"));
    if (/^-?\d/.test(token)) return constant(Number(token));
    return Object.hasOwn(CONSTANTS, token.toUpperCase())
      ? constant(CONSTANTS[token.toUpperCase()] ?? null)
      : this.key(token);
  }
}

/** Throws a StopTest for a format that is not supported. */
export const parsePredicate = (format: string, args: readonly Value[]): PredicateTest =>
  new PredicateParser(format, [...args]).parse();
