// Swift's values. An Int is a bigint and a Double a number; an optional is its value, or null.
// Arrays and dictionaries are never changed in place, which gives them Swift's value semantics.
import { count } from "../../core/text.js";
import { trap } from "./errors.js";

export type Value = null | boolean | bigint | number | string | readonly Value[] | Instance;

/** A value, or undefined for an argument that was left out. */
export type MaybeValue = Value | undefined;

/** Keeps a runaway script from using up memory. */
const MAX_ITEMS = 1_000_000;
/** From here on Swift prints a Double with an exponent, so it gets no `.0`. */
const EXPONENT_FROM = 1e16;

/** An instance of a script's own type, or of one of Apple's. */
export class Instance {
  constructor(
    readonly type: string,
    readonly fields = new Map<string, Value>(),
  ) {}

  /** The same for equal values, or undefined where only identity counts. */
  get key(): string | undefined {
    return undefined;
  }

  toString(): string {
    const fields = [...this.fields].map(([name, value]) => `${name}: ${debugText(value)}`);
    return fields.length > 0 ? `${this.type}(${fields.join(", ")})` : this.type;
  }
}

export class Struct extends Instance {
  override get key(): string {
    return `${this.type}(${[...this.fields.values()].map(keyOf)})`;
  }

  copy(): Struct {
    return new Struct(this.type, new Map(this.fields));
  }
}

export const struct = (type: string, fields: Record<string, Value> = {}): Struct =>
  new Struct(type, new Map(Object.entries(fields)));

/** A case of an enum. One that was written as `.name` has no type yet. */
export class EnumCase extends Instance {
  constructor(
    readonly name: string,
    type = "Case",
  ) {
    super(type);
  }

  override get key(): string {
    return `.${this.name}`;
  }

  override toString(): string {
    return this.name;
  }
}

export class Tuple extends Instance {
  constructor(
    readonly items: readonly Value[],
    labels: readonly (string | undefined)[] = [],
  ) {
    super("Tuple");
    items.forEach((item, at) => void this.fields.set(String(at), item).set(labels[at] ?? String(at), item));
  }

  override get key(): string {
    return `(${this.items.map(keyOf)})`;
  }

  override toString(): string {
    return `(${this.items.map(debugText).join(", ")})`;
  }
}

export class SwiftRange extends Instance {
  constructor(
    readonly from: Value,
    readonly to: Value,
    readonly closed: boolean,
  ) {
    super("Range");
  }

  override get key(): string {
    return `${this.from ?? ""}${this.closed ? "..." : "..<"}${this.to ?? ""}`;
  }

  override toString(): string {
    return this.key;
  }
}

export class Dictionary extends Instance {
  readonly entries: ReadonlyMap<string, readonly [Value, Value]>;

  constructor(pairs: Iterable<readonly [Value, Value]>) {
    super("Dictionary");
    this.entries = new Map([...pairs].map((pair) => [keyOf(pair[0]), pair]));
  }

  get(key: Value): Value {
    return this.entries.get(keyOf(key))?.[1] ?? null;
  }

  with(key: Value, value: Value): Dictionary {
    const entries = new Map(this.entries).set(keyOf(key), [key, value]);
    return new Dictionary([...entries.values()].filter((pair) => pair[1] !== null));
  }

  override get key(): string {
    return `[${[...this.entries].map(([key, pair]) => `${key}:${keyOf(pair[1])}`).sort()}]`;
  }

  override toString(): string {
    return `[${[...this.entries.values()].map((pair) => pair.map(debugText).join(": ")).join(", ") || ":"}]`;
  }
}

export class Closure extends Instance {
  constructor(readonly call: (...args: Value[]) => Promise<Value>) {
    super("Closure");
  }
}

/** The name of a type, used as a value. */
export class Metatype extends Instance {
  constructor(readonly name: string) {
    super(`${name}.Type`);
  }
}

/** A Swift error on its way to a `catch`. */
export class Thrown extends Error {
  constructor(readonly value: Value) {
    super("a Swift error was thrown");
  }
}

export const isArray = (value: MaybeValue): value is readonly Value[] => Array.isArray(value);
export const isNumber = (value: MaybeValue): value is bigint | number =>
  typeof value === "bigint" || typeof value === "number";

export function typeOf(value: MaybeValue): string {
  if (value === null || value === undefined) return "nil";
  if (value instanceof Instance) return value.type;
  if (isArray(value)) return "Array";
  if (isNumber(value)) return typeof value === "bigint" ? "Int" : "Double";
  return typeof value === "string" ? "String" : "Bool";
}

const identities = new WeakMap<Instance, number>();
let identified = 0;

/** Equal values have equal keys. Swift compares strings by their canonical form. */
export function keyOf(value: Value): string {
  if (typeof value === "string") return JSON.stringify(value.normalize());
  if (isArray(value)) return bounded(`[${value.map(keyOf)}]`);
  if (!(value instanceof Instance)) return String(value);
  if (value.key === undefined && !identities.has(value)) identities.set(value, ++identified);
  return value.key ?? `#${identities.get(value)}`;
}

export const equal = (a: Value, b: Value): boolean => !Number.isNaN(a) && keyOf(a) === keyOf(b);

/** As interpolation gives it. */
export function textOf(value: Value): string {
  if (isArray(value)) return bounded(`[${value.map(debugText).join(", ")}]`);
  if (typeof value === "number" && Number.isInteger(value) && Math.abs(value) < EXPONENT_FROM) return `${value}.0`;
  return value === null ? "nil" : String(value);
}

export const debugText = (value: Value): string => (typeof value === "string" ? JSON.stringify(value) : textOf(value));

export function withinBounds(length: number): number {
  return length <= MAX_ITEMS ? length : trap(`a string or collection grew past ${count(MAX_ITEMS, "item")}`);
}

export function bounded<T extends string | readonly Value[]>(value: T): T {
  withinBounds(value.length);
  return value;
}
