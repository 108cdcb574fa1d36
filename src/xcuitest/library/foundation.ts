// Numbers, geometry, time, the environment and printing.
import { randomInt, randomUUID } from "node:crypto";
import { type Box, contains, encloses, intersect } from "../../core/geometry.js";
import { trap } from "../run/errors.js";
import { bool, double, instance, int, items, text } from "../run/expect.js";
import { compare, secondsOf } from "../run/operators.js";
import type { Implementation } from "../run/runtime.js";
import { type MaybeValue, Struct, SwiftRange, struct, textOf, type Value } from "../run/values.js";
import { define } from "./define.js";

function toInt(value: MaybeValue): Value {
  if (typeof value === "string") return /^[-+]?\d{1,18}$/.test(value) ? BigInt(value) : null;
  if (typeof value === "bigint") return value;
  return Math.abs(double(value)) < 2 ** 63 ? BigInt(Math.trunc(double(value))) : trap(`${value} does not fit an Int`);
}

const toDouble = (value: MaybeValue): Value =>
  typeof value !== "string"
    ? double(value)
    : /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(value)
      ? Number(value)
      : null;

const rounded = (value: MaybeValue): number => Math.sign(double(value)) * Math.round(Math.abs(double(value)));
const dateAt = (seconds: number): Value => struct("Date", { timeIntervalSince1970: seconds });
const field = (value: MaybeValue, name: string): number =>
  double(instance(value, Struct, "a point or rectangle").fields.get(name));
const boxIn = (rect: MaybeValue): Box => ({
  x: field(rect, "minX"),
  y: field(rect, "minY"),
  width: field(rect, "width"),
  height: field(rect, "height"),
});
const variable: Implementation<unknown> = async (_, [name, fallback], context) =>
  (await context.secret(text(name))) ?? fallback;

export const foundation = [
  ...define("", {
    "Int(_) | UInt(_) | UInt32(_) | UInt64(_)": (_, [value]) => toInt(value),
    "Double(_) | Float(_) | CGFloat(_) | TimeInterval(_)": (_, [value]) => toDouble(value),
    "abs(_)": (_, [value]) => (typeof value === "bigint" ? (value < 0 ? -value : value) : Math.abs(double(value))),
    "min(_...)": (_, [values]) => items(values).toSorted(compare)[0],
    "max(_...)": (_, [values]) => items(values).toSorted(compare).at(-1),
    "round(_)": (_, [value]) => rounded(value),
    "floor(_)": (_, [value]) => Math.floor(double(value)),
    "ceil(_)": (_, [value]) => Math.ceil(double(value)),
    "print(_... separator? terminator?)": (_, [values, separator = " "], context) =>
      context.note("print", items(values).map(textOf).join(text(separator))),
    "fatalError(_?) | preconditionFailure(_?)": (_, [message = ""]) => trap(`fatal error: ${textOf(message)}`),
    "precondition(_ _?) | assert(_ _?)": (_, [test, message = ""]) =>
      bool(test) ? null : trap(`a precondition failed: ${textOf(message)}`),
    "sleep(_)": (_, [seconds], context) => context.pause(double(seconds)),
    "usleep(_)": (_, [micro], context) => context.pause(double(micro) / 1e6),
    "env(_ default?) | env(_ _)": variable,
    "Date()": () => dateAt(Date.now() / 1000),
    "Date(timeIntervalSinceNow)": (_, [seconds]) => dateAt(Date.now() / 1000 + double(seconds)),
    "UUID()": () => struct("UUID", { uuidString: randomUUID().toUpperCase() }),
    "URL(string)": (_, [url]) => (url ? struct("URL", { absoluteString: text(url) }) : null),
    "CGVector(dx dy)": (_, [dx, dy]) => struct("CGVector", { dx: double(dx), dy: double(dy) }),
    "CGPoint(x y)": (_, [x, y]) => struct("CGPoint", { x: double(x), y: double(y) }),
  }),
  ...define<Value>("Numeric", {
    "rounded()": rounded,
    "isMultiple(of)": (self, [of]) => self === 0n || int(self) % int(of) === 0,
  }),
  ...define<boolean>("Bool", { "mutating toggle()": (self) => [!self] }),
  ...define("Int.Type", {
    max: () => 2n ** 63n - 1n,
    "random(in)": (_, [range]) => {
      const { from, to, closed } = instance(range, SwiftRange, "a range");
      return BigInt(randomInt(int(from), int(to) + (closed ? 1 : 0)));
    },
  }),
  ...define("Thread.Type", { "sleep(forTimeInterval)": (_, [seconds], context) => context.pause(double(seconds)) }),
  ...define("Task.Type", { "sleep(nanoseconds)": (_, [nano], context) => context.pause(double(nano) / 1e9) }),
  ...define("ProcessInfo.Type", { processInfo: () => struct("ProcessInfo") }),
  ...define("ProcessInfo", { environment: () => struct("Environment") }),
  ...define("Environment", { "subscript(_ default?)": variable }),
  ...define<Value>("Date", {
    "addingTimeInterval(_)": (self, [seconds]) => dateAt(secondsOf(self) + double(seconds)),
    "timeIntervalSince(_)": (self, [other]) => secondsOf(self) - secondsOf(other),
    timeIntervalSinceNow: (self) => secondsOf(self) - Date.now() / 1000,
  }),
  ...define<Value>("CGRect", {
    maxX: (self) => field(self, "minX") + field(self, "width"),
    maxY: (self) => field(self, "minY") + field(self, "height"),
    midX: (self) => field(self, "minX") + field(self, "width") / 2,
    midY: (self) => field(self, "minY") + field(self, "height") / 2,
    origin: (self) => struct("CGPoint", { x: field(self, "minX"), y: field(self, "minY") }),
    size: (self) => struct("CGSize", { width: field(self, "width"), height: field(self, "height") }),
    isEmpty: (self) => field(self, "width") * field(self, "height") === 0,
    "intersects(_)": (self, [other]) => intersect(boxIn(self), boxIn(other)) !== undefined,
    "contains(_)": (self, [other]) =>
      other instanceof Struct && other.type === "CGPoint"
        ? contains(boxIn(self), { x: field(other, "x"), y: field(other, "y") })
        : encloses(boxIn(self), boxIn(other)),
  }),
];
