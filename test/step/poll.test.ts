import { describe, expect, it } from "vitest";
import { fakeApp, node } from "../support/fake-app.js";

const native = (nodes, react?) => fakeApp(nodes, { react, capabilities: { surface: "desktop", settles: false } });
const AT = { x: 20, y: 20, width: 100, height: 30 };

describe.concurrent("an app that cannot follow its own effects", () => {
  it("is waited for while a new spinner shows", async () => {
    const spinner = node("progressbar", "");
    const app = native([node("button", "Load")], (_, it) => {
      it.add(spinner);
      setTimeout(() => it.edit(spinner, { role: "text", name: "Loaded" }), 1200);
    });
    expect((await app.press("Load")).diff.lines).toEqual(['+ text "Loaded"']);
  });

  it("never has a ticking clock taken for an effect", async () => {
    const clock = node("text", "0 s");
    const app = native([node("button", "Dead"), clock]);
    let ticks = 0;
    const timer = setInterval(() => app.edit(clock, { name: `${++ticks} s` }), 400);
    const verdicts = [(await app.press("Dead")).verdict, (await app.press("Dead")).verdict];
    clearInterval(timer);
    expect(["no_effect", "unverified"]).toContain(verdicts[0]);
    expect(verdicts[1]).toBe("no_effect");
  });

  it("has a counter's one step counted", async () => {
    const counter = node("text", "Count 0");
    const app = native([node("button", "Add"), counter], (_, it) => it.edit(counter, { name: "Count 1" }));
    expect((await app.press("Add")).verdict).toBe("changed");
  });

  it.each([
    ["elsewhere", { x: 200, y: 300, width: 50, height: 50 }, "changed"],
    ["on the control alone", AT, "unverified"],
    ["as thin as a caret", { x: 200, y: 300, width: 1, height: 18 }, "no_effect"],
  ])("has a change of pixels %s judged", async (_, box, verdict) => {
    const app = native([node("button", "Draw", { box: AT })], (_, it) => void it.paint.push(box));
    expect((await app.press("Draw")).verdict).toBe(verdict);
  });
});
