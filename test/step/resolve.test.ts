import { describe, expect, it } from "vitest";
import { fakeApp, node } from "../support/fake-app.js";

const BOX = { x: 100, y: 200, width: 100, height: 40 };

function rows(...names) {
  return names.flatMap((name) => {
    const row = node("row", "");
    return [row, node("text", name, { parent: row.handle }), node("button", "Edit", { parent: row.handle })];
  });
}

describe("labels", () => {
  it("prefers an exact match, and lists equal ones with their rows", async () => {
    const app = fakeApp([node("button", "Save all"), node("button", "Save"), ...rows("Apples", "Pears")]);
    expect((await app.press("save")).element.name).toBe("Save");
    const outcome = await app.press("Edit");
    expect(outcome.verdict).toBe("ambiguous");
    expect(outcome.summary).toMatch(/e\d+ button "Edit" by "Apples"; e\d+ button "Edit" by "Pears"/);
    expect(app.sent).toHaveLength(1);
  });

  it("suggests a near miss", async () => {
    expect((await fakeApp([node("button", "Continue")]).press("Contine")).hint).toContain('"Continue"');
  });
});

describe("points", () => {
  const app = () =>
    fakeApp([node("button", "Go", { box: BOX })], { screen: { scale: 2, windowOrigin: { x: 1000, y: 50 } } });

  it.each(["150,220", "px:300,440", "n:0.375,0.275", "screen:1150,270"])(
    "reads %s as the control there",
    async (point) => {
      expect(await app().press(point)).toMatchObject({ element: { name: "Go" }, replay: { target: { name: "Go" } } });
    },
  );

  it("snaps only when asked, and says when a raw point is used", async () => {
    expect((await app().press({ x: 96, y: 220 }, { snap: true })).element.name).toBe("Go");
    const { element, rawPoint } = await app().press({ x: 96, y: 220 });
    expect([element, rawPoint]).toEqual([undefined, { x: 96, y: 220 }]);
  });

  it("refuses one outside the viewport, or from before the window moved", async () => {
    const moved = app();
    expect((await moved.press("900,20")).verdict).toBe("not_found");
    await moved.driver.capture();
    moved.screen.windowOrigin = { x: 900, y: 50 };
    expect((await moved.press("150,220")).verdict).toBe("stale");
    await moved.driver.capture();
    expect((await moved.press("150,220")).element.name).toBe("Go");
  });
});

describe("refs", () => {
  const refsOf = async ({ driver }) =>
    (await driver.observe()).nodes.filter((each) => each.actionable).map(driver.refOf);

  it("are stale once their element is gone, even beside its double", async () => {
    const app = fakeApp([node("button", "Go")]);
    const [ref] = await refsOf(app);
    app.screen.nodes = [node("button", "Go")];
    expect((await app.press(ref)).verdict).toBe("stale");
    expect((await app.press("e99")).verdict).toBe("not_found");
  });

  it("are stale when a list reuses the element for another row", async () => {
    const app = fakeApp(rows("Apples"));
    const [ref] = await refsOf(app);
    app.edit(app.screen.nodes[1], { name: "Plums" });
    expect((await app.press(ref)).verdict).toBe("stale");
    expect(await refsOf(app)).not.toContain(ref);
    expect((await app.press(ref)).verdict).toBe("stale");
  });

  it("and marks find their row in the next process, or are stale", async () => {
    const first = fakeApp(rows("Apples", "Pears"), { remember: true });
    const { marks } = await first.driver.annotate();
    await first.driver.close();

    const second = fakeApp(rows("Pears", "Plums"), { remember: true });
    expect((await second.press(marks[0].ref)).verdict).toBe("stale");
    expect((await second.press("mark:1")).verdict).toBe("stale");
    await second.press("mark:2");
    expect(second.sent.map(({ target }) => target.handle)).toEqual([second.screen.nodes[2].handle]);
  });
});

it("numbers disabled controls, and nothing covered or behind a modal", async () => {
  const states = [
    {},
    { disabled: true },
    { visibility: "blocked" },
    { visibility: "covered" },
    { visibility: "offscreen" },
  ];
  const { legend } = await fakeApp(states.map((state, i) => node("button", `B${i}`, state))).driver.annotate();
  expect(legend).toEqual(['1: e1 button "B0"', '2: e2 button "B1" [disabled]']);
});

it("a replay opens the app's own pages on whatever port it has then", async () => {
  const { driver } = fakeApp([], { screen: { url: "http://localhost:3000/" } });
  const replayed = async (url) => (await driver.step({ verb: "open", url })).replay.url;
  expect(await replayed("http://localhost:3000/cart?step=2")).toBe("/cart?step=2");
  expect(await replayed("http://localhost:4000/cart")).toBe("http://localhost:4000/cart");
});

it.each([
  ["http://localhost/cart", "http://localhost/cart", true],
  ["http://localhost/cart", "http://localhost/shop", false],
  ["http://localhost/#", "http://localhost/#", false],
])("two links to %s and %s are one: %s", async (first, second, found) => {
  const { driver } = fakeApp([node("link", "Cart", { href: first }), node("link", "Cart", { href: second })]);
  expect(await driver.resolve("Cart")).toMatchObject({ found });
});

it.each(["Sign in", "submit:"])("an assertion about a form presses its button, named %s", async (target) => {
  const button = node("button", "Sign in", { submits: true, form: "f" });
  const app = fakeApp([node("tab", "Sign in"), button]);
  await app.driver.step({ verb: "expect-form", target, result: "refused", seconds: 0 });
  expect(app.sent).toMatchObject([{ target: { handle: button.handle } }]);
});
