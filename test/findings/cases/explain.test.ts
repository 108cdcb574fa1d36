import { expect, it } from "vitest";
import { hintFor, refusalIn } from "../../../src/findings/cases/explain.js";
import { node, screenOf } from "../../support/fake-app.js";

const header = node("banner", "");
const screen = screenOf([
  header,
  node("link", "Home", { parent: header.handle }),
  node("textbox", "Search"),
  node("button", "Save changes"),
]);
const missing = (verb) => ({ action: { verb }, verdict: "not_found", events: [] });
const filled = (...lines) => ({
  ...{ action: { verb: "set" }, verdict: "changed", events: [], element: { ref: "e2" } },
  diff: { lines, added: lines.length },
});

it("offers what the step could have meant, with the header last", () => {
  expect(hintFor({ failed: false }, [missing("press")], screen)).toBe('On the screen: "Save changes" "Home"');
  expect(hintFor({ failed: false }, [missing("set")], screen)).toBe('On the screen: "Search"');
});

it("says when a search was filled in and never sent", () => {
  const own = '+ e2 textbox "Search" = "oslo"';
  expect(hintFor({ failed: true }, [filled(own), missing("expect")], screen)).toMatch(/only filled its field/);
  expect(hintFor({ failed: true }, [filled(own, '+ text "No trips"'), missing("expect")], screen)).toMatch(/No trips/);
});

it("says why a form was refused, which may be the wrong reason", () => {
  const sent = (result) => ({
    action: { verb: "expect-form", result },
    summary: 'it was refused: the app says "Pick a type"',
  });
  expect(refusalIn([sent("refused")])).toBe('refused: the app says "Pick a type"');
  expect(refusalIn([sent("refused"), sent("accepted")])).toBeUndefined();
});
