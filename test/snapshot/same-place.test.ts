import { describe, expect, test } from "vitest";
import { describeScreen, whyElsewhere, whyNotSamePlace } from "../../src/snapshot/same-place.js";
import { node, screenOf } from "../support/fake-app.js";

const h1 = (name) => [node("heading", name, { level: 1 })];
const p = (...names) => names.map((name) => node("text", name));
const within = (role, nodes) => {
  const parent = node(role, "");
  return [parent, ...nodes.map((child) => ({ ...child, parent: parent.handle }))];
};
const rows = (...names) => names.flatMap((name) => within("listitem", p(name)));
const links = (...names) => names.map((name) => node("link", name));
const MENU = ["Home", "Shop", "Blog", "About", "Careers", "Press", "Help", "Terms", "Contact", "Stores"];
const login = [node("textbox", "E-post"), node("textbox", "Passord", { secure: true }), node("button", "Fortsett")];

describe.each([
  ["no frame", []],
  ["a menu", within("navigation", links(...MENU))],
  ["a menu without landmarks", links(...MENU)],
])("with %s, the same title and the same address", (_, frame) => {
  const page = (...parts) => screenOf([...frame, ...parts.flat()], { url: "http://localhost:1/orders" });
  const intro = [...h1("Orders"), ...p("Your recent orders"), node("button", "Export")];
  const list = rows("Blue mug", "Teapot", "Linen towel", "Sent 3 May");
  const orders = page(intro, list);

  test.each([
    ["a login form", page(login)],
    ["a login form under the heading", page(intro, login)],
    ["a soft 404", page(h1("Page not found"))],
    ["a notice in words that no list has", page(h1("Hoppsan"), p("Sidan saknas"))],
    ["such a notice under the heading", page(h1("Orders"), p("Huoltokatko"))],
    ["an error in place of the list", page(intro, p("Something went wrong"))],
    ["a consent wall", page(h1("Before you go on"), [node("button", "Agree")])],
    ["an empty state", page(intro, p("No orders yet"))],
    ["an empty state in other words", page(intro, rows("Tomt"))],
    ["an empty list", page(intro)],
    ["nothing", page()],
  ])("%s is another place", (_, now) => {
    expect(whyNotSamePlace(orders, now)).toMatch(/another screen/);
  });

  test.each([
    ["other data", page(intro, rows("Lamp", "Rug", "Sent 9 June"))],
    ["fewer rows", page(intro, rows("Teapot"))],
    ["a reworded line", page(h1("Orders"), p("What you bought"), [node("button", "Export")], list)],
    ["a renamed heading", page(h1("Purchases"), intro.slice(1), list)],
    ["more content", page(intro, list, p("Free returns"))],
    ["a cookie banner", page(intro, list, p("We use cookies"), [node("button", "Accept all")])],
  ])("%s is the same place", (_, now) => {
    expect(whyNotSamePlace(orders, now)).toBeUndefined();
  });

  test("content may come in place of an error or a spinner, and an empty state may not", () => {
    for (const symptom of ["Could not load your orders", "Loading…"]) {
      const then = page(h1("Orders"), p(symptom));
      expect(whyNotSamePlace(then, orders)).toBeUndefined();
      expect(whyNotSamePlace(then, page(h1("Orders"), p("You have no orders")))).toMatch(/empty state/);
    }
    expect(whyNotSamePlace(page(h1("Something went wrong"), [node("button", "Reload")]), orders)).toBeUndefined();
  });

  test("a page that was broken as a whole is mended by content, and by no other notice", () => {
    for (const then of [page(), page(h1("Not found"))]) {
      const why = (now) => whyNotSamePlace(then, now, { broken: true });
      expect(why(orders)).toBeUndefined();
      expect(why(page(login))).toMatch(/login form/);
      expect(why(page(h1("Not found")))).toMatch(/not.found/);
      expect(why(page(h1("Down for maintenance")))).toMatch(/maintenance/);
      expect(why({ ...orders, url: "http://localhost:1/" })).toMatch(/lead to/);
    }
  });

  test("a login form and a not-found page are places too", () => {
    for (const same of [page(h1("Sign in"), login), page(h1("Not found"), links("Start again"))])
      expect(whyNotSamePlace(same, same)).toBeUndefined();
  });

  test("a title and an address are enough to go by", () => {
    const why = (now) => whyElsewhere({ title: "App", url: orders.url }, describeScreen(now));
    expect(why(orders)).toBeUndefined();
    expect(why({ ...orders, title: "Hoppsan" })).toMatch(/another screen/);
    expect(why(page(login))).toMatch(/login form/);
    expect(why(page(intro, p("No orders yet")))).toMatch(/empty state/);
  });
});
