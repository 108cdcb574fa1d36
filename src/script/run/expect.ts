// A value as the type that an operation needs. Nothing has checked the script's types beforehand.
import { trap } from "./stops.js";
import {
  Case,
  Closure,
  Dictionary,
  isArray,
  isNumber,
  Range,
  type Thing,
  Tuple,
  typeOf,
  type Value,
  withinBounds,
} from "./values.js";

type Given = Value | undefined;

export const mismatch = (wanted: string, value: Given): never => trap(`expected ${wanted}, but found ${typeOf(value)}`);

export const text = (value: Given): string => (typeof value === "string" ? value : mismatch("String", value));
export const bool = (value: Given): boolean => (typeof value === "boolean" ? value : mismatch("Bool", value));
export const int = (value: Given): number => (typeof value === "bigint" ? Number(value) : mismatch("Int", value));
export const double = (value: Given): number => (isNumber(value) ? Number(value) : mismatch("a number", value));
export const caseName = (value: Given): string =>
  value instanceof Case ? value.name : mismatch("an enum case", value);
export const closure = (value: Given): Closure["call"] =>
  value instanceof Closure ? value.call : mismatch("a closure", value);

export const instance = <T extends Thing>(value: Given, kind: new (...args: never[]) => T, name: string): T =>
  value instanceof kind ? value : mismatch(name, value);

/** The names in an option set, which is written as one case or as an array of them. */
export const caseNames = (value: Given): string[] => (isArray(value) ? value : value ? [value] : []).map(caseName);

const graphemes = new Intl.Segmenter();

/** The elements of any sequence. Those of a string are its characters, as Swift counts them. */
export function items(value: Given): readonly Value[] {
  if (isArray(value)) return value;
  if (typeof value === "string") {
    return /^[ -~\n]*$/.test(value) ? [...value] : Array.from(graphemes.segment(value), (each) => each.segment);
  }
  if (value instanceof Dictionary) return [...value.entries.values()].map((pair) => new Tuple(pair, ["key", "value"]));
  if (!(value instanceof Range)) return mismatch("a sequence", value);
  const from = int(value.from);
  const length = withinBounds(int(value.to) - from + (value.closed ? 1 : 0));
  return Array.from({ length }, (_, at) => BigInt(from + at));
}
