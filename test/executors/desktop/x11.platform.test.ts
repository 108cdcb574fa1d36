// The executor on real windows, on a desktop that it shares with a user.
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { platform } from "../../../executors/desktop/index.js";
import type { Action } from "../../../src/core/action.js";
import type { Driver } from "../../../src/core/driver.js";
import { centre } from "../../../src/core/geometry.js";
import { createDriver } from "../../../src/step/driver.js";
import { needsRig, type Rig, useRig } from "./rig.js";

type App = Awaited<ReturnType<Rig["launch"]>>;

const drive = async (app: string | number, window?: string) =>
  createDriver(await platform.open({ kind: "desktop", app: String(app), window }, {}));
const prints = (app: App, line: string) => expect.poll(app.output, { timeout: 20_000 }).toContain(`${line}\n`);

async function step(driver: Driver, action: Action, verdict: string) {
  const outcome = await driver.step(action);
  expect(outcome.verdict, outcome.summary).toBe(verdict);
  return outcome;
}

async function boxOf(driver: Driver, label: string) {
  await driver.observe();
  return (await driver.find(label))[0]?.box ?? expect.unreachable(`no ${label}`);
}

describe.runIf(needsRig())("on X11", () => {
  const rig = useRig();

  describe("a window that another covers", () => {
    let [app, cover, driver] = [] as unknown as [App, App, Driver];
    let userState: Awaited<ReturnType<Rig["userState"]>>;
    beforeAll(async () => {
      app = await rig.launch("sample-app", "Under");
      cover = await rig.launch("sample-app", "Over");
      for (const { window } of [app, cover]) await rig.xdotool("windowmove", "--sync", window, 200, 150);
      await rig.xdotool("windowactivate", "--sync", cover.window, "mousemove", 1500, 900);
      userState = await rig.userState();
      driver = await drive("sample-app", "Under");
    });
    afterAll(async () => {
      await driver?.close();
      await Promise.all([app?.stop(), cover?.stop()]);
    });
    const leftAlone = async () => {
      await expect.poll(rig.userState, { timeout: 20_000 }).toEqual(userState);
      expect(cover.output()).toBe("");
    };

    it("is not guessed at among its namesakes", async () => {
      await expect(drive("sample-app")).rejects.toThrow(new RegExp(`2 apps.*app:${app.pid}.*app:${cover.pid}`));
      expect((await platform.list()).found.map(({ target }) => target)).toEqual([`app:${app.pid}`, `app:${cover.pid}`]);
    });

    it("is driven with the focus and the pointer unmoved", async () => {
      await step(driver, { verb: "press", target: "Greet" }, "changed");
      await step(driver, { verb: "set", target: "Name", value: "Åse" }, "changed");
      await step(driver, { verb: "set", target: "Size", value: "Large" }, "changed");
      await step(driver, { verb: "set", target: "Volume", value: "7" }, "changed");
      await step(driver, { verb: "menu", path: ["Tools", "Sort", "By name"] }, "changed");
      expect((await step(driver, { verb: "scroll", dx: 0, dy: 100 }, "changed")).scrolled).toEqual({ x: 0, y: 100 });
      await prints(app, "hello\nsorted");
      await leftAlone();
    });

    it("has an icon-only button pressed by its number", async () => {
      const { marks } = await driver.annotate();
      const icon = marks.find(({ node }) => node.role === "button" && !node.name);
      await step(driver, { verb: "press", target: `mark:${icon?.mark}` }, "changed");
      await prints(app, "icon pressed");
      await leftAlone();
    });

    it("refuses what it is not to do, and says why", async () => {
      const guardOf = async (action: Action) => (await step(driver, action, "rejected")).guard;
      expect(await guardOf({ verb: "menu", path: ["Tools", "Merge"] })).toBe("disabled");
      expect(await guardOf({ verb: "set", target: "Serial", value: "x" })).toBe("read-only");
      const missing = await step(driver, { verb: "menu", path: ["Tools", "Split"] }, "not_delivered");
      expect(missing.hint).toContain('"Sort", "Merge"');
    });

    it("sends no key and no password to the window that has the focus", async () => {
      await step(driver, { verb: "key", keys: "F7" }, "rejected");
      await step(driver, { verb: "set", target: "Password", value: "tr0ub4dor" }, "rejected");
      await leftAlone();
    });

    it("refuses cursorclick, and the window on top gets no click", async () => {
      const outcome = await step(driver, { verb: "cursorclick", target: "Greet" }, "rejected");
      expect(outcome).toMatchObject({ guard: "topmost-window", summary: expect.stringContaining('"Over"') });
      await leftAlone();
    });

    it("says that its picture is missing", async () => {
      expect((await driver.capture()).unusable).toMatch(/black|covers/);
    });

    it("follows a dialog, and hands the focus back", async () => {
      await step(driver, { verb: "press", target: "Ask" }, "changed");
      expect((await driver.observe()).title).toBe("Question");
      await leftAlone();
      await step(driver, { verb: "dialog", answer: "accept" }, "changed");
      await prints(app, "answer True");
      await leftAlone();
    });

    it("reads a dialog around a very long table, and dismisses it without a key", async () => {
      await step(driver, { verb: "menu", path: ["Tools", "Ledger"] }, "changed");
      const { degenerate, skipped } = await driver.latest();
      expect([degenerate, skipped]).toEqual([undefined, [expect.stringMatching(/500\d entries/)]]);
      await step(driver, { verb: "dialog", answer: "dismiss" }, "changed");
      expect((await driver.latest()).title).toBe("Under");
      await leftAlone();
    });

    it("takes cursorclick and keys once it is raised, and the pointer is put back", async () => {
      await step(driver, { verb: "window", op: "raise" }, "changed");
      await step(driver, { verb: "cursorclick", target: centre(await boxOf(driver, "Pad")) }, "changed");
      await prints(app, "pad button 1");
      await driver.step({ verb: "key", keys: "F7" });
      await prints(app, "key F7");
      expect(await rig.userState()).toEqual({ focus: app.window, pointer: userState.pointer });
    });

    it("takes a right click, a double click and a drag without the pointer", async () => {
      await step(driver, { verb: "press", target: "Name", button: "right" }, "changed");
      expect((await driver.latest()).nodes).toContainEqual(
        expect.objectContaining({ role: "menuitem", name: "Paste" }),
      );
      await step(driver, { verb: "key", keys: "Escape" }, "changed");
      await driver.step({ verb: "press", target: "Idle", count: 2 });
      await prints(app, "idle pressed\nidle pressed");
      await step(driver, { verb: "drag", target: "Volume", to: "Notify" }, "changed");
      expect((await driver.find("Volume"))[0].value).toBe("0");
      expect((await rig.userState()).pointer).toBe(userState.pointer);
    });

    it("refuses a point that was taken before it moved", async () => {
      const point = centre(await boxOf(driver, "Greet"));
      await driver.capture();
      const seen = await driver.latest();
      await rig.xdotool("windowmove", "--sync", app.window, 700, 300);
      const delivery = await driver.executor.perform({ verb: "press", target: { point } }, { seen, settleMs: 1000 });
      expect(delivery.status).toBe("stale");
      await step(driver, { verb: "press", target: point }, "stale");
    });

    it("gives a verdict within 15 s while it is stopped, and keeps no input for later", async () => {
      const [printed, started] = [app.output(), Date.now()];
      process.kill(app.pid, "SIGSTOP");
      const outcome = await step(driver, { verb: "press", target: "Greet" }, "not_delivered").finally(() =>
        process.kill(app.pid, "SIGCONT"),
      );
      expect(Date.now() - started).toBeLessThan(15_000);
      expect(outcome.summary).toContain("frozen");
      await step(driver, { verb: "press", target: "Row 5" }, "changed");
      expect(app.output()).toBe(`${printed}row 5\n`);
    });

    it("is minimized and closed", async () => {
      await step(driver, { verb: "window", op: "minimize" }, "changed");
      await step(driver, { verb: "window", op: "close" }, "exited");
    });
  });

  it("tells a crash, with its last words, from a quit", async () => {
    const driver = await drive("sample-app");
    try {
      const crash = await step(driver, { verb: "press", target: "Crash" }, "crashed");
      expect(crash.summary).toMatch(/SIGABRT.*ledger is corrupt/);
      await step(driver, { verb: "restart" }, "changed");
      expect((await step(driver, { verb: "press", target: "Quit" }, "exited")).summary).toContain("exit code 0");
    } finally {
      await driver.close();
    }
  });

  it("names what is open when no app has the name", async () => {
    await expect(drive("no-such-app")).rejects.toThrow(/No app called "no-such-app".*proofwalk list/);
  });

  it("leaves a GTK 3 app able to take its user's keys in a dialog that it opened", async ({ skip }) => {
    const proofwalk = (await rig.cli()) ?? skip("an unprivileged user may not read this checkout");
    const app = await rig.launch("mousepad");
    const { stdout } = await proofwalk("act", `app:${app.pid}`, "--step", "menu:Search>Go to");
    expect(stdout).toMatch(/^changed.*spinbutton "Line number"/s);
    const titleOfFocus = () => rig.xdotool("getactivewindow", "getwindowname");
    await rig.xdotool("search", "--name", "^Go To$", "windowactivate", "--sync");
    await rig.xdotool("key", "Escape");
    await expect.poll(titleOfFocus, { timeout: 20_000 }).toContain("Mousepad");
    await app.stop();
  });

  it("passes doctor --live on the calculator", async () => {
    const lines = await platform.doctor({ live: true });
    // Xvfb takes no keys for a window in the background.
    expect(
      lines.filter(({ name, status }) => status === "problem" || (status !== "ok" && name !== "Desktop keys")),
    ).toEqual([]);
    expect(lines.map(({ detail }) => detail)).toContain("7 × 6 = gave 42");
  });
});

describe.runIf(needsRig())("at a display scale of 2", () => {
  const rig = useRig({ scale: 2 });

  it("puts a box on its control, wherever the window is", async () => {
    const app = await rig.launch("sample-app");
    await rig.xdotool("windowmove", "--sync", app.window, 913, 411);
    const driver = await drive(app.pid);
    try {
      const { nodes, scale } = await driver.observe();
      const { box } = nodes.find(({ role, name }) => role === "button" && !name) ?? expect.unreachable();
      const { data, info } = await sharp((await driver.capture()).png)
        .removeAlpha()
        .raw()
        .toBuffer({ resolveWithObject: true });
      const magenta = [...Array(info.width * info.height).keys()].filter(
        (at) => data.readUIntBE(at * 3, 3) === 0xff00ff,
      );
      const [first = 0, last = 0] = [magenta[0], magenta.at(-1)];
      expect(scale).toBe(2);
      expect(Math.abs(((first % info.width) + (last % info.width)) / 4 - centre(box).x)).toBeLessThan(1.5);
      expect(Math.abs((first + last) / info.width / 4 - centre(box).y)).toBeLessThan(1.5);
      await step(driver, { verb: "cursorclick", target: `px:${centre(box).x * 2},${centre(box).y * 2}` }, "changed");
      await prints(app, "icon pressed");
    } finally {
      await driver.close();
    }
  });
});
