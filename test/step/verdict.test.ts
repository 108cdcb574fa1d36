import { describe, expect, it } from "vitest";
import { fakeApp, node } from "../support/fake-app.js";

const pressWith = (react, more = {}, screen = {}) =>
  fakeApp([node("button", "Go", more)], { react, screen }).press("Go");

describe("a press", () => {
  it("is changed when the tree changes, with a diff", async () => {
    const outcome = await pressWith((_, app) => app.add(node("text", "Done")));
    expect(outcome).toMatchObject({ verdict: "changed", diff: { lines: ['+ text "Done"'], added: 1 } });
  });

  it("has no effect when only a clock ticked", async () => {
    const clock = node("text", "12:00:01");
    const react = (_, app) => {
      app.edit(clock, { name: "12:00:02" });
      return { settling: { ambient: [clock.handle] } };
    };
    expect((await fakeApp([node("button", "Go"), clock], { react }).press("Go")).verdict).toBe("no_effect");
  });

  it("has no effect when the same thing is drawn anew", async () => {
    const react = (_, app) => {
      app.screen.nodes = [node("button", "Go")];
    };
    expect((await pressWith(react)).verdict).toBe("no_effect");
  });

  it("does not count the focus on a button, or an empty fragment", async () => {
    const react = (action, app) => {
      app.edit(action.target, { focused: true });
      app.screen.url = "http://localhost/#";
    };
    expect((await pressWith(react, {}, { url: "http://localhost/" })).verdict).toBe("no_effect");
  });

  it("counts the focus entering a field, and is satisfied the second time", async () => {
    const app = fakeApp([node("textbox", "Name")], {
      react: (action, it) => it.edit(action.target, { focused: true }),
    });
    expect((await app.press("Name")).verdict).toBe("changed");
    expect((await app.press("Name")).verdict).toBe("satisfied");
  });

  const request = { type: "request", method: "POST", url: "http://localhost/save", resource: "fetch" };
  it.each([
    [{ events: [{ ...request, status: 500 }] }, "no_effect", /500/],
    [{ events: [{ type: "download", name: "a.csv" }] }, "changed", /a\.csv/],
    [{ events: [{ type: "held", method: "POST", url: "https://a.example/", why: "write" }] }, "rejected", /held back/],
    [{ events: [{ type: "held", method: "GET", url: "https://a.example/", why: "offline" }] }, "unverified", /offline/],
    [{ status: "unknown", detail: "the tool said nothing" }, "unverified", /said nothing/],
    [{ settling: { unsettled: "a request" } }, "unverified", /busy/],
    [{ settling: { doubt: "the canvas was animating" } }, "unverified", /animating/],
    [{ settling: { repainted: "a canvas was drawn on" } }, "changed", /canvas/],
    [{ status: "intercepted", detail: "a banner covers it" }, "intercepted", /banner/],
  ])("with %j is %s", async (facts, verdict, summary) => {
    expect(await pressWith(() => facts)).toMatchObject({ verdict, summary: expect.stringMatching(summary) });
  });

  it.each([
    ["crashed", "crashed"],
    ["exited", "exited"],
    ["frozen", "unverified"],
  ])("that leaves the app %s is %s, whatever else changed", async (presence, verdict) => {
    const react = (_, app) => {
      app.screen = { ...app.screen, presence, nodes: [] };
    };
    expect((await pressWith(react)).verdict).toBe(verdict);
  });

  it("is satisfied on the tab that is selected", async () => {
    expect((await fakeApp([node("tab", "One", { selected: true })]).press("One")).verdict).toBe("satisfied");
  });

  it("looks a label up again when its element was redrawn before the input", async () => {
    const react = (_, app) => {
      if (app.sent.length > 1) return app.add(node("text", "Done"));
      app.screen.nodes = [node("button", "Go")];
      return { status: "stale", detail: "it was redrawn" };
    };
    expect((await pressWith(react)).verdict).toBe("changed");
  });
});

describe("a field", () => {
  const setTo = (value, kept, more = {}) =>
    fakeApp([node("textbox", "Code", more)], {
      react: (action, app) => app.edit(action.target, { value: kept }),
    }).driver.step({
      verb: "set",
      target: "Code",
      value,
    });

  it("is read back", async () => {
    expect((await setTo("abc", "abc")).verdict).toBe("changed");
    expect((await setTo("abc", "abc", { value: "abc" })).verdict).toBe("satisfied");
    expect(await setTo("abcdef", "abc")).toMatchObject({
      verdict: "unverified",
      summary: expect.stringContaining('"abc"'),
    });
  });

  it("that drops typed text is unverified", async () => {
    const app = fakeApp([node("textbox", "Code", { focused: true, value: "a" })]);
    expect((await app.driver.step({ verb: "type", text: "a" })).verdict).toBe("unverified");
  });
});

it("says how far a scroll went, and shows what came into view", async () => {
  const below = node("button", "Below", { visibility: "offscreen" });
  const react = (_, app) => {
    const moved = 120 - app.screen.scroll.y;
    app.screen.scroll = { ...app.screen.scroll, y: 120 };
    app.edit(below, { visibility: "visible" });
    return { scrolled: { x: 0, y: moved } };
  };
  const { driver } = fakeApp([below], { react, screen: { scroll: { x: 0, y: 0, maxX: 0, maxY: 120 } } });
  const first = await driver.step({ verb: "scroll", dx: 0, dy: 400 });
  expect(first).toMatchObject({ verdict: "changed", summary: "scrolled 120 down" });
  expect(first.diff.lines).toEqual(['+ e1 button "Below"']);
  expect((await driver.step({ verb: "scroll", dx: 0, dy: 400 })).verdict).toBe("no_effect");
});

it("does not claim that a permission was set without proof", async () => {
  const { driver } = fakeApp([node("text", "Hello")]);
  expect((await driver.step({ verb: "permission", name: "camera", state: "grant" })).verdict).toBe("unverified");
});
