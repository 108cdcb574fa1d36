// Arrays, ranges and dictionaries, and strings as sequences of characters.

import { trap } from "../run/errors.js";
import { bool, closure, int, items, text } from "../run/expect.js";
import { asSet } from "../run/functions.js";
import { compare, indexIn, matches, operate, same } from "../run/operators.js";
import {
  bounded,
  Closure,
  type Dictionary,
  type MaybeValue,
  type SwiftRange,
  Tuple,
  type Value,
  withinBounds,
} from "../run/values.js";
import { define } from "./define.js";

type List = readonly Value[];

/** A part of a string is a string. */
const sameKindAs = (self: Value, list: List): Value => (typeof self === "string" ? list.join("") : list);
const amount = (value: MaybeValue): number =>
  value === undefined ? 1 : int(value) < 0 ? trap("a count cannot be negative") : int(value);

async function mapped(self: Value, transform: MaybeValue): Promise<Value[]> {
  const results: Value[] = [];
  for (const item of items(self)) results.push(await closure(transform)(item));
  return results;
}

async function filtered(self: Value, test: MaybeValue, wanted = true): Promise<List> {
  const results = await mapped(self, test);
  return items(self).filter((_, at) => bool(results[at]) === wanted);
}

/** The index of the first item that equals `wanted`, or for which that closure gives `answer`. */
async function findIndex(list: List, wanted: MaybeValue, answer = true): Promise<number> {
  for (const [at, item] of list.entries()) {
    if (wanted instanceof Closure ? bool(await wanted.call(item)) === answer : same(item, wanted ?? null)) return at;
  }
  return -1;
}

export const hasItem = async (self: Value, wanted: MaybeValue): Promise<boolean> =>
  (await findIndex(items(self), wanted)) >= 0;

/** A merge sort, since the comparison may have to look at the app. */
async function sorted(list: List, before: MaybeValue): Promise<List> {
  if (before === undefined) return list.toSorted(compare);
  if (list.length < 2) return list;
  const half = list.length >> 1;
  const [left, right] = [await sorted(list.slice(0, half), before), await sorted(list.slice(half), before)];
  const merged: Value[] = [];
  let [l, r] = [0, 0];
  while (l < left.length && r < right.length) {
    merged.push((bool(await closure(before)(right[r] ?? null, left[l] ?? null)) ? right[r++] : left[l++]) ?? null);
  }
  return [...merged, ...left.slice(l), ...right.slice(r)];
}

const removed = (self: Value, at: number): List => [
  sameKindAs(self, items(self).toSpliced(at, 1)),
  items(self)[at] ?? trap("there is nothing to remove"),
];

function stride([from = null, to = null, by = null]: MaybeValue[], closed: boolean): List {
  const way = compare(by, 0n) || trap("a stride cannot be zero");
  const list: Value[] = [];
  for (;;) {
    const at = operate("+", from, operate("*", by, BigInt(list.length)));
    if (compare(at, to) !== -way && !(closed && same(at, to))) return list;
    withinBounds(list.push(at));
  }
}

export const collections = [
  ...define<Value>("Collection", {
    count: (self) => BigInt(items(self).length),
    isEmpty: (self) => items(self).length === 0,
    first: (self) => items(self)[0],
    last: (self) => items(self).at(-1),
    indices: (self) => items(self).map((_, at) => BigInt(at)),
    "first(where)": async (self, [test]) => items(self)[await findIndex(items(self), test)],
    "last(where)": async (self, [test]) => (await filtered(self, test)).at(-1),
    "firstIndex(of) | firstIndex(where)": async (self, [wanted]) => {
      const at = await findIndex(items(self), wanted);
      return at < 0 ? null : BigInt(at);
    },
    "contains(_) | contains(where)": (self, [wanted]) => hasItem(self, wanted),
    "allSatisfy(_)": async (self, [test]) => (await findIndex(items(self), test, false)) < 0,
    "count(where)": async (self, [test]) => BigInt((await filtered(self, test)).length),
    "filter(_)": async (self, [test]) => sameKindAs(self, await filtered(self, test)),
    "map(_)": (self, [transform]) => mapped(self, transform),
    "compactMap(_)": async (self, [transform]) => (await mapped(self, transform)).filter((item) => item !== null),
    "flatMap(_)": async (self, [transform]) => bounded((await mapped(self, transform)).flatMap((each) => items(each))),
    "forEach(_)": async (self, [body]) => void (await mapped(self, body)),
    "reduce(_ _)": async (self, [start = null, combine]) => {
      let total = start;
      for (const item of items(self)) total = await closure(combine)(total, item);
      return total;
    },
    "enumerated()": (self) => items(self).map((item, at) => new Tuple([BigInt(at), item], ["offset", "element"])),
    "reversed()": (self) => items(self).toReversed(),
    "sorted(by?)": (self, [before]) => sorted(items(self), before),
    "min(by?)": async (self, [before]) => (await sorted(items(self), before))[0],
    "max(by?)": async (self, [before]) => (await sorted(items(self), before)).at(-1),
    "prefix(_)": (self, [n]) => sameKindAs(self, items(self).slice(0, amount(n))),
    "suffix(_)": (self, [n]) => sameKindAs(self, items(self).slice(Math.max(0, items(self).length - amount(n)))),
    "dropFirst(_?)": (self, [n]) => sameKindAs(self, items(self).slice(amount(n))),
    "dropLast(_?)": (self, [n]) => sameKindAs(self, items(self).slice(0, Math.max(0, items(self).length - amount(n)))),
    "joined(separator?)": (self, [separator = ""]) => bounded(items(self).map(text).join(text(separator))),
    "mutating append(contentsOf)": (self, [more = null]) => [operate("+", self, sameKindAs(self, items(more)))],
    "mutating append(_)": (self, [item = null]) => [operate("+", self, sameKindAs(self, [item]))],
    "mutating insert(_ at)": (self, [item = null, at]) => [items(self).toSpliced(indexIn(items(self), at, 1), 0, item)],
    "mutating insert(_)": (self, [item = null]) => [asSet([...items(self), item])],
    "mutating remove(at)": (self, [at]) => removed(self, indexIn(items(self), at)),
    "mutating removeFirst()": (self) => removed(self, 0),
    "mutating removeLast()": (self) => removed(self, items(self).length - 1),
    "mutating removeAll(where?)": async (self, [test]) => [
      sameKindAs(self, test ? await filtered(self, test, false) : []),
    ],
    "mutating sort(by?)": async (self, [before]) => [await sorted(items(self), before)],
  }),
  ...define<SwiftRange>("Range", {
    "contains(_)": (self, [value = null]) => (value instanceof Closure ? hasItem(self, value) : matches(self, value)),
  }),
  ...define<Dictionary>("Dictionary", {
    keys: (self) => [...self.entries.values()].map(([key]) => key),
    values: (self) => [...self.entries.values()].map(([, value]) => value),
    "mutating removeValue(forKey)": (self, [key = null]) => [self.with(key, null), self.get(key)],
  }),
  ...define("", {
    "Array(_?)": (_, [sequence = []]) => items(sequence),
    "Array(repeating count)": (_, [item, n]) => Array(withinBounds(amount(n))).fill(item),
    "Set(_?)": (_, [sequence = []]) => asSet(items(sequence)),
    "zip(_ _)": (_, [a, b]) => {
      const [left, right] = [items(a), items(b)];
      return left.slice(0, right.length).map((item, at) => new Tuple([item, right[at] ?? null]));
    },
    "stride(from to by)": (_, args) => stride(args, false),
    "stride(from through by)": (_, args) => stride(args, true),
  }),
];
