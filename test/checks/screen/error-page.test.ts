import { expect, test } from "vitest";
import { errorPage } from "../../../src/checks/screen/error-page.js";
import { withCausesFolded, withoutHeldAftermath } from "../../../src/findings/aftermath.js";
import { findErrorMessage } from "../../../src/gather/content/error-message.js";
import { screenWith } from "../facts.js";

const ROLES = { "#": "heading", ">": "button", "@": "link", _: "textbox" };

/** A line is text, unless a sign before it makes it a heading, a button, a link or a field. */
const screen = (lines) => ({
  nodes: lines.map((line, index) => {
    const role = ROLES[/^(\S) /.exec(line)?.[1]] ?? "text";
    const control = /button|link|textbox/.test(role) && {
      actionable: true,
      value: role === "textbox" ? "" : undefined,
    };
    return {
      handle: `n${index}`,
      role,
      name: role === "text" ? line : line.slice(2),
      visibility: "visible",
      ...control,
    };
  }),
});
const NODE =
  "TypeError: Cannot read properties of undefined (reading 'id') at show (/app/orders.js:12:9) at Layer.handle (/app/node_modules/express/layer.js:95:5)";
const PROSE =
  "The orders of the last thirty days are listed here with their totals, their carriers and the dates on which they left the warehouse, so that you can follow each of them to its door.";

const statusesOf = (lines) =>
  errorPage.evaluate(screenWith({ errorMessage: findErrorMessage(screen(lines)) })).map(({ status }) => status);

test.each([
  ["# Application error: a client-side exception has occurred (see the browser console for more information)."],
  [
    "# Application error: a server-side exception has occurred (see the server logs for more information).",
    "Digest: 123",
  ],
  ["# Something went wrong", "Please try again later.", "> Try again"],
  ["# Orders", "@ Home", "Oops! Something went wrong.", "Please reload the page."],
  ["# We're sorry, but something went wrong.", "If you are the application owner check the logs for more information."],
  ["# 500 Internal Server Error", "nginx/1.25.3"],
  ["# Error establishing a database connection"],
  ["There has been a critical error on this website.", "@ Learn more about troubleshooting WordPress."],
  ["Fatal error: Uncaught PDOException: SQLSTATE[HY000] [2002] Connection refused in /var/www/db.php:12"],
  ["Fatal error", ": Uncaught Error: Call to undefined function total() in /var/www/cart.php:3"],
  [NODE],
  ["# Orders", "Traceback (most recent call last): File \"/app/views.py\", line 4, in orders KeyError: 'id'"],
  ["java.lang.NullPointerException at com.shop.Cart.total(Cart.java:41)"],
  ["panic: runtime error: index out of range [3] goroutine 1 [running]: main.go:12"],
  ['{"error":"Internal Server Error"}'],
  [
    "# Whitelabel Error Page",
    "This application has no explicit mapping for /error, so you are seeing this as a fallback.",
  ],
  ["# DoesNotExist at /orders/", "Exception Type:", "DoesNotExist", "Exception Location:", PROSE, "# Traceback", PROSE],
  ["# Server Error in '/' Application.", "# Object reference not set to an instance of an object.", PROSE],
  ["# NoMethodError in OrdersController#show", PROSE, "Application Trace | Framework Trace"],
  ["# Es ist ein Fehler aufgetreten", "Bitte versuchen Sie es später erneut."],
  ["# Une erreur est survenue"],
  ["# Algo salió mal"],
  ["# エラーが発生しました"],
])("fires on %s", (...lines) => {
  expect(statusesOf(lines)).toEqual(["fail"]);
});

test.each([
  ["# Troubleshooting", "Error establishing a database connection"],
  ["# Internal Server Error", "This status means that the server met something that it did not expect."],
  ["# Something went wrong: a year of outages", PROSE],
  ["# Whitelabel Error Page explained", "This application has no explicit mapping for /error"],
  ["# Server logs", NODE],
  ["2026-03-01 10:00:02 ERROR SQLSTATE[HY000] Connection refused"],
  ["# TypeError: cart is null", "Opened by ann two days ago", NODE],
  ["# TypeError: cart is null", NODE, "_ Comment"],
  ["# Sign up", "Something went wrong. Check your entries.", "_ Email", "> Send"],
  ["# An error occurred", "Your card was declined."],
  ["# 404", "Oops! Something went wrong.", "@ Home"],
  ["# Down for maintenance", "Service unavailable"],
  ["# Orders", "Three are open.", "Something went wrong."],
  ["# Server error rates", "All is well."],
  ["# Error"],
  ["# This page isn’t working", "localhost redirected you too many times.", "ERR_TOO_MANY_REDIRECTS"],
])("is quiet on %s", (...lines) => {
  expect(statusesOf(lines)).not.toContain("fail");
});

const step = (events = []) => ({
  outcome: { action: { verb: "press" }, events },
  from: { screen: "s1" },
  to: { screen: "s2" },
});
const seen = (walk, taken, kind) => ({
  screen: "s2",
  moment: { walk, taken },
  sighting: { kind, key: kind, source: "measured", severity: "high", measured: "it shows", summary: `A ${kind}.` },
});

test("one that follows from a held write is no finding, unless another press leads there", () => {
  const held = step([{ type: "held", method: "POST", url: "http://localhost/pay", why: "write" }]);
  expect(withoutHeldAftermath([seen({ steps: [held] }, 1, "error-page")])).toEqual([]);
  expect(withoutHeldAftermath([seen({ steps: [held, step()] }, 1, "error-page")])).toMatchObject([
    { moment: { taken: 2 } },
  ]);
});

test("it tells the error that led to it, and no other", () => {
  const walk = { steps: [step(), { ...step(), to: { screen: "s3" } }] };
  const all = [seen(walk, 1, "error-page"), seen(walk, 1, "page-error"), seen(walk, 2, "failed-request")];
  expect(withCausesFolded(all).map(({ sighting }) => sighting)).toMatchObject([
    { kind: "error-page", measured: "it shows. A page-error" },
    { kind: "failed-request" },
  ]);
});
