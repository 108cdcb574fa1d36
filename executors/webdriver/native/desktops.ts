// Appium's Mac2 and Windows drivers. Both move the real pointer of the machine that they run on.
import type { Box, Point } from "../../../src/core/geometry.js";
import { pick, unsupported } from "../../shared/delivery.js";
import { flagsOf, XCUI_MODIFIERS, xcuiKey } from "../../shared/keys.js";
import type { KeyChord } from "../../shared/touch/device.js";
import { idOf } from "../../shared/w3c/commands.js";
import type { AppiumCommands, AppiumDialect, AppiumMouse } from "./dialect.js";

const VIRTUAL_KEYS = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, Escape: 27, Space: 32, Delete: 46, Meta: 91 },
  ...{ PageUp: 33, PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const WINDOWS_MODIFIERS = { Shift: "shift", Control: "ctrl", Alt: "alt", Meta: "win" };
/** About how far one notch of the wheel scrolls. */
const NOTCH = 100;

/** The two ends of a pointer movement, as both drivers take them. */
const between = (start: Point, end: Point) => ({ startX: start.x, startY: start.y, endX: end.x, endY: end.y });

const tapWith =
  (mouse: AppiumMouse) =>
  async ({ point, ...options }: { point: Point }) =>
    void (await mouse.click(point, options));

export function mac2(appium: AppiumCommands): AppiumDialect {
  const mouse: AppiumMouse = {
    click(point, { button = "left", count = 1, holdMs, modifiers }) {
      if (button === "middle" || count > 2) throw unsupported("The Mac2 driver has no middle or triple click.");
      if (holdMs && button === "left" && count === 1)
        return appium.run("macos: clickAndDrag", { ...between(point, point), duration: holdMs / 1000 });
      const command = button === "right" ? "rightClick" : count === 2 ? "doubleClick" : "click";
      return appium.run(`macos: ${command}`, { ...point, keyModifierFlags: flagsOf(XCUI_MODIFIERS, modifiers) });
    },
    hover: (point) => appium.run("macos: hover", point),
    scroll: (point, by) => appium.run("macos: scroll", { ...point, deltaX: -by.x, deltaY: -by.y }),
  };
  return {
    mouse,
    asksFocus: true,
    app: { prefix: "macos", key: "bundleId", id: async () => appium.session.text("bundleId") },
    input: {
      tap: tapWith(mouse),
      stroke: ({ from, to, holdMs = 0 }) =>
        appium.run("macos: clickAndDrag", { ...between(from, to), duration: Math.max(0.1, holdMs / 1000) }),
      prepareText: async (text) => () => appium.run("macos: keys", { keys: [...text] }),
      key({ key, modifiers }) {
        return appium.run("macos: keys", {
          keys: [{ key: xcuiKey(key), modifierFlags: flagsOf(XCUI_MODIFIERS, modifiers) }],
        });
      },
    },
  };
}

export function windows(appium: AppiumCommands): AppiumDialect {
  /** The tree counts from the window's corner, and input from the screen's. */
  async function onScreen({ x, y }: Point): Promise<Point> {
    const origin = await appium.client.send<Box>("GET", "/window/rect");
    return { x: Math.round(origin.x + x), y: Math.round(origin.y + y) };
  }
  const mouse: AppiumMouse = {
    async click(point, { button = "left", count: times = 1, holdMs: durationMs, modifiers = [] }) {
      const modifierKeys = modifiers.map((name) => WINDOWS_MODIFIERS[name]);
      return appium.run("windows: click", { ...(await onScreen(point)), button, times, durationMs, modifierKeys });
    },
    async hover(point) {
      const { x, y } = await onScreen(point);
      return appium.run("windows: hover", between({ x: x - 1, y }, { x, y }));
    },
    async scroll(point, by) {
      const notches = (distance: number) => Math.sign(distance) * Math.ceil(Math.abs(distance) / NOTCH);
      if (by.x) await appium.run("windows: scroll", { ...(await onScreen(point)), deltaX: notches(by.x) });
      if (by.y) await appium.run("windows: scroll", { ...(await onScreen(point)), deltaY: -notches(by.y) });
    },
  };
  function key({ key, modifiers }: KeyChord): Promise<undefined> {
    const codeOf = (name: string) =>
      /^[a-z\d]$/i.test(name) ? name.toUpperCase().charCodeAt(0) : pick(VIRTUAL_KEYS, name, "key");
    const codes = [...modifiers, key].map(codeOf);
    const moves = (down: boolean) =>
      (down ? codes : codes.toReversed()).map((virtualKeyCode) => ({ virtualKeyCode, down }));
    return appium.run("windows: keys", { actions: [...moves(true), ...moves(false)] });
  }
  return {
    mouse,
    async textOf(value) {
      const field = idOf(await appium.ask("/element", { using: "id", value }));
      return field && appium.ask<string>(`/element/${field}/text`);
    },
    input: {
      key,
      erase: () => key({ key: "a", modifiers: ["Control"] }).then(() => key({ key: "Backspace", modifiers: [] })),
      tap: tapWith(mouse),
      async stroke({ from, to, ms: durationMs }) {
        await appium.run("windows: clickAndDrag", { ...between(await onScreen(from), await onScreen(to)), durationMs });
      },
      prepareText: async (text) => () => appium.run("windows: keys", { actions: [{ text }] }),
    },
  };
}
