import { describe, expect, test } from "vitest";
import { judgeStep } from "../../../src/checks/judge.js";
import { findingId } from "../../../src/checks/keys.js";

const screen = (more = {}) => ({
  presence: "running",
  url: "http://localhost:3000/cart",
  title: "Cart",
  viewport: { width: 1280, height: 800 },
  scale: 1,
  nodes: [],
  ...more,
});
const element = {
  ref: "e1",
  role: "button",
  name: "Pay",
  text: "Pay",
  selector: "#pay",
  box: { x: 0, y: 0, width: 80, height: 30 },
};
const pressed = (events, { verdict = "changed", after = screen(), before = screen(), held = [] } = {}) =>
  judgeStep({ outcome: { action: { verb: "press", target: "Pay" }, verdict, element, events }, before, after, held })
    .sightings;
const loaded = (events, after = screen()) => judgeStep({ events, after }).sightings;

const request = (url, status, more = {}) => ({
  type: "request",
  method: "GET",
  url: new URL(url, screen().url).href,
  resource: "fetch",
  status,
  ...more,
});
const error = (message, source = undefined) => ({ type: "page-error", message, source });
const held = (url, why = "offline") => ({ type: "held", method: "GET", url, why });

describe("failed-request", () => {
  test("a server's fault after a press is high, and names both", () => {
    expect(pressed([request("/api/pay", 500, { method: "POST" })])).toMatchObject([
      {
        severity: "high",
        summary: 'Pressing the button "Pay" leads to POST "/api/pay", which answers 500.',
        elements: [{ selector: "#pay" }],
      },
    ]);
  });

  test.each([
    ["a missing script", request("/app.js", 404, { resource: "script" }), "medium"],
    ["no reply", request("/api/cart", undefined, { failure: "net::ERR_CONNECTION_REFUSED" }), "medium"],
    ["a missing font", request("/a.woff2", 404, { resource: "font" }), "low"],
    ["another host's fault", request("https://ads.example/bid", 500), "low"],
  ])("%s while loading", (_name, event, severity) => {
    expect(loaded([event])).toMatchObject([{ kind: "failed-request", severity, elements: [] }]);
  });

  test.each([
    ["a reply", request("/api/cart", 200)],
    ["a favicon", request("/favicon.ico", 404, { resource: "other" })],
    ["a source map", request("/app.js.map", 404)],
    ["a visitor who is not signed in", request("/api/me", 401)],
    ["a form that is turned down", request("/api/signup", 422, { method: "POST" })],
    ["a request that was given up", request("/api/search", undefined, { failure: "net::ERR_ABORTED" })],
  ])("is quiet on %s", (_name, event) => {
    expect(pressed([event])).toEqual([]);
  });

  test("many files that fail alike are one finding", () => {
    const files = ["ui/ui.js", "ui/ui.css", "dates.js"].map((file) =>
      request(`/vendor/${file}`, 404, { resource: "script" }),
    );
    expect(loaded([...files, request("/api/cart", 404)])).toMatchObject([
      {
        summary: 'Each of 3 scripts and style sheets under "/vendor/" answers 404.',
        measured: '"ui/ui.js", "ui/ui.css", "dates.js"',
      },
      { summary: 'The request GET "/api/cart" answers 404.' },
    ]);
  });

  test("what a new page loads is not blamed on the link", () => {
    const events = [{ type: "navigation", url: "http://localhost:3000/pay", status: 200 }, request("/api/cards", 500)];
    expect(pressed(events)).toMatchObject([{ severity: "medium", elements: [] }]);
  });

  test("the id survives another port, record and query, but not another path", () => {
    const idOf = (url) => findingId(loaded([request(url, 500)], screen({ url }))[0]);
    const id = idOf("http://localhost:3000/api/orders/17?at=1");
    expect(idOf("http://127.0.0.1:8080/api/orders/9f1c2d3e-aaaa-4bbb-8ccc-0123456789ab?at=2")).toBe(id);
    expect(idOf("https://staging.example/api/orders/4")).toBe(id);
    expect(idOf("http://localhost:3000/api/users/17")).not.toBe(id);
  });
});

describe("page-error", () => {
  test("names the error and its line, once however often it is thrown", () => {
    const thrown = error("TypeError: cart is null", "http://localhost:3000/js/app.js:12:4");
    expect(loaded([thrown, thrown])).toMatchObject([
      { summary: 'The page throws "TypeError: cart is null".', cause: { source: "/js/app.js:12:4" } },
    ]);
  });

  test("the id survives a rebuild, a timestamp and other data", () => {
    const idOf = (...parts) => findingId(loaded([error(...parts)])[0]);
    expect(idOf("Order 17 failed at 2026-03-01T10:00:00Z", "http://localhost:3000/index-Bx7kQ2aZ.js:1:90")).toBe(
      idOf("Order 4 failed at 2027-11-12T08:15:09Z", "http://localhost:4000/index-9fK_p1Lm.js:3:17"),
    );
  });

  test.each([
    ["a browser's notice", [error("ResizeObserver loop completed with undelivered notifications.")], []],
    ["a fetch that was held back", [held("https://api.example/a"), error("TypeError: Failed to fetch")], []],
    [
      "whatever follows a write that was held back",
      [held("https://shop.example/pay", "write"), error("reply is null")],
      [],
    ],
    [
      "a library that was held back earlier",
      [error("ReferenceError: $ is not defined")],
      [held("https://cdn.example/jquery.js")],
    ],
  ])("is quiet on %s", (_name, events, earlier) => {
    expect(pressed(events, { held: earlier })).toEqual([]);
  });

  const script = (name) => ({ ...held(`https://cdn.example/${name}`), resource: "script" });
  const write = (why = "write") => ({ ...held("http://localhost:3000/pay", why), method: "POST" });

  test.each([
    ["TypeError: cart.total is not a function", "chat-widget.js", 1],
    ["ReferenceError: showHelpp is not defined", "chat-widget.js", 1],
    ["TypeError: Cannot read properties of null (reading 'id')", "jquery.js", 1],
    ["TypeError: $(...).datepicker is not a function", "jquery-ui.js", 0],
    ["Error: Failed to load the cart", "chat-widget.js", 1],
    ["Error: Failed to load Stripe.js", "v3/", 0],
    ["ReferenceError: Stripe is not defined", "v3/", 0],
    ["ReferenceError: hljs is not defined", "highlight.min.js", 0],
    ["ReferenceError: gtag is not defined", "googletagmanager/gtag/js?id=1", 0],
    ["ReferenceError: showHelp is not defined", "main.3f2a9c1b.js", 0],
  ])("%s, with %s held back, makes %i findings", (message, name, times) => {
    expect(pressed([error(message)], { held: [script(name)] })).toHaveLength(times);
  });

  test.each([
    ["Error: Could not save", 0],
    ["TypeError: Cannot read properties of undefined (reading 'id')", 0],
    ["TypeError: rows.map is not a function", 0],
    ["TypeError: cart.total is not a function", 1],
    ["ReferenceError: toast is not defined", 1],
  ])("%s after a held write makes %i findings", (message, times) => {
    expect(pressed([write("origin"), error(message)])).toHaveLength(times);
  });

  test("an error before a held write, or after a held beacon, is the app's own", () => {
    expect(pressed([error("Error: No cart"), write()])).toHaveLength(1);
    expect(pressed([{ ...write(), resource: "ping" }, error("Error: No cart")])).toHaveLength(1);
  });

  test("a font that was held back excuses nothing", () => {
    expect(
      loaded([held("https://fonts.example/css?family=Lato"), error("ReferenceError: cart is not defined")]),
    ).toHaveLength(1);
  });
});

describe("crash", () => {
  test("gives the reason", () => {
    const after = screen({ presence: "crashed", presenceDetail: "Fatal error: Index out of range\nCart.swift:40" });
    expect(pressed([], { verdict: "crashed", after })).toMatchObject([
      {
        kind: "crash",
        severity: "high",
        summary: 'The app crashes on pressing the button "Pay": "Fatal error: Index out of range".',
      },
    ]);
  });

  test("a frozen app is one too", () => {
    expect(pressed([], { verdict: "crashed", after: screen({ presence: "frozen" }) })[0].summary).toContain(
      "stops responding",
    );
  });

  test("an app that exits, or was dead already, is none", () => {
    const dead = screen({ presence: "crashed" });
    expect(pressed([], { verdict: "exited", after: screen({ presence: "exited" }) })).toEqual([]);
    expect(pressed([], { verdict: "crashed", before: dead, after: dead })).toEqual([]);
  });
});
