import fc from "fast-check";
import { expect, it } from "vitest";
import { isLoopback } from "../../src/core/target.js";
import { quote, shorten } from "../../src/core/text.js";
import { hostileText } from "../support/hostile.js";

it("quotes any text on one line, with nothing that a terminal obeys", () => {
  fc.assert(
    fc.property(hostileText, (text) => {
      expect(quote(text)).not.toMatch(/[\p{Cc}\u2028\u2029\u202a-\u202e]/u);
      expect(JSON.parse(quote(text)).length).toBeLessThanOrEqual(120);
    }),
  );
});

it("never cuts a character in half", () => {
  expect(shorten("ab😀cd", 4)).toBe("ab…");
});

it.each([
  ["http://localhost:3000", true],
  ["http://app.localhost", true],
  ["http://[::1]:1", true],
  ["http://127.0.0.1.example.com", false],
  ["http://localhost@example.com", false],
])("takes %s for loopback: %s", (url, expected) => {
  expect(isLoopback(url)).toBe(expected);
});
