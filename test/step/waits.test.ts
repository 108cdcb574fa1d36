import { describe, expect, it } from "vitest";
import { fakeApp, node } from "../support/fake-app.js";

describe("wait", () => {
  it("returns on the first match that is enabled", async () => {
    const button = node("button", "Continue", { disabled: true });
    const app = fakeApp([button, node("text", "Press Continue to go on")]);
    const wait = (seconds) => app.driver.step({ verb: "wait", any: ["Continue"], seconds });
    expect(await wait(0)).toMatchObject({ verdict: "not_found", summary: expect.stringContaining("disabled") });
    setTimeout(() => app.edit(button, { disabled: false }), 50);
    expect((await wait(60)).verdict).toBe("satisfied");
  });

  it("fails at once on a ! match, and quotes it", async () => {
    const { driver } = fakeApp([node("text", "Dashboard"), node("text", "Invalid code, try again")]);
    const outcome = await driver.step({ verb: "wait", any: ["Dashboard"], fail: ["Invalid"], seconds: 3600 });
    expect(outcome).toMatchObject({
      verdict: "rejected",
      summary: expect.stringContaining('"Invalid code, try again"'),
    });
  });

  it("ends when it is interrupted", async () => {
    const outcome = await fakeApp([]).driver.step(
      { verb: "wait", any: ["Never"], seconds: 3600 },
      { signal: AbortSignal.timeout(20) },
    );
    expect(outcome.verdict).toBe("unverified");
  });
});

it.each([
  [{}, "Loading", "satisfied"],
  [{ degenerate: true }, "Loading", "unverified"],
  [{ presence: "frozen" }, "Loading", "unverified"],
  [{ presence: "crashed" }, "Loading", "crashed"],
  [{}, "e7", "not_found"],
])("gone on %j for %s is %s", async (screen, target, verdict) => {
  expect((await fakeApp([], { screen }).driver.step({ verb: "gone", target, seconds: 0 })).verdict).toBe(verdict);
});

it.each([
  ["Total", "10", "satisfied"],
  ["Total", "1", "failed"],
  ["Name", "Kiln", "satisfied"],
  ["Name", "Ki", "failed"],
])("expects the text of %s to be %s: %s", async (target, text, verdict) => {
  const { driver } = fakeApp([node("text", "Total 10"), node("textbox", "Name", { value: "Kiln" })]);
  expect((await driver.step({ verb: "expect", state: "text", target, text, seconds: 0 })).verdict).toBe(verdict);
});

describe("reveal", () => {
  function virtualList(start = 0) {
    const list = node("list", "", { box: { x: 0, y: 0, width: 400, height: 100 } });
    const at = (y) => [
      { ...list, scroll: { x: 0, y, maxX: 0, maxY: 900 } },
      ...[0, 1, 2, 3, 4].map((i) => node("button", `Row ${Math.floor(y / 20) + i}`, { parent: list.handle })),
    ];
    const react = ({ dy }, app) => {
      const from = app.screen.nodes[0].scroll.y;
      const to = Math.min(900, Math.max(0, from + dy));
      app.screen.nodes = at(to);
      return { scrolled: { x: 0, y: to - from } };
    };
    return fakeApp(at(start), { react, screen: { scroll: { x: 0, y: 0, maxX: 0, maxY: 0 } } });
  }

  it.each([
    [0, "Row 31", "changed"],
    [800, "Row 2", "changed"],
    [0, "Row 2", "satisfied"],
  ])("from %i finds %s: %s", async (start, target, verdict) => {
    expect(await virtualList(start).driver.step({ verb: "reveal", target })).toMatchObject({
      verdict,
      element: { name: target },
    });
  });

  it("leaves a list where it was when the row is not in it", async () => {
    const app = virtualList(400);
    expect((await app.driver.step({ verb: "reveal", target: "Row 99" })).verdict).toBe("not_found");
    expect(app.screen.nodes[0].scroll.y).toBe(400);
  });
});
