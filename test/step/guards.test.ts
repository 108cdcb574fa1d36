import { describe, expect, it } from "vitest";
import { fakeApp, node } from "../support/fake-app.js";

const POLICY = { origins: ["https://shop.example"], allowWrites: false, allowDestructive: false, allowCursor: false };
const SITE = { screen: { url: "https://shop.example/" }, capabilities: { intercepts: true } };

async function refusal(app, action, options?) {
  const outcome = await app.driver.step(action, options);
  expect(app.sent).toEqual([]);
  return outcome.guard ?? outcome.verdict;
}

describe("nothing is sent", () => {
  const press = { verb: "press", target: "Go" };
  const go = (more?) => [node("button", "Go", more)];
  const dialog = { type: "confirm", message: "Sure?" };
  const phone = { capabilities: { surface: "mobile" } };

  it.each([
    ["to a disabled control", go({ disabled: true }), {}, press, "disabled"],
    [
      "to a read-only field",
      [node("textbox", "Id", { readonly: true })],
      {},
      { verb: "set", target: "Id", value: "1" },
      "read-only",
    ],
    ["past a native dialog", go(), { screen: { dialog } }, press, "intercepted"],
    ["to an app that is not in front", go(), { screen: { presence: "background" } }, press, "foreground"],
    ["to a frozen app", go(), { screen: { presence: "frozen" } }, press, "not_delivered"],
    ["to a dead app", go(), { screen: { presence: "crashed" } }, press, "crashed"],
    ["behind a modal", go({ visibility: "blocked" }), phone, press, "intercepted"],
    [
      "under the keyboard",
      go(),
      { ...phone, screen: { keyboard: { x: 0, y: 0, width: 400, height: 800 } } },
      press,
      "intercepted",
    ],
    ["for a verb that is not offered", go(), {}, { verb: "push", payload: "{}" }, "unsupported"],
    ["to a dialog that is not there", go(), {}, { verb: "dialog", answer: "accept" }, "not_found"],
  ])("%s", async (_, nodes, options, action, expected) => {
    expect(await refusal(fakeApp(nodes, options), action)).toBe(expected);
  });

  it("to the text on a disabled control", async () => {
    const control = node("button", "", { disabled: true });
    expect(await refusal(fakeApp([control, node("text", "Go", { parent: control.handle })]), press)).toBe("disabled");
  });
});

describe("the safe area", () => {
  const phone = (nodes = []) =>
    fakeApp(nodes, {
      capabilities: { surface: "mobile" },
      screen: { insets: { top: 50, right: 0, bottom: 30, left: 40 } },
    });

  it("refuses a tap or a drag in the margins", async () => {
    expect(await refusal(phone(), { verb: "press", target: "200,10" })).toBe("safe-area");
    expect(await refusal(phone(), { verb: "drag", target: "200,400", to: "200,790" })).toBe("safe-area");
  });

  it("lets the back-swipe and --edge through", async () => {
    const app = phone();
    await app.driver.step({ verb: "drag", target: "2,400", to: "300,400" });
    await app.driver.step({ verb: "press", target: "200,10", edge: true });
    expect(app.sent).toHaveLength(2);
  });

  it("aims at the part of a control that is inside", async () => {
    const app = phone([node("button", "Top", { box: { x: 100, y: 0, width: 100, height: 70 } })]);
    await app.press("Top");
    expect(app.sent[0].target.point).toEqual({ x: 150, y: 60 });
  });
});

describe("a planner", () => {
  const form = () => [
    node("textbox", "Email", { form: "f", focused: true }),
    node("button", "Join", { form: "f", submits: true }),
  ];
  const desktop = { capabilities: { surface: "desktop", userFiles: true } };
  const cases = [
    ["origin", [node("link", "Docs", { href: "https://other.example/" })], SITE, { verb: "press", target: "Docs" }],
    ["origin", [], SITE, { verb: "open", url: "//other.example/" }],
    ["origin", [], SITE, { verb: "open", url: "file:///etc/hosts" }],
    ["origin", [], SITE, { verb: "open", url: "javascript:void 0" }],
    ["writes", form(), SITE, { verb: "press", target: "Join" }],
    ["writes", form(), SITE, { verb: "key", keys: "Enter" }],
    ["writes", form(), SITE, { verb: "type", text: "a@b.example\n" }],
    ["writes", [node("button", "Like")], { screen: SITE.screen }, { verb: "press", target: "Like" }],
    ["irreversible", [node("button", "Slett konto")], SITE, { verb: "press", target: "Slett konto" }],
    ["irreversible", [node("button", "Delete", { focused: true })], SITE, { verb: "key", keys: "Space" }],
    ["irreversible", [], SITE, { verb: "open", url: "/account/logout" }],
    [
      "irreversible",
      [],
      { screen: { dialog: { type: "confirm", message: "Delete it?" } } },
      { verb: "dialog", answer: "accept" },
    ],
    ["irreversible", [], desktop, { verb: "key", keys: "Control+Q" }],
    ["irreversible", [], desktop, { verb: "menu", path: ["File", "Save"] }],
    ["cursor", [node("button", "Go")], desktop, { verb: "cursorclick", target: "Go" }],
  ];

  it.each(cases)("is held by the %s guard, and a user is not (%#)", async (guard, nodes, options, action) => {
    const app = fakeApp(nodes, options);
    expect((await app.driver.preview(action, { policy: POLICY })).refusal.guard).toBe(guard);
    expect(await refusal(app, action, { policy: POLICY })).toBe(guard);
    await app.driver.step(action);
    expect(app.sent).toHaveLength(1);
  });

  it("submits forms on loopback, and elsewhere has its writes held", async () => {
    const local = fakeApp(form(), { screen: { url: "http://localhost:3000/" } });
    await local.press("Join", { policy: POLICY });
    const remote = fakeApp([node("button", "Like")], SITE);
    await remote.press("Like", { policy: POLICY });
    const held = (app) => app.sent[0].options.requests.judge({ method: "POST", url: app.screen.url });
    expect([local, remote].map(held)).toEqual([undefined, "write"]);
  });

  it.each([true, false])("does something irreversible only on a person's yes (%s)", async (answer) => {
    const app = fakeApp([node("button", "Pay now")], SITE);
    const asked = [];
    const policy = { ...POLICY, confirm: async (question) => asked.push(question) && answer };
    await app.driver.preview({ verb: "press", target: "Pay now" }, { policy });
    await app.press("Pay now", { policy });
    expect(asked).toEqual([expect.stringContaining('"Pay now"')]);
    expect(app.sent).toHaveLength(answer ? 1 : 0);
  });
});
