import { expect, it } from "vitest";
import { isFormatted, keepsLetters } from "../../../src/core/field-values.js";

it.each([
  ["5551234567", "(555) 123-4567"],
  ["555-123-4567", "+1 (555) 123-4567"],
  ["4242424242424242", "4242 4242 4242 4242"],
  ["01022027", "01.02.2027"],
  ["NO9386011117947", "NO93 8601 1117 947"],
  ["1500", "$1,500.00"],
  ["-1500.5", "-1.500,50 €"],
  ["12", "12 kg"],
])("takes %s as arrived in a field that shows %s", (wanted, shown) => expect(isFormatted(shown, wanted)).toBe(true));

it.each([
  ["-500", "500"],
  ["500", "-500"],
  ["-500", "(500)"],
  ["1500", "$15.00"],
  ["1.5", "15"],
  ["007", "7"],
  ["5", "old5"],
  ["2027-03-09", "20/27/0309"],
  ["5551234567", "(555) 123-456"],
  ["O'Brien", "OBrien"],
  ["two words", "twowords"],
  ["abc", "ABC"],
  ["f(", "f()"],
  [" ", ""],
])("does not take %s as arrived in a field that shows %s", (wanted, shown) =>
  expect(isFormatted(shown, wanted)).toBe(false),
);

it("tells a field that altered the signs from one that took letters away", () => {
  expect([keepsLetters("0500", "-500"), keepsLetters("<b></b>x", "<b>x")]).toEqual([true, true]);
  expect([keepsLetters("red", "blue,red"), keepsLetters("", "ls"), keepsLetters("", "-")]).toEqual([
    false,
    false,
    false,
  ]);
});
