import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { TIMEOUT_MS } from "../../../executors/web/browsing.js";
import { webRig } from "./rig.js";

const rig = webRig();
const go = (script: string) => `<button onclick="${script}">Go</button>`;

describe("large pages", () => {
  it("tells one changed cell among 5,000 rows, and bounds the diff of them all", async () => {
    const rows = Array.from({ length: 5000 }, (_, n) => `<tr><td>Row ${n}<td id="c${n}">open`).join("");
    await rig.show(
      `${go("c4000.textContent = 'shut'")}<button onclick="t.remove()">Clear</button><table id="t">${rows}</table>`,
    );
    expect((await rig.step("press:Go")).diff.lines).toEqual([
      expect.stringMatching(/^- .*open/),
      expect.stringMatching(/^\+ .*shut/),
    ]);
    const { diff } = await rig.step("press:Clear");
    expect(diff.removed).toBeGreaterThanOrEqual(10_000);
    expect(diff.lines.length).toBeLessThanOrEqual(60);
  });

  it("cuts the picture of a 50,000-pixel page, and reaches its end", async () => {
    await rig.show(
      `<div style="height:50000px"></div><div style="height:50px;background:#f00"></div>${go("say('Done')")}`,
    );
    const { executor } = rig.driver;
    expect((await executor.capture({ full: true })).box.height).toBe(16_000);
    const { png } = await executor.capture({ clip: { x: 100, y: 50_030, width: 10, height: 10 } });
    expect([...(await sharp(png).raw().toBuffer()).subarray(0, 3)]).toEqual([255, 0, 0]);
    await rig.expectSteps([["press:Go", "changed", /Done/]]);
  });

  it("says what it skipped of a very deep tree", async () => {
    const { skipped } = await rig.show(`${go("say('Done')")}${"<div>".repeat(480)}Deep${"</div>".repeat(480)}`);
    expect(skipped).toEqual([expect.stringMatching(/nested more than 400/)]);
    await rig.expectSteps([["press:Go", "changed", /Done/]]);
  });
});

describe("storms", () => {
  it("of console lines keep their end, and an error among them", async () => {
    await rig.show(go("for (let n = 1; n <= 2e5; n++) console[n === 1e5 ? 'error' : 'log']('Line', n); say('Done')"));
    await rig.expectSteps([["press:Go", "changed", /Line 100000/]]);
    const { events } = await rig.driver.query("events", { from: 0 });
    expect(events.slice(-101).map(({ text }) => text)).toEqual([
      "proofwalk left out 197899 calls of console.log.",
      ...Array.from({ length: 100 }, (_, n) => `Line ${199_901 + n}`),
    ]);
    expect(events.find(({ text }) => text === "Line 1").source).toContain(rig.site.url);
  });

  it("of dialogs end", async () => {
    await rig.show(go("for (let i = 0; i < 60; i++) alert(i); say('Calm')"));
    await rig.step("press:Go");
    let answers = 0;
    for (; (await rig.driver.observe()).dialog; answers++) await rig.step("dialog:accept");
    expect(answers).toBeLessThanOrEqual(10);
    await rig.expectSteps([["wait:Calm", "satisfied"]]);
  });

  it("of tabs are cut short", async () => {
    await rig.show(go("for (let i = 0; i < 16; i++) window.open()"));
    await rig.step("press:Go");
    expect((await rig.driver.observe()).windows.length).toBeLessThanOrEqual(12);
  });

  it("of reloads end in a verdict", async () => {
    await rig.show(`<a href="/again">Go</a>`);
    rig.site.routes["/again"] = "<script>location.reload()</script>";
    expect(await rig.step("press:Go", { settleMs: 500 })).toMatchObject({ verdict: "changed" });
  });

  it("of reloads can be left", async () => {
    rig.site.routes["/again"] = "<script>location.reload()</script>";
    for (let round = 0; round < 6; round++) {
      await rig.step("open:/again", { settleMs: 100 });
      await rig.step("open:/next", { settleMs: 1000 });
      await expect.poll(async () => (await rig.driver.observe()).url, { timeout: 20_000 }).toMatch(/next$/);
    }
  });
});

describe("a page that fails", () => {
  it("is told as frozen, and opened again", async () => {
    await rig.show(go("for (let n = 0; ; n++) console.log(n)"));
    const { page } = TIMEOUT_MS;
    TIMEOUT_MS.page = 3000;
    const pressed = await rig.step("press:Go").finally(() => (TIMEOUT_MS.page = page));
    expect(pressed).toMatchObject({ verdict: "unverified", summary: "the app has stopped responding" });
    await rig.expectSteps([
      ["press:Go", "not_delivered"],
      ["open:/next", "changed"],
      ["expect:The next page", "satisfied"],
    ]);
  });

  it("is told as crashed, and restarted", async () => {
    await rig.show("<h1>Alive</h1>");
    const { tab } = rig.driver.executor.app.context;
    tab.session.send("Page.crash").catch(() => {});
    await expect.poll(async () => (await rig.driver.observe()).presence, { timeout: 30_000 }).toBe("crashed");
    await rig.expectSteps([
      ["key:Tab", "crashed"],
      ["restart", "changed"],
    ]);
  });
});
