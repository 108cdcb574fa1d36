import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { concurrentRigs, TOOLS } from "../../../support/mobile/rigs.js";
import { answerInProcess } from "../../../support/mobile/tools.js";

answerInProcess();

const useRig = concurrentRigs();
const oneScreen = (...items) => ({ app: { home: () => ({ title: "Notes", items }) } });

// Most of a step is a wait for the screen to settle, so the tests run side by side.
describe.concurrent.each(TOOLS)("through %s", (tool) => {
  /** For what both of iOS's drivers leave to the same code. */
  const perSystem = tool === "idb" ? () => {} : it;

  it("turns either landscape upright and lands a tap where it was meant, also after a half turn", async () => {
    const { phone, drive } = await useRig(tool);
    phone.turn = 90;
    const { executor, perform } = await drive();
    for (const turn of [90, 270] as const) {
      phone.turn = turn;
      const corner = await sharp((await executor.capture()).png).extract({ left: 2, top: 2, width: 1, height: 1 });
      expect([...(await corner.removeAlpha().raw().toBuffer())]).toEqual([255, 0, 0]);
      await perform({ verb: "press", target: { point: { x: 500, y: 300 } } });
      expect(phone.touches.at(-1).from).toEqual({ x: 500, y: 300 });
    }
  });

  perSystem("sends no touch outside the safe area, unless told to or going back", async () => {
    const { phone, drive } = await useRig(tool);
    const { driver, press } = await drive();
    const [top, bottom] = [
      { x: 200, y: 5 },
      { x: 200, y: phone.size.height - 5 },
    ];
    for (const action of [
      { verb: "press", target: top },
      { verb: "drag", target: bottom, to: { x: 200, y: 300 } },
    ]) {
      expect(await driver.step(action)).toMatchObject({ verdict: "rejected", guard: "safe-area" });
    }
    expect(phone.touches).toEqual([]);
    await press("Settings");
    await driver.observe();
    const swipe = await driver.step({ verb: "drag", target: { x: 2, y: 400 }, to: { x: 300, y: 400 } });
    expect([swipe.verdict, phone.top.screen]).toEqual(["changed", "home"]);
    await driver.step({ verb: "press", target: top, edge: true }, { settleMs: 0 });
    expect(phone.touches.at(-1)).toEqual({ from: top });
  });

  it("sends nothing under a system alert, and nothing once the app has left", async () => {
    const { phone, drive } = await useRig(tool);
    const { executor, perform, press } = await drive();
    await press("Settings");
    await press("Use camera");
    const anywhere = { verb: "press", target: { point: { x: 100, y: 200 } } };
    expect(await perform(anywhere)).toMatchObject({ status: "intercepted" });
    expect((await executor.observe()).dialog).toMatchObject({ type: "system", buttons: ["Don’t Allow", "Allow"] });
    await perform({ verb: "dialog", answer: "accept" });
    expect(phone.state.answer).toBe("Allow");
    await press("Help");
    const touches = phone.touches.length;
    expect(await perform(anywhere)).toMatchObject({ status: "rejected", guard: "foreground" });
    expect(phone.touches).toHaveLength(touches);
    expect((await executor.observe()).presenceDetail).toMatch(/safari|chrome/i);
  });

  it("does not tap the keyboard for a control that is beneath it", async () => {
    const send = { kind: "button", label: "Send", box: { x: 20, y: 680, width: 120, height: 48 } };
    const { phone, drive } = await useRig(tool, oneScreen({ kind: "field", label: "Name", id: "name" }, send));
    const { driver, press, spot } = await drive();
    const target = await spot("Send");
    await press("name");
    await driver.observe();
    expect(await driver.step({ verb: "press", target })).toMatchObject({ verdict: "intercepted" });
    expect(phone.touches).toHaveLength(1);
  });

  perSystem("scrolls a row back in when only a sliver of it is clear of the system's margin", async () => {
    const { phone, drive } = await useRig(tool);
    const { driver } = await drive();
    const { box } = phone.layout.widgets.find(({ label }) => label === "Note 11");
    phone.top.scroll = box.y - (phone.size.height - phone.layout.insets.bottom) + 1;
    expect(await driver.step({ verb: "press", target: "Note 11" })).toMatchObject({ verdict: "changed" });
    expect(phone.state.note).toBe(11);
  });

  it("claims nothing when the tool reports success and drops the input", async () => {
    const { phone, drive } = await useRig(tool);
    const { driver } = await drive();
    phone.dropsInput = true;
    const pressed = await driver.step({ verb: "press", target: "Add one" });
    expect(pressed.verdict).toBe(tool === "wda" ? "no_effect" : "unverified");
    const typed = await driver.step({ verb: "set", target: "id:name", value: "Kari" });
    expect(typed.verdict).toMatch(/^(not_delivered|unverified)$/);
  });

  it("reads back what a field kept, holds a row, and moves a slider", async () => {
    const hold = (phone) => Object.assign(phone.state, { held: true });
    const setup = oneScreen(
      { kind: "field", label: "Code", id: "code", maxLength: 3 },
      { kind: "slider", label: "Volume", id: "volume" },
      { kind: "row", label: "Note", hold },
    );
    const { phone, drive } = await useRig(tool, setup);
    const { perform, spot } = await drive();
    const set = async (id, value) => (await perform({ verb: "set", target: await spot(id), value })).readBack;
    expect(await set("code", "12345")).toEqual({ matches: false, value: "123" });
    expect(await set("volume", "75")).toMatchObject({ matches: true });
    expect(phone.state.volume).toBeCloseTo(0.75, 1);
    await perform({ verb: "press", target: await spot("Note"), holdMs: 800 });
    expect(phone.state.held).toBe(true);
  });

  it("gives up on a tree after four tries, and still takes points", async () => {
    const { phone, drive } = await useRig(tool);
    const { executor, perform } = await drive();
    const { box } = (await executor.observe()).nodes.find(({ name }) => name === "Add one");
    phone.badTrees = 100;
    expect(await executor.observe()).toMatchObject({ degenerate: true, presence: "running", title: "Notes" });
    expect(phone.badTrees).toBe(96);
    expect((await executor.capture()).unusable).toBeUndefined();
    await perform({ verb: "press", target: { point: { x: box.x + 10, y: box.y + 10 } } });
    expect(phone.state.presses).toBe(1);
  });

  perSystem("sets the conditions, and puts the appearance back", async () => {
    const { phone, open } = await useRig(tool);
    const executor = await open({ conditions: { appearance: "dark", textScale: 2, orientation: "landscape" } });
    expect([phone.dark, phone.turn % 180]).toEqual([true, 90]);
    await executor.close();
    expect(phone.dark).toBe(false);
  });
});
