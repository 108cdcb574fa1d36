// The one suite that every executor passes. Steps go through the driver, as a user's do.
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import type { Executor } from "../../src/core/executor.js";
import { boxOf, intersect } from "../../src/core/geometry.js";
import { createDriver } from "../../src/step/driver.js";

/** The app's controls, each as a locator. All are on its first screen; a case is left out with its control. */
export interface Controls {
  /** A button that changes some text each time that it is pressed, and stays where it is. */
  button: string;
  /** A button that does nothing. */
  dead?: string;
  disabled?: string;
  /** A one-line text field. */
  field?: string;
  password?: string;
  /** A checkbox or switch that starts off. */
  toggle?: string;
  /** A button that goes away when it is pressed. */
  vanishing?: string;
  /** A button that only scrolling shows, and that changes some text. */
  far?: string;
  /** A button that opens a modal, and the button in it that closes it. */
  modal?: { open: string; close: string };
}

export interface Subject {
  open(): Promise<Executor>;
  controls: Controls;
  /** How often the app itself has seen `controls.button` pressed. */
  presses?(): number | Promise<number>;
  /** Whether it can type beyond ASCII. If not, it has to say so. True unless told. */
  unicode?: boolean;
}

export function executorContract(name: string, subject: Subject) {
  const { controls } = subject;
  const using = (control) => (control ? it : () => {});

  describe(`${name} keeps the executor contract`, () => {
    let executor: Executor;
    let driver: ReturnType<typeof createDriver>;
    beforeAll(async () => {
      executor = await subject.open();
      driver = createDriver(executor);
    });
    afterAll(() => driver?.close());

    const nodeOf = async (locator) => {
      await driver.observe();
      const resolution = await driver.resolve(locator);
      expect(resolution).toMatchObject({ found: true });
      return resolution.node;
    };
    const step = async (action, ...verdicts) => {
      const outcome = await driver.step(action);
      expect(verdicts, `${outcome.verdict}: ${outcome.summary}`).toContain(outcome.verdict);
      return outcome;
    };
    const press = (target, ...verdicts) => step({ verb: "press", target }, ...verdicts);

    it("observes a tree with unique handles, parents first, and real boxes", async () => {
      const { presence, viewport, nodes } = await executor.observe();
      expect(presence).toBe("running");
      const seen = new Set();
      for (const node of nodes) {
        expect(seen.has(node.handle)).toBe(false);
        if (node.parent) expect(seen).toContain(node.parent);
        if (node.visibility === "visible") expect(intersect(node.box, boxOf(viewport)), node.name).toBeDefined();
        seen.add(node.handle);
      }
      expect(await nodeOf(controls.button)).toMatchObject({ role: "button", actionable: true, visibility: "visible" });
    });

    it("keeps handles from one look to the next", async () => {
      const handles = async () => (await executor.observe()).nodes.filter((n) => n.actionable).map((n) => n.handle);
      expect(await handles()).toEqual(await handles());
    });

    it("captures an upright picture of the viewport, and of a part of it", async () => {
      const { viewport } = await executor.observe();
      const clip = { x: 10, y: 20, width: 100, height: 50 };
      for (const [options, box] of [
        [{}, boxOf(viewport)],
        [{ clip }, clip],
      ]) {
        const capture = await executor.capture(options);
        const { width, height } = await sharp(capture.png).metadata();
        expect(capture.unusable).toBeUndefined();
        expect(Math.abs(width / capture.scale - box.width)).toBeLessThanOrEqual(1);
        expect(Math.abs(height / capture.scale - box.height)).toBeLessThanOrEqual(1);
      }
    });

    it("presses a button exactly once, and shows what changed", async () => {
      const { handle } = await nodeOf(controls.button);
      const before = await subject.presses?.();
      const outcome = await press({ handle }, "changed");
      expect(outcome.diff.lines.length).toBeGreaterThan(0);
      // expect.poll loses track of its test where suites run side by side.
      const counted = async () => expect(await subject.presses()).toBe(before + 1);
      if (subject.presses) await vi.waitFor(counted, { timeout: 20_000 });
      expect((await executor.observe()).nodes.map((node) => node.handle)).toContain(handle);
    });

    it("presses what is under a point", async () => {
      const { box } = await nodeOf(controls.button);
      await press({ x: box.x + box.width / 2 + 0.3, y: box.y + box.height / 2 + 0.3 }, "changed");
    });

    it("does not find what is not there", () => press("No such control anywhere", "not_found"));

    it("refuses a verb that it does not offer", async () => {
      const action = [{ verb: "button", name: "home" }, { verb: "forward" }].find(
        ({ verb }) => !executor.capabilities.verbs.includes(verb),
      );
      if (action) expect(await step(action, "rejected")).toMatchObject({ guard: "unsupported" });
    });

    using(controls.dead)("claims no effect for a dead button", () => press(controls.dead, "no_effect", "unverified"));

    using(controls.disabled)("refuses a disabled button", async () => {
      expect(await press(controls.disabled, "rejected")).toMatchObject({ guard: "disabled" });
    });

    using(controls.toggle)("sets a toggle, and leaves one that is set", async () => {
      await step({ verb: "set", target: controls.toggle, value: "true" }, "changed");
      await step({ verb: "set", target: controls.toggle, value: "true" }, "satisfied");
      expect((await nodeOf(controls.toggle)).checked).toBe(true);
    });

    using(controls.vanishing)("never lets the handle of a removed element mean another", async () => {
      const { handle } = await nodeOf(controls.vanishing);
      const seen = await executor.observe();
      await press({ handle }, "changed");
      await press({ handle }, "stale", "not_found");
      const delivery = await executor.perform({ verb: "press", target: { handle } }, { seen, settleMs: 1000 });
      expect(delivery.status).toBe("stale");
    });

    using(controls.modal)("sends nothing to what a modal has put out of use", async () => {
      const { handle } = await nodeOf(controls.button);
      await press(controls.modal.open, "changed");
      const before = await subject.presses?.();
      await press({ handle }, "intercepted", "stale", "not_found");
      expect(await subject.presses?.()).toBe(before);
      await press(controls.modal.close, "changed");
    });

    using(controls.field)("replaces a field's text, adds to it, and empties it", async () => {
      const { handle } = await nodeOf(controls.field);
      const target = { handle };
      const awkward = `-a "b" 'c' $HOME; 100%s & (d) \\`;
      await step({ verb: "set", target, value: "first" }, "changed");
      await step({ verb: "set", target, value: awkward }, "changed");
      await step({ verb: "type", target, text: "!" }, "changed");
      expect((await nodeOf(target)).value).toBe(`${awkward}!`);
      await step({ verb: "set", target, value: "" }, "changed");
      expect((await nodeOf(target)).value ?? "").toBe("");
    });

    using(controls.field)("types beyond ASCII, or says that it cannot", async () => {
      const action = { verb: "set", target: controls.field, value: "blåbær 日本" };
      if (subject.unicode === false) return void (await step(action, "not_delivered", "rejected"));
      await step(action, "changed");
      expect((await nodeOf(controls.field)).value).toBe(action.value);
    });

    using(controls.password)("never shows what a password field holds", async () => {
      const outcome = await step({ verb: "set", target: controls.password, value: "tr0ub4dor" }, "changed");
      expect((await nodeOf(controls.password)).secure).toBe(true);
      expect(JSON.stringify([outcome.summary, outcome.diff, await executor.observe()])).not.toContain("tr0ub4dor");
    });

    using(controls.far)("reveals and presses what is past the fold", async () => {
      await step({ verb: "reveal", target: controls.far }, "changed");
      expect((await nodeOf(controls.far)).visibility).toBe("visible");
      await press(controls.far, "changed");
    });

    it("can be closed twice", async () => {
      await executor.close();
      await expect(executor.close()).resolves.toBeUndefined();
    });
  });
}
