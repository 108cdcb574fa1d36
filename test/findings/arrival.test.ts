import { expect, test } from "vitest";
import { whyNotThere } from "../../src/findings/recheck/arrival.js";
import { node, screenOf } from "../support/fake-app.js";

test("a sign-in page, or an empty one, in place of the screen is not that screen", () => {
  const texts = (url, ...names) =>
    screenOf(
      names.map((name) => node("text", name)),
      { url: `http://localhost:1${url}` },
    );
  const stored = texts("/orders", "Orders", "Mug", "Shipped");
  const why = (kind, then, now) => whyNotThere({ kind, elements: [] }, { stored: then, now });
  expect(why("page-error", stored, texts("/login", "Sign in"))).toMatch(/another screen/);
  expect(why("page-error", stored, texts("/orders"))).toMatch(/another screen/);
  expect(why("blank-screen", texts("/orders"), texts("/login", "Sign in"))).toMatch(/login/);
  expect(why("blank-screen", texts("/orders"), stored)).toBeUndefined();
});
