import { afterAll, describe, expect, it } from "vitest";
import { createDriver } from "../../../src/step/driver.js";
import { NOTES_CONTROLS, notesApp } from "../../support/mobile/notes-app.js";
import type { Phone } from "../../support/mobile/phone.js";
import { executorContract } from "../contract.js";
import { openWebDriver } from "./endpoint.js";
import { mac2, windows } from "./stand-in/desktops.js";
import { uiautomator2, xcuitest } from "./stand-in/mobile.js";
import { serveDriver } from "./stand-in/server.js";

const DIALECTS = { xcuitest, uiautomator2, mac2, windows };
const closing: (() => unknown)[] = [];
afterAll(async () => {
  for (const close of closing.reverse()) await close();
});

async function start(name: string, options = {}) {
  const played = DIALECTS[name](notesApp({ rows: 12 }));
  const server = await serveDriver(played);
  closing.push(server.close);
  const executor = await openWebDriver(server.url, { capabilities: played.asks, ...options });
  const driver = createDriver(executor);
  closing.push(() => driver.close());
  return { phone: played.phone, server, executor, driver };
}

// Most of a step is a wait for the screen to settle, so the dialects take theirs side by side.
describe.concurrent("Appium's dialects", () => {
  for (const name of Object.keys(DIALECTS)) {
    describe(name, () =>
      describe.sequential("against a stand-in", () => {
        let phone: Phone;
        executorContract(name, {
          // WinAppDriver never tells what a password field holds.
          controls: { ...NOTES_CONTROLS, ...(name === "windows" && { password: undefined }) },
          presses: () => phone.state.presses ?? 0,
          async open() {
            const rig = await start(name);
            phone = rig.phone;
            return rig.executor;
          },
        });
      }),
    );
  }

  it.each(Object.keys(DIALECTS))("%s notices that the app has ended, and gives its session back", async (name) => {
    const { phone, driver, server } = await start(name);
    phone.push("settings");
    expect((await driver.step({ verb: "press", target: "Sync now" })).verdict).toBe("exited");
    await driver.close();
    expect(server.state.sessions).toBe(0);
  });

  describe.each(["xcuitest", "uiautomator2"])("%s", (name) => {
    it("presses the button of a system alert that was named, and nothing beneath it", async () => {
      const { phone, driver } = await start(name);
      phone.ask("Use your location?", ["Never", "Once", "Always"]);
      expect((await driver.step({ verb: "press", target: { x: 100, y: 190 } })).verdict).toBe("intercepted");
      expect((await driver.step({ verb: "dialog", answer: "accept", text: "Once" })).verdict).toBe("changed");
      expect([phone.state, phone.touches]).toEqual([{ answer: "Once" }, []]);
    });

    it("sends nothing to the system's bars, the keyboard or another app", async () => {
      const { phone, driver, executor } = await start(name);
      const outcome = await driver.step({ verb: "press", target: { x: 100, y: 10 } });
      expect(outcome).toMatchObject({ verdict: "rejected", guard: "safe-area" });
      phone.focus = "name";
      const seen = await executor.observe();
      const { handle } = seen.nodes.find((node) => node.name === "Note 6");
      const delivery = await executor.perform({ verb: "press", target: { handle } }, { seen, settleMs: 0 });
      expect(delivery.status).toBe("intercepted");
      phone.leaveFor("browser");
      expect((await driver.observe()).presence).toBe("background");
      expect((await driver.step({ verb: "press", target: { x: 100, y: 190 } })).verdict).toBe("rejected");
      expect(phone.touches).toEqual([]);
    });

    it("turns the device, and touches the turned screen", async () => {
      const { phone, driver } = await start(name, { conditions: { orientation: "landscape" } });
      expect((await driver.observe()).viewport).toEqual({
        width: phone.hardware.size.height,
        height: phone.size.height,
      });
      expect((await driver.step({ verb: "press", target: "Add one" })).verdict).toBe("changed");
      expect(phone.state.presses).toBe(1);
    });
  });

  it.each(["mac2", "windows"])("%s scrolls as far as it was asked to", async (name) => {
    const { phone, driver } = await start(name);
    expect((await driver.step({ verb: "scroll", dx: 0, dy: 200 })).verdict).toBe("changed");
    expect(phone.top.scroll).toBe(200);
  });

  it("claims no success for a password that Windows will not read back", async () => {
    const { phone, driver } = await start("windows");
    const outcome = await driver.step({ verb: "set", target: "id:password", value: "tr0ub4dor" });
    expect([outcome.verdict, phone.state.password]).toEqual(["unverified", "tr0ub4dor"]);
  });
});
