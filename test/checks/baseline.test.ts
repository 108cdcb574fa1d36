import { expect, test } from "vitest";
import { compareWithBaseline } from "../../src/findings/baseline.js";

const screen = (id, url, width = 1280) => ({ id, url, title: "Shop", viewport: { width, height: 800 } });
const step = (text, from, verdict = "changed") => ({ text, from, verdict, action: { verb: "press" } });
const finding = (id, more = {}) => ({
  id,
  kind: "overlap",
  severity: "medium",
  source: "measured",
  summary: id,
  confirmation: "confirmed",
  elements: [],
  screens: ["s1"],
  steps: ["open shop"],
  ...more,
});
const report = (more = {}) => ({
  environment: {},
  critic: { status: "off" },
  screens: [screen("s1", "http://localhost:3000/orders/17")],
  steps: [],
  findings: [],
  seenOnce: [],
  ignored: [],
  coverage: { skippedChecks: [] },
  ...more,
});

function fate(then, now) {
  const { gone, notReached } = compareWithBaseline(
    report(now),
    report({ findings: [finding("a")], ...then }),
    "runs/old",
  ).baseline;
  return gone.length > 0 ? "gone" : notReached.length > 0 ? "not reached" : "present";
}

test.each([
  ["medium", "high", "new"],
  ["low", "medium", "known"],
  ["high", "high", "known"],
])("a finding that was %s and is %s is %s", (was, is, mark) => {
  const [then, now] = [was, is].map((severity) => report({ findings: [finding("a", { severity })] }));
  expect(compareWithBaseline(now, then, "runs/old").findings).toMatchObject([{ baseline: mark }]);
});

test("findings are new or known", () => {
  const now = report({ findings: ["a", "b", "c"].map((id) => finding(id)) });
  const { findings } = compareWithBaseline(
    now,
    report({ findings: [finding("a")], ignored: [finding("c")] }),
    "runs/old",
  );
  expect(findings.map(({ baseline }) => baseline)).toEqual(["known", "new", "known"]);
});

test.each([
  [
    "its page was seen on another port, with other data",
    { screens: [screen("s4", "http://127.0.0.1:81/orders/9")] },
    "gone",
  ],
  ["its page was not visited", { screens: [screen("s1", "http://localhost:3000/")] }, "not reached"],
  [
    "its page was seen at another width",
    { screens: [screen("s1", "http://localhost:3000/orders/17", 375)] },
    "not reached",
  ],
  [
    "its page was seen only in dark mode",
    { screens: [{ ...report().screens[0], conditions: { appearance: "dark" } }] },
    "not reached",
  ],
  ["its check could not run", { coverage: { skippedChecks: [{ kind: "overlap", why: "no picture" }] } }, "not reached"],
  ["an error page stands there", { findings: [finding("b", { kind: "error-page" })] }, "not reached"],
  ["it was seen once", { seenOnce: [finding("a")] }, "present"],
  ["it is ignored now", { ignored: [finding("a")] }, "present"],
])("when %s", (_name, now, expected) => {
  expect(fate({}, now)).toBe(expected);
});

test("a finding behind a press is gone only if that press was made again", () => {
  const then = {
    findings: [finding("a", { steps: ["open shop", "press Details"] })],
    steps: [step("press Details", "s1")],
  };
  expect(fate(then, {})).toBe("not reached");
  expect(fate(then, { steps: [step("press Details", "s1", "intercepted")] })).toBe("not reached");
  expect(fate(then, { steps: [step("press Details", "s1")] })).toBe("gone");
});

test("what a sweep found takes a sweep", () => {
  const swept = { findings: [finding("a", { widths: [[500, 520]] })] };
  expect([fate(swept, {}), fate(swept, { environment: { sweep: "320-1400" } })]).toEqual(["not reached", "gone"]);
});

test("what no replay confirmed is never gone", () => {
  const unconfirmed = finding("a", { confirmation: "not_replayed" });
  expect(fate({ findings: [unconfirmed] }, {})).toBe("not reached");
  expect(fate({ findings: [{ ...unconfirmed, source: "model" }] }, { critic: { status: "ok" } })).toBe("not reached");
  expect(fate({ findings: [], seenOnce: [finding("a", { confirmation: "seen_once" })] }, {})).toBe("not reached");
});

const saying = (content, id = "s1") => ({
  ...screen(id, "http://localhost:3000/orders/17"),
  content: { headings: ["orders"], items: [], links: [], texts: [], ...content },
});

test.each(["overlap", "page-error", "failed-request"])("%s is gone only from the screen that had it", (kind) => {
  const findings = [finding("a", { kind })];
  for (const old of [saying({ items: ["mug", "teapot"] }), report().screens[0]]) {
    const on = (now) => fate({ findings, screens: [old] }, { screens: [now] });
    expect(on(saying({ items: ["lamp", "rug"] }))).toBe("gone");
    expect(on(saying({ login: true }))).toBe("not reached");
    expect(on(saying({ texts: ["no orders yet"] }))).toBe("not reached");
    expect(on(saying({ headings: ["page not found"] }))).toBe("not reached");
    expect(on({ ...saying({ headings: ["hoppsan"] }), title: "Hoppsan" })).toBe("not reached");
  }
});

test("an error on a press is not gone where the press does nothing, or leads to a login", () => {
  const elements = [{ role: "button", name: "Details", text: "Details" }];
  const findings = [finding("a", { kind: "page-error", elements, steps: ["open shop", "press Details"] })];
  const after = (verdict, content) =>
    fate(
      { findings, steps: [step("press Details", "s1")] },
      { screens: [saying({}), saying(content, "s2")], steps: [{ ...step("press Details", "s1", verdict), to: "s2" }] },
    );
  expect(after("changed", { texts: ["paid by card"] })).toBe("gone");
  expect(after("no_effect", {})).toBe("not reached");
  expect(after("changed", { login: true })).toBe("not reached");
});

test("an error is not gone from a page whose script has begun to fail", () => {
  const now = { findings: [finding("b", { kind: "failed-request" })] };
  expect(fate({ findings: [finding("a", { kind: "page-error" })] }, now)).toBe("not reached");
  expect(fate({}, now)).toBe("gone");
});
