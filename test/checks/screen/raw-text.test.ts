import fc from "fast-check";
import { expect, test } from "vitest";
import { quotedIn } from "../../../src/checks/assertion.js";
import { judgeScreen } from "../../../src/checks/judge.js";
import { squash } from "../../../src/core/text.js";
import { element, screenWith } from "../facts.js";

const judged = (facts) => judgeScreen(screenWith(facts)).sightings;

function rawTokenIn(text) {
  const [found] = judged({ texts: [element("text", text)] });
  return found && { sort: found.key.split(" ")[1], token: quotedIn(found.measured)[0] };
}

test.each([
  ["Total: $NaN", "number"],
  ["Your total is NaN", "number"],
  ["NaN items in your basket", "number"],
  ["NaN/NaN/NaN", "number"],
  ["Infinity% complete", "number"],
  ["Delivered on Invalid Date", "date"],
  ["undefined", "value"],
  ["Hello, undefined!", "value"],
  ["undefined undefined", "value"],
  ["Ships in undefined days", "value"],
  ["Owner: null", "value"],
  ['Optional("Ann")', "value"],
  ["Sold by [object Object]", "object"],
  ["Hello {{ user.name }}", "template"],
  ["Hello {name}, welcome", "template"],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: an unfilled template is the input
  ["${count} new messages", "template"],
  ["Deleted %d files", "template"],
  ["checkout.button.submit", "key"],
  ["nav.home", "key"],
  ["common:saveButton.label", "key"],
  ["CART_EMPTY_MESSAGE", "key"],
  ["translation missing: nb.orders.title", "key"],
  ["CafÃ© au lait", "encoding"],
  ["Weâ€™re open", "encoding"],
  ["BLÃ…BÃ¦R", "encoding"],
  ["Bl\ufffdb\ufffdr", "encoding"],
  ["ÐŸÑ€Ð¸Ð²ÐµÑ‚", "encoding"],
  ["Fish &amp; chips", "markup"],
  ["Only <b>two</b> left", "markup"],
  ["Sum 0.30000000000000004", "fraction"],
  ["$19.989999999999998", "fraction"],
  ["Cannot read properties of undefined (reading 'map')", "error"],
])("%s is raw", (text, sort) => {
  expect(rawTokenIn(text)?.sort).toBe(sort);
});

test.each([
  "Nan's kitchen serves naan",
  "NaNoWriMo starts in November",
  "The function returns NaN for bad input",
  "NaN means not a number",
  "The order of results is undefined",
  "Undefined behaviour",
  "This contract is null and void",
  "Reject the null hypothesis",
  "Null Island",
  "Es gibt null Toleranz",
  "/dev/null",
  "Use {{name}} to insert the customer's name",
  "GET /books/{id}",
  "Save 20%s of hassle at 50% off",
  "100%",
  "help.example.com",
  "nav.no",
  "button.tsx",
  "header.png",
  "ann.marie.berg",
  "com.example.menu",
  "e.g. text",
  "ORDER_SHIPPED",
  "SÃO PAULO e a «IRMÃ»",
  "Âge et château",
  "R&D; Q&A",
  "a < b and b > c",
  "π is 3.141592653589793",
  "0.000000001 BTC",
  "Invalid date of birth",
  "To infinity and beyond",
])("%s is not", (text) => {
  expect(rawTokenIn(text)).toBeUndefined();
});

test("whatever it finds is in the text", () => {
  const part = fc.oneof(fc.string(), fc.constantFrom("{{", "}}", "NaN", "null", " ", "%", "Ã©", "<b>", "a.title"));
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const text = parts.join("");
      expect(squash(text)).toContain(rawTokenIn(text)?.token.replace(/…$/, "") ?? "");
    }),
  );
});

test("a token in an accessible name is found, and is told once where the screen shows it too", () => {
  const controls = [element("button", "Download {{what}}"), element("link", "Read why null is not an object")];
  expect(judged({ controls }).map(({ summary }) => summary)).toEqual([
    'The button is named "Download {{what}}": a template that was not filled in.',
  ]);
  expect(judged({ controls: [element("link", "Download {{what}}"), ...controls] })).toHaveLength(1);
  expect(judged({ controls, texts: [element("text", "Download {{what}}")] })).toHaveLength(1);
  expect(judged({ controls, texts: [element("text", "{{what}}", { literal: true })] })).toEqual([]);
});
