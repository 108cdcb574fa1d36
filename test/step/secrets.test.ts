import { expect, it } from "vitest";
import { variablesIn } from "../../src/core/template.js";
import { decode } from "../../src/image/raster.js";
import { fakeApp, node } from "../support/fake-app.js";

const SHOWN = { x: 200, y: 20, width: 100, height: 20 };

function echoing(field, variables = {}) {
  const react = (action, app) => {
    app.edit(action.target, { value: field.secure ? "•".repeat(action.value.length) : action.value });
    app.add(node("text", `Hello ${action.value}`, { box: SHOWN }));
    return { events: [{ type: "log", level: "error", text: encodeURIComponent(action.value) }] };
  };
  return fakeApp([field], { react, variables });
}

it("sends a secret to the app, and knows it wherever it shows", async () => {
  const app = echoing(node("textbox", "Token"), { TOKEN: "plum & 7Qx" });
  const outcome = await app.driver.step({ verb: "set", target: "Token", value: "{{TOKEN}}" });
  expect(app.sent[0]).toMatchObject({ value: "plum & 7Qx", options: { secret: true } });
  expect(outcome).toMatchObject({ verdict: "changed", replay: { value: "{{TOKEN}}" } });
  expect(JSON.stringify(app.driver.secrets.redactDeep([outcome, await app.driver.observe()]))).not.toContain("7Qx");
  expect((await app.driver.step({ verb: "wait", any: ["Hello {{TOKEN}}"] })).verdict).toBe("satisfied");
  const { data, width } = await decode((await app.driver.capture()).png);
  expect([30, 300].map((y) => data[(y * width + 250) * 4])).toEqual([40, 255]);
});

it("refuses a missing variable before anything is sent", async () => {
  const app = echoing(node("textbox", "Token"));
  await expect(app.driver.step({ verb: "set", target: "Token", value: "{{NOPE}}" })).rejects.toThrow(/NOPE/);
  expect(app.sent).toEqual([]);
});

it("hides a password that is written out, even where its field is not found, but not a made-up one", async () => {
  const set = async (target, options?) => {
    const { driver } = echoing(node("textbox", "Code", { secure: true }));
    return driver.secrets.redactDeep(await driver.step({ verb: "set", target, value: "tr0ub4dor" }, options));
  };
  expect(JSON.stringify(await set("Code"))).not.toContain("tr0ub4dor");
  expect(JSON.stringify(await set("Password"))).not.toContain("tr0ub4dor");
  expect((await set("Code", { madeUp: true })).replay.value).toBe("tr0ub4dor");
});

it("never reads a variable because the app shows its name", async () => {
  const app = fakeApp([node("button", "{{TOKEN}}")], { variables: { TOKEN: "plum-7Qx" } });
  expect((await app.press({ role: "button", name: "{{TOKEN}}" })).verdict).toBe("no_effect");
  expect(app.driver.secrets.values).toEqual([]);
});

it("replays what a planner typed and pressed as the same text, whatever braces it holds", async () => {
  const field = node("textbox", "Name {{TOKEN:-x}}");
  const app = echoing(field, { TOKEN: "plum-7Qx" });
  const value = "{{TOKEN}} {{'{{'}} {{{TOKEN}}}";
  const { replay } = await app.driver.step({ verb: "set", target: { handle: field.handle }, value }, { literal: true });
  expect(variablesIn(replay)).toEqual([]);
  await app.driver.step(replay);
  expect(app.sent).toMatchObject([{ value }, { value, options: { secret: false } }]);
  expect(app.driver.secrets.values).toEqual([]);
});

it("gives planners and locators the app's own words, though a password is one of them", async () => {
  const app = fakeApp([node("button", "admin", { href: "http://localhost/admin/orders" })]);
  app.driver.secrets.addPassword("admin");
  expect((await app.driver.observe()).nodes).toMatchObject([{ name: "admin", href: "http://localhost/admin/orders" }]);
  expect((await app.press({ role: "button", name: "{{PASSWORD}}" })).verdict).toBe("no_effect");
});

it("finds an element by a masked key that has changed since, unless two could be meant", async () => {
  const copy = (end) => node("button", `Copy sk_test_${end.repeat(8)}`);
  const masked = { role: "button", name: "Copy {{MASKED_000001}}" };
  expect((await fakeApp([copy("ab1")]).press(masked)).verdict).toBe("no_effect");
  expect((await fakeApp([copy("ab1"), copy("cd2")]).press(masked)).verdict).toBe("not_found");
});

it("paints over a key that nobody declared", async () => {
  const app = fakeApp([node("text", `Key: sk_test_${"ab1".repeat(8)}`, { box: SHOWN })]);
  const { data, width } = await decode((await app.driver.capture()).png);
  expect([30, 300].map((y) => data[(y * width + 250) * 4])).toEqual([40, 255]);
});

it("does not let a password field that the app filled stand for the variable PASSWORD", async () => {
  const fields = [node("textbox", "Code", { secure: true, value: "•••" }), node("textbox", "Name")];
  const { driver } = fakeApp(fields, { queries: { secureValues: async () => ["plum-7Qx"] } });
  const outcome = await driver.step({ verb: "set", target: "Name", value: "plum-7Qx" }, { literal: true });
  expect(variablesIn(driver.secrets.redactDeep(outcome.replay))).toEqual([expect.stringMatching(/^MASKED_\d+$/)]);
});

it("keeps a step whose password is a fallback fit to be made again", async () => {
  const app = fakeApp([node("textbox", "Password", { secure: true })]);
  const outcome = await app.driver.step({ verb: "set", target: "Password", value: "{{DEMO:-open-sesame-1}}" });
  expect(app.driver.secrets.redactDeep(outcome).action.value).toBe("{{DEMO:-open-sesame-1}}");
});
