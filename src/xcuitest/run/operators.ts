import { trap } from "./errors.js";
import { bool, double, int, items, mismatch } from "./expect.js";
import {
  bounded,
  Dictionary,
  equal,
  isArray,
  isNumber,
  type MaybeValue,
  SwiftRange,
  typeOf,
  type Value,
} from "./values.js";

/** Negative, zero or positive; NaN where there is no order. */
export function compare(a: Value, b: Value): number {
  const order = <T>(x: T, y: T): number => (x < y ? -1 : x > y ? 1 : x >= y ? 0 : Number.NaN);
  if (isNumber(a) && isNumber(b)) return order(a, b);
  if (typeof a === "string" && typeof b === "string") return order(a.normalize(), b.normalize());
  if (typeOf(a) === "Date" && typeOf(b) === "Date") return order(secondsOf(a), secondsOf(b));
  return trap(`${typeOf(a)} and ${typeOf(b)} cannot be ordered`);
}

export const secondsOf = (date: MaybeValue): number =>
  double(date && typeof date === "object" && "fields" in date ? date.fields.get("timeIntervalSince1970") : date);

/** Swift would not compile a comparison of two kinds, and "not equal" would pass an assertion that tests nothing. */
export function same(a: Value, b: Value): boolean {
  const kind = (value: Value): string => (isNumber(value) ? "number" : typeof value);
  if (a !== null && b !== null && kind(a) !== kind(b)) trap(`${typeOf(a)} cannot be compared with ${typeOf(b)}`);
  return equal(a, b);
}

/** Swift's `~=`. */
export function matches(pattern: Value, value: Value): boolean {
  if (!(pattern instanceof SwiftRange)) return same(pattern, value);
  const { from, to, closed } = pattern;
  return (from === null || compare(from, value) <= 0) && (to === null || compare(value, to) < (closed ? 1 : 0));
}

function arithmetic(op: string, a: Value, b: Value): Value {
  if (op === "+" && typeof a === "string" && typeof b === "string") return bounded(a + b);
  if (op === "+" && isArray(a) && isArray(b)) return bounded(a.concat(b));
  if (typeof a === "bigint" && typeof b === "bigint") {
    if (b === 0n && (op === "/" || op === "%")) trap("division by zero");
    const result = op === "+" ? a + b : op === "-" ? a - b : op === "*" ? a * b : op === "/" ? a / b : a % b;
    return BigInt.asIntN(64, result) === result ? result : trap("the result does not fit an Int");
  }
  if (!isNumber(a) || !isNumber(b) || op === "%") return trap(`${op} does not apply to ${typeOf(a)} and ${typeOf(b)}`);
  const [x, y] = [Number(a), Number(b)];
  return op === "+" ? x + y : op === "-" ? x - y : op === "*" ? x * y : x / y;
}

const COMPARISONS: Record<string, (a: Value, b: Value) => boolean> = {
  "==": same,
  "!=": (a, b) => !same(a, b),
  "===": (a, b) => a === b,
  "!==": (a, b) => a !== b,
  "~=": matches,
  "<": (a, b) => compare(a, b) < 0,
  "<=": (a, b) => compare(a, b) <= 0,
  ">": (a, b) => compare(a, b) > 0,
  ">=": (a, b) => compare(a, b) >= 0,
};

/** Any binary operator that needs both of its sides. */
export const operate = (op: string, a: Value, b: Value): Value => (COMPARISONS[op] ?? arithmetic.bind(null, op))(a, b);

export function prefixed(op: string, value: Value): Value {
  if (op === "!") return !bool(value);
  if (!isNumber(value)) return mismatch("a number", value);
  return op === "-" ? -value : value;
}

export function indexIn(list: readonly Value[], index: MaybeValue, spare = 0): number {
  const at = int(index);
  return at >= 0 && at < list.length + spare ? at : trap(`index ${at} is out of range: the count is ${list.length}`);
}

export function subscript(base: Value, key: Value): Value {
  if (base instanceof Dictionary) return base.get(key);
  if (!isArray(base)) return mismatch("an array, a dictionary or a query", base);
  if (!(key instanceof SwiftRange)) return base[indexIn(base, key)] ?? null;
  const end = key.to === null ? base.length : key.closed ? indexIn(base, key.to) + 1 : indexIn(base, key.to, 1);
  return base.slice(indexIn(base, key.from ?? 0n, 1), end);
}

export function withSubscript(base: Value, key: Value, value: Value): Value {
  return base instanceof Dictionary ? base.with(key, value) : items(base).with(indexIn(items(base), key), value);
}
