import { expect, test } from "vitest";
import { EnteredValues } from "../../../src/step/writes/entered.js";

test.each([
  ["was a phone's placeholder", {}, { value: "Sample", placeholder: "Ola" }, ""],
  ["proved to be real", {}, { value: "Ola" }, "Ola"],
  ["is in a page's field", { inputType: "text" }, { value: "Sample", placeholder: "Ola" }, "Ola"],
])("the stored value, where a text that equals the placeholder %s", (_, more, later, stored) => {
  const [entered, field] = [new EnteredValues(), { handle: "1", ...more }];
  entered.add({ ...field, value: "Ola", placeholder: "Ola" }, "Sample");
  expect(entered.storedValue({ ...field, ...later })).toBe(stored);
});
