// Finding elements and reading them.
import { caseName, closure, double, int, text } from "../run/expect.js";
import { same } from "../run/operators.js";
import type { Args, Implementation } from "../run/runtime.js";
import { trap } from "../run/stops.js";
import { Case, debugText } from "../run/values.js";
import { QUERIED_TYPES, queryName } from "../xcui/element-types.js";
import { Application, type Element, Predicate, type Query, type Recipe } from "../xcui/query.js";
import { ATTRIBUTES, attribute, descendantsOf, isCalled, type Seen } from "../xcui/view.js";
import { define, entriesFor } from "./define.js";

type Test = (seen: Seen) => boolean | Promise<boolean>;

const isA = (type: string) => (seen: Seen) => type === "any" || seen.types.includes(type);

/** `(predicate)`, or `(.type, identifier:)`. */
function testOf([what, name]: Args): Test {
  if (what instanceof Predicate) return (seen) => what.test(async (key) => attribute(seen, key));
  return (seen) => isA(caseName(what))(seen) && (name === null || isCalled(seen, text(name)));
}

const argumentText = ([what, name]: Args): string =>
  what instanceof Predicate ? `(${what})` : `(.${what}, identifier: ${debugText(name ?? null)})`;

const matching = (query: Query, step: string, test: Test, called?: string): Query =>
  query.query(step, async (seen) => ((await test(seen)) ? [seen] : []), called);

const named = (query: Query, step: string, name: string): Query =>
  matching(query, step, (seen) => isCalled(seen, name), name);

function containing(query: Query, args: Args): Query {
  const test = testOf(args);
  return matching(query, `.containing${argumentText(args)}`, async (seen) => {
    for (const each of [seen, ...descendantsOf(seen)]) if (await test(each)) return true;
    return false;
  });
}

function outline(seen: Seen, depth = 0): string[] {
  const said = ["identifier", "label", "value"].filter(
    (key) => attribute(seen, key) && (key !== "value" || attribute(seen, key) !== seen.node.name),
  );
  const line = [seen.types[0], ...said.map((key) => `${key}: ${debugText(attribute(seen, key))}`)].join(", ");
  return ["  ".repeat(depth) + line, ...seen.children.flatMap((each) => outline(each, depth + 1))];
}

export const queries = [
  ...define<Recipe>("XCUIElementTypeQueryProvider", {
    ...entriesFor<Implementation<Recipe>>(QUERIED_TYPES, (type) => [
      queryName(type),
      (self) => self.query(`.${queryName(type)}`, (seen) => descendantsOf(seen).filter(isA(type))),
    ]),
    "descendants(matching)": (self, [type]) =>
      self.query(`.descendants(matching: .${type})`, (seen) => descendantsOf(seen).filter(isA(caseName(type)))),
    "children(matching)": (self, [type]) =>
      self.query(`.children(matching: .${type})`, (seen) => seen.children.filter(isA(caseName(type)))),
    firstMatch: (self) =>
      self instanceof Application ? self : self.query("", (seen) => [seen]).element(".firstMatch", 0),
    debugDescription: async (self, _, stage) => (await self.all(stage)).flatMap((seen) => outline(seen)).join("\n"),
    description: (self) => self.path,
  }),
  ...define<Query>("XCUIElementQuery", {
    "subscript(_)": (self, [name]) => named(self, `[${debugText(name ?? null)}]`, text(name)).element(""),
    "matching(identifier)": (self, [name]) =>
      named(self, `.matching(identifier: ${debugText(name ?? null)})`, text(name)),
    "matching(_) | matching(_ identifier)": (self, args) =>
      matching(self, `.matching${argumentText(args)}`, testOf(args)),
    "containing(_) | containing(_ identifier)": containing,
    element: (self) => self.element(".element"),
    "element(boundBy)": (self, [at]) =>
      int(at) < 0
        ? trap(`element(boundBy: ${at}) is before the first`)
        : self.element(`.element(boundBy: ${at})`, int(at)),
    "element(matching) | element(matching identifier)": (self, args) =>
      matching(self, `.matching${argumentText(args)}`, testOf(args)).element(".element"),
    count: async (self, _, stage) => BigInt((await self.all(stage)).length),
    allElementsBoundByIndex: async (self, _, stage) =>
      (await self.all(stage)).map((_seen, at) => self.element(`.element(boundBy: ${at})`, at)),
    allElementsBoundByAccessibilityElement: async (self, _, stage) =>
      (await self.all(stage)).map(({ node }, at) => {
        const isIt = (seen: Seen) => (node.handle ? seen.node.handle === node.handle : seen.node.name === node.name);
        return matching(self, "", isIt).element(`.allElementsBoundByAccessibilityElement[${at}]`);
      }),
  }),
  ...define<Element>("XCUIElement", {
    ...entriesFor<Implementation<Element>>(Object.keys(ATTRIBUTES), (key) => [
      key,
      async (self, _, stage) => attribute(await self.resolve(stage), key),
    ]),
    exists: (self, _, stage) => self.exists(stage),
    isHittable: async (self, _, stage) => (await self.only(stage))?.node.visibility === "visible",
    "value(forKey)": async (self, [key], stage) => attribute(await self.resolve(stage), text(key)),
    "waitForExistence(timeout)": (self, [seconds], stage) => stage.until(double(seconds), () => self.exists(stage)),
    "waitForNonExistence(timeout)": (self, [seconds], stage) =>
      stage.until(double(seconds), async () => !(await self.exists(stage))),
    "wait(for toEqual timeout)": (self, [path, wanted = null, seconds], stage) =>
      stage.until(double(seconds), async () =>
        typeof wanted === "boolean" || (await self.exists(stage)) ? same(await closure(path)(self), wanted) : false,
      ),
  }),
  ...define(
    "ElementType.Type",
    entriesFor(["any", "application", ...QUERIED_TYPES], (name) => [name, () => new Case(name)]),
  ),
];
