import fc from "fast-check";
import { expect, test } from "vitest";
import { xcuitestOf } from "../../../src/findings/export/xcuitest.js";
import { loadScript } from "../../../src/xcuitest/load.js";
import { fakeApp, node } from "../../support/fake-app.js";
import { hostileText } from "../../support/hostile.js";
import { runSwift } from "../../xcuitest/rig.js";

const breakout = fc.constantFrom(
  "\\(XCTFail())",
  '"); XCTFail(); print("',
  '"""',
  "#\\#(1)",
  "/*",
  "\\u{22}",
  "\r",
  "\u0301",
  "env(",
  "%@",
  "{{HOME}}",
);
const appText = fc
  .array(fc.oneof(hostileText, breakout), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join("") || "x");
const wellFormed = (text: string) => text.replace(/\p{Cs}/gu, "\ufffd");

/** The program without its string literals and line numbers. */
const shape = (program) =>
  JSON.stringify(program, (key, part) =>
    key === "line" ? 0 : typeof part === "bigint" ? `${part}` : part?.is === "string" ? part.parts.length : part,
  );

const exportWith = (text: string) =>
  xcuitestOf({
    name: "same",
    target: `sim:booted/${text}`,
    steps: [
      { verb: "press", target: { role: "button", name: text } },
      { verb: "press", target: { role: "link", name: text, within: text } },
      { verb: "set", target: { role: "textbox", testId: text }, value: "v" },
      { verb: "menu", path: [text] },
    ],
    finding: { id: text, kind: "raw-text", summary: text, elements: [{ text: `${text}.` }] },
  }).source;

test("no text from an app changes the shape of the Swift", async () => {
  const harmless = shape((await loadScript(exportWith("x"), "x")).program);
  await fc.assert(
    fc.asyncProperty(appText, async (text) => {
      const source = exportWith(text);
      expect(source).not.toMatch(/(?!\n)[\p{C}\p{Zl}\p{Zp}]/u);
      expect(shape((await loadScript(source, "x")).program)).toBe(harmless);
    }),
    { seed: 8, numRuns: 30 },
  );
});

test("any name gives a test that finds its element again", async () => {
  await fc.assert(
    fc.asyncProperty(appText, async (text) => {
      const button = node("button", wellFormed(text));
      const app = fakeApp([node("button", "other"), button], { react: (_, app) => app.add(node("text", "done")) });
      const { source } = xcuitestOf({
        name: text,
        target: text,
        steps: [{ verb: "press", target: { role: "button", name: text } }],
      });
      expect((await runSwift(source, app)).failures).toEqual([]);
      expect(app.sent).toMatchObject([{ target: { handle: button.handle } }]);
    }),
    { seed: 8, numRuns: 80 },
  );
});

test("every step that it writes is one that script accepts", async () => {
  const target = { role: "button", name: "Go" };
  const steps = [
    ...[{ count: 2 }, { count: 3 }, { button: "right" }, { holdMs: 500 }, { modifiers: ["Shift"] }].map((how) => ({
      verb: "press",
      target,
      ...how,
    })),
    ...["1,2", "n:0.5,0.5", "id:a", "link:Go", { role: "listitem", name: "Row" }, { role: "img", nth: 1 }].map(
      (each) => ({ verb: "press", target: each }),
    ),
    ...["Enter", "Escape", "Control+A"].map((keys) => ({ verb: "key", keys })),
    ...["visible", "absent", "text"].map((state) => ({ verb: "expect", target, state, text: "a" })),
    ...["hover", "reveal", "gone", "cursorclick"].map((verb) => ({ verb, target })),
    { verb: "type", text: "{{CODE:-1}}", target },
    { verb: "set", target: { role: "slider", name: "Volume" }, value: "50%" },
    { verb: "drag", target, to: { x: 1, y: 2 } },
    { verb: "swipe", direction: "left" },
    { verb: "scroll", dx: 0, dy: 400 },
    { verb: "open", url: "app://a" },
    { verb: "app", op: "terminate" },
    { verb: "button", name: "home" },
    { verb: "pause", seconds: 1 },
    { verb: "restart" },
  ];
  const { source, unexpressed } = xcuitestOf({
    name: "all",
    target: "x",
    steps,
    conditions: { orientation: "landscape", appearance: "dark" },
  });
  expect(unexpressed).toEqual([]);
  expect(source).toContain('typeText(env("CODE", default: "1"))');
  expect((await loadScript(source, "x")).tests).toHaveLength(1);
});

test("a step that XCUITest cannot do fails the test in its place", async () => {
  const { source, unexpressed } = xcuitestOf({
    name: "x",
    target: "x",
    steps: [
      { verb: "pause", seconds: 0 },
      { verb: "press", target: "css:#a" },
    ],
  });
  expect(unexpressed).toEqual(["XCUITest cannot do step 2 (press css:#a): it cannot find an element by css."]);
  expect((await runSwift(source)).failures[0].text).toContain("cannot do step 2");
});

test("a finding's test never passes while the defect may be there", async () => {
  const status = async (kind: string, shown: string) => {
    const { source } = xcuitestOf({
      name: "x",
      target: "x",
      steps: [],
      finding: { id: "f", kind, summary: "s", elements: [{ text: "Total: NaN" }] },
    });
    return (await runSwift(source, fakeApp([node("text", shown)]))).tests[0].status;
  };
  expect(await status("raw-text", "Total: NaN")).toBe("failed");
  expect(await status("raw-text", "Total: 5")).toBe("passed");
  expect(await status("low-contrast", "Total: 5")).toBe("skipped");
});

const statusOf = async (app, steps, finding?) => {
  const { source, unexpressed } = xcuitestOf({ name: "x", target: "x", steps, finding });
  const { tests, failures } = await runSwift(source, app);
  expect([unexpressed, failures.filter(({ text }) => !/XCTAssert|no_effect|wait/i.test(text))]).toEqual([[], []]);
  return tests[0].status;
};

test.each([
  ["unnamed-control", { name: "" }, { name: "Share" }],
  ["small-target", { box: { x: 0, y: 0, width: 12, height: 12 } }, {}],
])("the test of a %s fails until it is mended", async (kind, fault, mend) => {
  const button = node("button", "Go", { box: { x: 0, y: 0, width: 44, height: 44 } });
  const finding = { id: "f", kind, summary: "s", elements: [{ ...button, ...fault }] };
  expect(await statusOf(fakeApp([{ ...button, ...fault }]), [], finding)).toBe("failed");
  expect(await statusOf(fakeApp([{ ...button, ...mend }]), [], finding)).toBe("passed");
});

test.concurrent.each([
  ["failed", () => {}],
  ["passed", (_, app) => app.add(node("text", "Done"))],
])("the test of a dead control has %s", async (status, react) => {
  const finding = { id: "f", kind: "dead-control", summary: "s", elements: [] };
  const app = fakeApp([node("button", "Go")], { react });
  expect(await statusOf(app, [{ verb: "press", target: "Go" }], finding)).toBe(status);
});

test.concurrent.each([
  [{ verb: "expect", target: "Count", state: "text", text: "10" }, "passed"],
  [{ verb: "expect", target: "Count", state: "text", text: "1" }, "failed"],
  [{ verb: "expect-count", target: "Pear", is: "=", value: "2" }, "passed"],
  [{ verb: "expect-count", target: "listitem:Pear", is: "=", value: "2" }, "passed"],
  [{ verb: "expect-count", target: { role: "listitem", name: "Pear" }, is: "<", value: "2" }, "failed"],
])("%j has %s", async (step, status) => {
  const app = fakeApp([node("text", "Count: 10"), node("listitem", "Pear"), node("listitem", "Pear")]);
  expect(await statusOf(app, [step])).toBe(status);
});

test("a finding whose journey has lost its assertion does not pass", async () => {
  const finding = { id: "f", kind: "lost-data", summary: "s", elements: [], assertion: "expect Oslo" };
  const { source } = xcuitestOf({ name: "x", target: "x", steps: [], finding });
  expect((await runSwift(source)).tests[0].status).toBe("skipped");
});
