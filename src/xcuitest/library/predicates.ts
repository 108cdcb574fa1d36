import { trap } from "../run/errors.js";
import { bool, closure, instance, items, text } from "../run/expect.js";
import { debugText, type EnumCase, type MaybeValue, type Value } from "../run/values.js";
import { type KeyReader, parsePredicate, rawValueOf } from "../xcui/predicate-format.js";
import { Application, Element, Predicate, Query } from "../xcui/query.js";
import { attribute } from "../xcui/snapshot.js";
import type { TestContext } from "../xcui/test-context.js";
import { stateOf } from "./application.js";
import { define } from "./define.js";

/** An element that is not there has no label, so nothing holds of its label: not even that it differs. */
class Absent extends Error {}

/** Reads what a predicate names, of anything that it can be evaluated with. */
function readerOf(subject: Value, context: TestContext): KeyReader {
  return async (key) => {
    if (key === "self") return subject;
    if (key === "state" && subject instanceof Application) return stateOf(subject, context);
    if (key === "count") return BigInt((subject instanceof Query ? await subject.all(context) : items(subject)).length);
    const element = instance(subject, Element, `an element, for ${key}`);
    if (key === "exists") return element.exists(context);
    const snapshot = await element.only(context);
    return snapshot ? attribute(snapshot, key) : key === "isHittable" ? false : Promise.reject(new Absent());
  };
}

export const holds = (predicate: Predicate, subject: Value, context: TestContext): Promise<boolean> =>
  predicate
    .test(readerOf(subject, context))
    .catch((error) => (error instanceof Absent ? false : Promise.reject(error)));

function predicateOf(format: string, args: readonly Value[]): Predicate {
  const left = [...args];
  return new Predicate(
    format.replace(/%[@dK]/g, () => debugText(left.shift() ?? null)),
    parsePredicate(format, args),
  );
}

function compound(word: "AND" | "OR", given: MaybeValue): Predicate {
  const parts = items(given).map((each) => instance(each, Predicate, "NSPredicate"));
  return new Predicate(parts.map((part) => `(${part})`).join(` ${word} `), async (read) => {
    for (const part of parts) if ((await part.test(read)) === (word === "OR")) return word === "OR";
    return word === "AND";
  });
}

export const predicates = [
  ...define<Predicate>("NSPredicate", {
    "evaluate(with)": (self, [subject = null], context) => holds(self, subject, context),
  }),
  ...define<EnumCase>("Case", {
    rawValue: (self) => (rawValueOf(self) < 0 ? trap(`.${self} has no raw value here`) : BigInt(rawValueOf(self))),
  }),
  ...define("", {
    "NSPredicate(format _...) | NSPredicate(format argumentArray)": (_, [format, args]) =>
      predicateOf(text(format), items(args)),
    "NSPredicate(value)": (_, [value]) => predicateOf(bool(value) ? "TRUEPREDICATE" : "FALSEPREDICATE", []),
    "NSPredicate(block)": (_, [block]) =>
      new Predicate("a block", async (read) => bool(await closure(block)(await read("self"), null))),
    "NSCompoundPredicate(andPredicateWithSubpredicates)": (_, [parts]) => compound("AND", parts),
    "NSCompoundPredicate(orPredicateWithSubpredicates)": (_, [parts]) => compound("OR", parts),
    "NSCompoundPredicate(notPredicateWithSubpredicate)": (_, [part]) => {
      const inner = instance(part, Predicate, "NSPredicate");
      return new Predicate(`NOT (${inner})`, async (read) => !(await inner.test(read)));
    },
  }),
];
