import { expect, test } from "vitest";
import { matchLabel } from "../../src/snapshot/label.js";
import { node, screenOf } from "../support/fake-app.js";

test("a field with no name is found by its caption and its role", () => {
  const slider = node("slider", "", { value: "30" });
  const screen = screenOf([node("text", "Weight"), slider]);
  const found = (role) => matchLabel(screen, { label: "Weight", role }).best;
  expect([found("slider"), found("combobox")]).toEqual([[slider], []]);
});
