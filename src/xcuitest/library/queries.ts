// Finding elements and reading them.

import { QUERIED_TYPES, queryName } from "../../snapshot/xcui/element-types.js";
import { trap } from "../run/errors.js";
import { caseName, closure, double, int, text } from "../run/expect.js";
import { same } from "../run/operators.js";
import type { Args, Implementation } from "../run/runtime.js";
import { debugText, EnumCase } from "../run/values.js";
import { Application, type Element, Predicate, type Query, type QueryProvider } from "../xcui/query.js";
import { ATTRIBUTES, attribute, descendantsOf, type ElementSnapshot, hasName } from "../xcui/snapshot.js";
import { define, entriesFor } from "./define.js";

type SnapshotTest = (snapshot: ElementSnapshot) => boolean | Promise<boolean>;

const isA = (type: string) => (snapshot: ElementSnapshot) => type === "any" || snapshot.types.includes(type);
const descendantsOfType = (type: string) => (snapshot: ElementSnapshot) => descendantsOf(snapshot).filter(isA(type));

/** `(predicate)`, or `(.type, identifier:)`. */
function testOf([what, name]: Args): SnapshotTest {
  if (what instanceof Predicate) return (snapshot) => what.test(async (key) => attribute(snapshot, key));
  return (snapshot) => isA(caseName(what))(snapshot) && (name === null || hasName(snapshot, text(name)));
}

const argumentText = ([what, name]: Args): string =>
  what instanceof Predicate ? `(${what})` : `(.${what}, identifier: ${debugText(name ?? null)})`;

const matching = (query: Query, step: string, test: SnapshotTest, called?: string): Query =>
  query.query(step, async (snapshot) => ((await test(snapshot)) ? [snapshot] : []), called);

const named = (query: Query, step: string, name: string): Query =>
  matching(query, step, (snapshot) => hasName(snapshot, name), name);

const filtered = (query: Query, args: Args): Query => matching(query, `.matching${argumentText(args)}`, testOf(args));

function containing(query: Query, args: Args): Query {
  const test = testOf(args);
  return matching(query, `.containing${argumentText(args)}`, async (snapshot) => {
    for (const each of [snapshot, ...descendantsOf(snapshot)]) if (await test(each)) return true;
    return false;
  });
}

function outline(snapshot: ElementSnapshot, depth = 0): string[] {
  const shown = ["identifier", "label", "value"].filter(
    (key) => attribute(snapshot, key) && (key !== "value" || attribute(snapshot, key) !== snapshot.node.name),
  );
  const line = [snapshot.types[0], ...shown.map((key) => `${key}: ${debugText(attribute(snapshot, key))}`)].join(", ");
  return ["  ".repeat(depth) + line, ...snapshot.children.flatMap((each) => outline(each, depth + 1))];
}

export const queries = [
  ...define<QueryProvider>("XCUIElementTypeQueryProvider", {
    ...entriesFor<Implementation<QueryProvider>>(QUERIED_TYPES, (type) => [
      queryName(type),
      (self) => self.query(`.${queryName(type)}`, descendantsOfType(type)),
    ]),
    "descendants(matching)": (self, [type]) =>
      self.query(`.descendants(matching: .${type})`, descendantsOfType(caseName(type))),
    "children(matching)": (self, [type]) =>
      self.query(`.children(matching: .${type})`, (snapshot) => snapshot.children.filter(isA(caseName(type)))),
    firstMatch: (self) =>
      self instanceof Application ? self : self.query("", (snapshot) => [snapshot]).element(".firstMatch", 0),
    debugDescription: async (self, _, context) =>
      (await self.all(context)).flatMap((snapshot) => outline(snapshot)).join("\n"),
    description: (self) => self.path,
  }),
  ...define<Query>("XCUIElementQuery", {
    "subscript(_)": (self, [name]) => named(self, `[${debugText(name ?? null)}]`, text(name)).element(""),
    "matching(identifier)": (self, [name]) =>
      named(self, `.matching(identifier: ${debugText(name ?? null)})`, text(name)),
    "matching(_) | matching(_ identifier)": filtered,
    "containing(_) | containing(_ identifier)": containing,
    element: (self) => self.element(".element"),
    "element(boundBy)": (self, [at]) =>
      int(at) < 0
        ? trap(`element(boundBy: ${at}) is before the first`)
        : self.element(`.element(boundBy: ${at})`, int(at)),
    "element(matching) | element(matching identifier)": (self, args) => filtered(self, args).element(".element"),
    count: async (self, _, context) => BigInt((await self.all(context)).length),
    allElementsBoundByIndex: async (self, _, context) =>
      (await self.all(context)).map((_snapshot, at) => self.element(`.element(boundBy: ${at})`, at)),
    allElementsBoundByAccessibilityElement: async (self, _, context) =>
      (await self.all(context)).map(({ node }, at) => {
        const isIt = (snapshot: ElementSnapshot) =>
          node.handle ? snapshot.node.handle === node.handle : snapshot.node.name === node.name;
        return matching(self, "", isIt).element(`.allElementsBoundByAccessibilityElement[${at}]`);
      }),
  }),
  ...define<Element>("XCUIElement", {
    ...entriesFor<Implementation<Element>>(Object.keys(ATTRIBUTES), (key) => [
      key,
      async (self, _, context) => attribute(await self.resolve(context), key),
    ]),
    exists: (self, _, context) => self.exists(context),
    isHittable: async (self, _, context) => (await self.only(context))?.node.visibility === "visible",
    "value(forKey)": async (self, [key], context) => attribute(await self.resolve(context), text(key)),
    "waitForExistence(timeout)": (self, [seconds], context) =>
      context.until(double(seconds), () => self.exists(context)),
    "waitForNonExistence(timeout)": (self, [seconds], context) =>
      context.until(double(seconds), async () => !(await self.exists(context))),
    "wait(for toEqual timeout)": (self, [path, wanted = null, seconds], context) =>
      context.until(double(seconds), async () =>
        typeof wanted === "boolean" || (await self.exists(context)) ? same(await closure(path)(self), wanted) : false,
      ),
  }),
  ...define(
    "ElementType.Type",
    entriesFor(["any", "application", ...QUERIED_TYPES], (name) => [name, () => new EnumCase(name)]),
  ),
];
