// A value as the type that an operation needs. Nothing has checked the script's types beforehand.
import { trap } from "./errors.js";
import {
  Closure,
  Dictionary,
  EnumCase,
  type Instance,
  isArray,
  isNumber,
  type MaybeValue,
  SwiftRange,
  Tuple,
  typeOf,
  type Value,
  withinBounds,
} from "./values.js";

export const mismatch = (wanted: string, value: MaybeValue): never =>
  trap(`expected ${wanted}, but found ${typeOf(value)}`);

export const text = (value: MaybeValue): string => (typeof value === "string" ? value : mismatch("String", value));
export const bool = (value: MaybeValue): boolean => (typeof value === "boolean" ? value : mismatch("Bool", value));
export const int = (value: MaybeValue): number => (typeof value === "bigint" ? Number(value) : mismatch("Int", value));
export const double = (value: MaybeValue): number => (isNumber(value) ? Number(value) : mismatch("a number", value));
export const caseName = (value: MaybeValue): string =>
  value instanceof EnumCase ? value.name : mismatch("an enum case", value);
export const closure = (value: MaybeValue): Closure["call"] =>
  value instanceof Closure ? value.call : mismatch("a closure", value);

export const instance = <T extends Instance>(value: MaybeValue, kind: new (...args: never[]) => T, name: string): T =>
  value instanceof kind ? value : mismatch(name, value);

/** The names in an option set, which is written as one case or as an array of them. */
export const caseNames = (value: MaybeValue): string[] => (isArray(value) ? value : value ? [value] : []).map(caseName);

const graphemes = new Intl.Segmenter();

/** The elements of any sequence. Those of a string are its characters, as Swift counts them. */
export function items(value: MaybeValue): readonly Value[] {
  if (isArray(value)) return value;
  if (typeof value === "string") {
    return /^[ -~\n]*$/.test(value) ? [...value] : Array.from(graphemes.segment(value), (each) => each.segment);
  }
  if (value instanceof Dictionary) return [...value.entries.values()].map((pair) => new Tuple(pair, ["key", "value"]));
  if (!(value instanceof SwiftRange)) return mismatch("a sequence", value);
  const from = int(value.from);
  const length = withinBounds(int(value.to) - from + (value.closed ? 1 : 0));
  return Array.from({ length }, (_, at) => BigInt(from + at));
}
