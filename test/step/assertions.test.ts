import { describe, expect, it, vi } from "vitest";
import { parseSteps } from "../../src/commands/steps/parse.js";
import { didNotHold, letsStepsGoOn } from "../../src/core/outcome.js";
import { outcomeText } from "../../src/snapshot/outcome-text.js";
import { dateFromToday } from "../../src/snapshot/shared/dateFromToday.js";
import { formResult } from "../../src/snapshot/shared/formResult.js";
import { numberIn } from "../../src/snapshot/shared/numberIn.js";
import { fakeApp, node } from "../support/fake-app.js";

const at = (x, y) => ({ box: { x, y, width: 80, height: 20 } });

async function last(app, ...steps) {
  const outcomes = [];
  for (const action of parseSteps(steps)) outcomes.push(await app.driver.step({ ...action, seconds: 0 }));
  return outcomes.at(-1);
}

function trips(options = {}) {
  const [oslo, rome] = [node("row", ""), node("row", "")];
  const inRow = (row, ...nodes) => [row, ...nodes.map((each) => ({ ...each, parent: row.handle }))];
  const nodes = [
    node("text", "2", at(0, 0)),
    node("text", "Trips", at(0, 22)),
    node("text", "$1,250.50", at(200, 0)),
    node("text", "Budget", at(200, 22)),
    ...inRow(oslo, node("cell", "Oslo", at(0, 100)), node("cell", "Paid"), node("button", "Edit")),
    ...inRow(rome, node("cell", "Rome"), node("button", "Edit", { disabled: true }), node("button", "Pay")),
    node("textbox", "Name", { value: "Bergen" }),
    node("heading", "Imprint", { visibility: "offscreen", ...at(0, 5000) }),
  ];
  return fakeApp(nodes, { screen: { url: "http://localhost/trips" }, ...options });
}

it.each([
  ["expect:Oslo >> Paid", "satisfied"],
  ["expect:Rome >> Paid", "not_found"],
  ["expect:!Rome >> Paid", "satisfied"],
  ["expect:!Paris >> Paid", "unverified"],
  ["expect:!Oslo", "failed"],
  ["expect:2 Trips", "satisfied"],
  ["expect:!2 Trips", "failed"],
  ["expect:Bergen", "not_found"],
  ["expect:Trips=2", "satisfied"],
  ["expect:Trips=3", "failed"],
  ["expect:Name!=Bergen", "failed"],
  ["expect-number:Budget>1250", "satisfied"],
  ["expect-number:Budget<=1,250", "failed"],
  ["expect-number:Name=1", "unverified"],
  ["expect-count:Edit=2", "satisfied"],
  ["expect-count:row:>=3", "failed"],
  ["expect-count:Oslo >> button:!=1", "failed"],
  ["expect-state:Rome >> Edit=disabled", "satisfied"],
  ["expect-state:Edit >> #1=disabled", "failed"],
  ["expect-state:Edit=disabled", "ambiguous"],
  ["expect-state:Pay=in-view", "satisfied"],
  ["expect-state:Imprint=in-view", "failed"],
  ["expect-order:Oslo|Rome", "satisfied"],
  ["expect-order:Rome|Oslo", "failed"],
  ["expect-url:/trips", "satisfied"],
  ["expect-url:!/trips", "failed"],
  ["expect-refused:Rome >> Edit", "satisfied"],
  ["expect-accepted:Rome >> Edit", "failed"],
  ["?press:Accept cookies", "satisfied"],
])("%s is %s", async (step, verdict) => {
  expect((await last(trips(), step)).verdict).toBe(verdict);
});

it("takes no missing button, and no screen that cannot be read, for an assertion that failed", async () => {
  expect(didNotHold(await last(trips(), "expect-refused:Save"))).toBe(false);
  expect(didNotHold(await last(fakeApp([], { screen: { degenerate: true } }), "expect:Oslo"))).toBe(false);
  expect(didNotHold(await last(trips(), "expect:Paris"))).toBe(true);
});

it("compares with a kept value, which names no variable", async () => {
  const app = trips({ variables: { KEY: "hunter2hunter2" } });
  expect((await last(app, "keep-count:rows=Edit", "expect-number:Trips={{@rows}}")).verdict).toBe("satisfied");
  expect((await last(app, "expect-number:Trips={{@rows+1}}")).verdict).toBe("failed");
  app.add(node("textbox", "Note", { value: "{{KEY}}" }));
  await last(app, "keep:note=Note", "set:Name={{@note}}");
  expect(app.sent.at(-1).value).toBe("{{KEY}}");
  await expect(last(app, "expect:{{@other}}")).rejects.toThrow("was not kept");
});

it("expands forms and repeats, and refuses an optional assertion", () => {
  expect(parseSteps(["form:A=1|B >> C=2", { form: { D: 3 } }, "2*key:Tab"]).map((it) => it.value ?? it.keys)).toEqual([
    "1",
    "2",
    "3",
    "Tab",
    "Tab",
  ]);
  expect(() => parseSteps(["?expect:Oslo"])).toThrow("cannot be optional");
  expect(() => parseSteps(["expect-count:Edit"])).toThrow("needs a number");
  expect(() => parseSteps(["expect-state:Edit=big"])).toThrow("disabled");
});

it("gives a select's value to that select, and a caption to the field after it", async () => {
  const select = (value) => node("combobox", "", { value, actionable: true });
  const [first, second, third] = [select("Industry"), select("Size"), select("Any")];
  const nodes = [
    first,
    node("generic", "Industry", { parent: first.handle, actionable: true }),
    second,
    node("text", "Size"),
    third,
  ];
  const app = fakeApp(nodes);
  await last(app, "set:Industry=Tech", "set:Size=Large");
  expect(app.sent.map(({ target }) => target.handle)).toEqual([first.handle, third.handle]);
});

it("waits for a toast to leave the button that it covers", async () => {
  const toast = node("status", "Saved");
  const button = node("button", "Next", { visibility: "covered", coveredBy: toast.handle });
  const app = fakeApp([button, toast], { capabilities: { surface: "desktop" } });
  setTimeout(() => app.edit(button, { visibility: "visible" }), 20);
  await app.press("Next");
  expect(app.sent).toHaveLength(1);
});

it.each([
  ["Escape", true],
  ["Enter", false],
])("goes on after %s had no effect: %s", async (keys, goesOn) => {
  expect(letsStepsGoOn(await trips().driver.step({ verb: "key", keys }))).toBe(goesOn);
});

it("says a value once, and keeps the count that changed when the diff is cut", async () => {
  const [field, total] = [node("textbox", "Search", { value: "" }), node("text", "Showing 8 of 8")];
  const react = ({ value }, app) => {
    const rows = Array.from({ length: 80 }, (_, i) =>
      node("text", `A result with a long name, the ${"x".repeat(i + 1)}`),
    );
    app.screen.nodes = [{ ...field, value }, ...rows, { ...total, name: "Showing 3 of 8" }];
  };
  const text = outcomeText(await last(fakeApp([field, total], { react }), "set:Search=fjord"), 600);
  expect(text.match(/fjord/g)).toHaveLength(1);
  expect(text).toContain("Showing 3 of 8");
});

it.each([
  ["Total: -$1,299.50", -1299.5],
  ["1.299,50 €", 1299.5],
  ["$-5", -5],
  ["0,125", 0.125],
  ["Size-5", 5],
  ["4.8 (120 reviews)", 4.8],
])("reads %s as %d", (text, number) => expect(numberIn(text)).toBe(number));

it("counts dates from today", () => {
  vi.useFakeTimers({ now: new Date(2027, 0, 31) });
  expect([
    dateFromToday(1, "d", "YYYY-MM-DD"),
    dateFromToday(1, "m", "MMM D"),
    dateFromToday(-1, "w", "M/D/YYYY"),
  ]).toEqual(["2027-02-01", "Feb 28", "1/24/2027"]);
  vi.useRealTimers();
});

describe("what an app made of a form", () => {
  const filled = [{ name: "Title", value: "Missing cat" }];
  const cleared = [{ name: "Title", value: "" }];
  it.each([
    ["refused", filled, ["Title is too short"]],
    ["refused", cleared, ["Missing cat already exists"]],
    ["refused", [{ ...filled[0], invalid: true }], []],
    ["accepted", filled, ["Saved"]],
    ["accepted", [{ ...cleared[0], invalid: true }], ["Missing cat", "Required skills"]],
    ["accepted", [], ["Missing cat", "Required skills"]],
    ["ignored", filled, []],
    ["unclear", filled, ["Are you sure?"]],
    ["unclear", cleared, ["Ugyldig tittel"]],
    ["broken", [], ["Page not found"]],
  ])("is %s with the fields %j and the new texts %j", (is, fields, came) => {
    const before = { fields: filled, texts: ["Posts"], alerts: [] };
    expect(formResult(before, { fields, texts: ["Posts", ...came], alerts: [] }).is).toBe(is);
  });
});

it("skips an optional answer where no dialog is open", async () => {
  const app = trips({ react: () => ({ status: "not_delivered", detail: "no dialog is open" }) });
  expect(await last(app, "?dialog:accept")).toMatchObject({
    verdict: "satisfied",
    summary: expect.stringMatching(/^skipped/),
  });
  expect((await last(app, "dialog:accept")).verdict).not.toBe("satisfied");
});
