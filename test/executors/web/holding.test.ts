import fc from "fast-check";
import { expect, it } from "vitest";
import { isGraphQlQuery, reasonToHold } from "../../../executors/web/browser/holding.js";

const body = (query: string) => JSON.stringify({ query });

it("holds what would leave loopback when offline", () => {
  const why = (url: string) => reasonToHold({ method: "GET", url, navigates: false }, { offline: true });
  expect(["https://cdn.example/a.js", "wss://live.example/", "http://127.0.0.1.example/"].map(why)).toEqual(
    Array(3).fill("offline"),
  );
  expect(["http://localhost:1/", "http://[::1]/", "data:,a"].map(why)).toEqual(Array(3).fill(undefined));
});

it("tells a GraphQL query from a mutation by its operations alone", () => {
  for (const query of [
    "{ mutation }",
    'query Q($a: A = { b: "}" }) { a } fragment F on T { b }',
    "# mutation\n{ a }",
  ]) {
    expect(isGraphQlQuery(body(query)), query).toBe(true);
  }
  for (const text of [body("query A { a } mutation B { b }"), body("shoes"), `[${body("{ a }")}, {}]`, "a=1", "null"]) {
    expect(isGraphQlQuery(text), text).toBe(false);
  }
});

it("never takes a document with a mutation for a query, whatever its strings hold", () => {
  const document = (text: string) =>
    `query { a(b: ${JSON.stringify(text)}) } mutation { c(d: ${JSON.stringify(text)}) }`;
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...'"{}()#\\\n a') }),
      (text) => !isGraphQlQuery(body(document(text))),
    ),
  );
});
