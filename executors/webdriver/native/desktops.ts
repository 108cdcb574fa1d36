// Appium's Mac2 and Windows drivers. Both move the real pointer of the machine that they run on.
import type { Box, Point } from "../../../src/core/geometry.js";
import type { Chord } from "../../shared/touch/device.js";
import { pick, unsupported } from "../../shared/touch/undelivered.js";
import { type Dialect, idOf, type Line, type Mouse, sumOf } from "./dialect.js";

const MAC_FLAGS = { Shift: 2, Control: 4, Alt: 8, Meta: 16 };
const MAC_KEYS = {
  ...{ Enter: "Return", Backspace: "Delete", Delete: "ForwardDelete", Tab: "Tab", Space: "Space", Escape: "Escape" },
  ...{ ArrowUp: "UpArrow", ArrowDown: "DownArrow", ArrowLeft: "LeftArrow", ArrowRight: "RightArrow" },
  ...{ Home: "Home", End: "End", PageUp: "PageUp", PageDown: "PageDown" },
};
const VIRTUAL_KEYS = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, Escape: 27, Space: 32, Delete: 46, Meta: 91 },
  ...{ PageUp: 33, PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const WINDOWS_MODIFIERS = { Shift: "shift", Control: "ctrl", Alt: "alt", Meta: "win" };
/** About how far one notch of the wheel scrolls. */
const NOTCH = 100;

const tapWith =
  (mouse: Mouse) =>
  async ({ point, ...manner }: { point: Point }) =>
    void (await mouse.click(point, manner));

export function mac2(line: Line): Dialect {
  const mouse: Mouse = {
    click(point, { button = "left", count = 1, holdMs, modifiers }) {
      if (button === "middle" || count > 2) throw unsupported("The Mac2 driver has no middle or triple click.");
      const at = { ...point, keyModifierFlags: sumOf(MAC_FLAGS, modifiers) };
      return line.run(
        `macos: ${button === "right" ? "rightClick" : count === 2 ? "doubleClick" : holdMs ? "clickAndDrag" : "click"}`,
        holdMs && button === "left" && count === 1
          ? { startX: at.x, startY: at.y, endX: at.x, endY: at.y, duration: holdMs / 1000 }
          : at,
      );
    },
    hover: (point) => line.run("macos: hover", point),
    scroll: (point, by) => line.run("macos: scroll", { ...point, deltaX: -by.x, deltaY: -by.y }),
  };
  return {
    mouse,
    asksFocus: true,
    app: { prefix: "macos", key: "bundleId", id: async () => line.session.text("bundleId") },
    hands: {
      tap: tapWith(mouse),
      stroke: ({ from, to, holdMs = 0 }) =>
        line.run("macos: clickAndDrag", {
          startX: from.x,
          startY: from.y,
          endX: to.x,
          endY: to.y,
          duration: Math.max(0.1, holdMs / 1000),
        }),
      typist: async (text) => () => line.run("macos: keys", { keys: [...text] }),
      key({ key, modifiers }) {
        const name = key.length === 1 ? key.toLowerCase() : `XCUIKeyboardKey${pick(MAC_KEYS, key, "key")}`;
        return line.run("macos: keys", { keys: [{ key: name, modifierFlags: sumOf(MAC_FLAGS, modifiers) }] });
      },
    },
  };
}

export function windows(line: Line): Dialect {
  /** The tree counts from the window's corner, and input from the screen's. */
  async function onScreen({ x, y }: Point): Promise<Point> {
    const origin = await line.session.client.send<Box>("GET", "/window/rect");
    return { x: Math.round(origin.x + x), y: Math.round(origin.y + y) };
  }
  const mouse: Mouse = {
    async click(point, { button = "left", count: times = 1, holdMs: durationMs, modifiers = [] }) {
      const modifierKeys = modifiers.map((name) => WINDOWS_MODIFIERS[name]);
      return line.run("windows: click", { ...(await onScreen(point)), button, times, durationMs, modifierKeys });
    },
    async hover(point) {
      const { x, y } = await onScreen(point);
      return line.run("windows: hover", { startX: x - 1, startY: y, endX: x, endY: y });
    },
    async scroll(point, by) {
      const notches = (distance: number) => Math.sign(distance) * Math.ceil(Math.abs(distance) / NOTCH);
      if (by.x) await line.run("windows: scroll", { ...(await onScreen(point)), deltaX: notches(by.x) });
      if (by.y) await line.run("windows: scroll", { ...(await onScreen(point)), deltaY: -notches(by.y) });
    },
  };
  function key({ key, modifiers }: Chord): Promise<undefined> {
    const codeOf = (name: string) =>
      /^[a-z\d]$/i.test(name) ? name.toUpperCase().charCodeAt(0) : pick(VIRTUAL_KEYS, name, "key");
    const codes = [...modifiers, key].map(codeOf);
    const moves = (down: boolean) =>
      (down ? codes : codes.toReversed()).map((virtualKeyCode) => ({ virtualKeyCode, down }));
    return line.run("windows: keys", { actions: [...moves(true), ...moves(false)] });
  }
  return {
    mouse,
    async textOf(value) {
      const field = idOf(await line.ask({ method: "POST", path: "/element", body: { using: "id", value } }));
      return field && line.get<string>(`/element/${field}/text`);
    },
    hands: {
      key,
      erase: () => key({ key: "a", modifiers: ["Control"] }).then(() => key({ key: "Backspace", modifiers: [] })),
      tap: tapWith(mouse),
      async stroke({ from, to, ms: durationMs }) {
        const [start, end] = [await onScreen(from), await onScreen(to)];
        await line.run("windows: clickAndDrag", {
          startX: start.x,
          startY: start.y,
          endX: end.x,
          endY: end.y,
          durationMs,
        });
      },
      typist: async (text) => () => line.run("windows: keys", { actions: [{ text }] }),
    },
  };
}
