// Appium's XCUITest and UiAutomator2 drivers.
import { type Box, bottom } from "../../../src/core/geometry.js";
import { ANDROID_BUTTONS, codeOf } from "../../android/hands.js";
import { BASELINE_DPI } from "../../android/screen.js";
import { insetsOf } from "../../ios/display.js";
import { deepLink, notDelivered, pick } from "../../shared/delivery.js";
import { flagsOf, IOS_TYPED_KEYS } from "../../shared/keys.js";
import { within } from "../../shared/native/element.js";
import type { Dialect, Line } from "./dialect.js";

const IOS_BUTTONS = { home: "home", "volume-up": "volumeup", "volume-down": "volumedown" };
const META_STATE = { Shift: 1, Alt: 2, Control: 0x1000, Meta: 0x10000 };
/** As shares of the screen's height: no keyboard begins lower than `ROOM_MADE`, and few higher than `KEYS_FROM`. */
const ROOM_MADE = 0.7;
const KEYS_FROM = { portrait: 0.5, landscape: 0.35 };

export function xcuitest(line: Line): Dialect {
  async function type(text: string): Promise<void> {
    const field = await line.activeElement();
    if (!field) throw notDelivered("No field has the keyboard.", "Press a field first, or use set.");
    await line.post(`/element/${field}/value`, { text });
  }
  return {
    isHandheld: true,
    asksFocus: true,
    app: {
      prefix: "mobile",
      key: "bundleId",
      id: async () =>
        line.session.text("bundleId") ?? (await line.query<{ bundleId?: string }>("mobile: activeAppInfo"))?.bundleId,
    },
    insets: async (viewport) => insetsOf(viewport),
    alertButtons: () => line.query("mobile: alert", { action: "getButtons" }),
    hands: {
      answer: (action, buttonLabel) => line.run("mobile: alert", { action, buttonLabel }),
      typist: async (text) => () => type(text),
      key: ({ key, modifiers }) => type(pick(IOS_TYPED_KEYS, [...modifiers, key].join("+"), "key")),
    },
    commands: {
      button: ({ name }) => line.run("mobile: pressButton", { name: pick(IOS_BUTTONS, name, "button") }),
      open: ({ url }) => line.run("mobile: deepLink", { url: deepLink(url) }),
    },
  };
}

export function uiautomator2(line: Line): Dialect {
  const pressKey = (keycode: number, metastate = 0) => line.run("mobile: pressKey", { keycode, metastate });
  return {
    isHandheld: true,
    app: {
      prefix: "mobile",
      key: "appId",
      id: async () => line.session.text("appPackage") ?? line.query<string>("mobile: getCurrentPackage"),
    },
    density: async () =>
      Number(line.session.text("pixelRatio")) || Number(await line.query("mobile: getDisplayDensity")) / BASELINE_DPI,
    async insets({ width, height }, scale) {
      const bars = await line.query<Record<string, Box & { visible: boolean }>>("mobile: getSystemBars");
      const insets = { top: 0, right: 0, bottom: 0, left: 0 };
      for (const bar of Object.values(bars ?? {}).filter((each) => each?.visible)) {
        const [x, y, across, down] = [bar.x / scale, bar.y / scale, bar.width / scale, bar.height / scale];
        if (across > down && down < height / 4) insets[y < height / 2 ? "top" : "bottom"] = down;
        else if (across < width / 4) insets[x < width / 2 ? "left" : "right"] = across;
      }
      return insets;
    },
    async keyboard({ elements }, { width, height }) {
      const all = within(elements);
      if (!all.some((each) => each.focused) || !(await line.query<boolean>("mobile: isKeyboardShown"))) return;
      // The driver does not say how tall it is. An app that has made room for it ends where it begins.
      const end = Math.max(...all.filter((each) => each.actionable || each.clips).map((each) => bottom(each.box)));
      const y = end <= height * ROOM_MADE ? end : height * (width > height ? KEYS_FROM.landscape : KEYS_FROM.portrait);
      return { x: 0, y, width, height: height - y };
    },
    hands: {
      answer: (action, buttonLabel) => line.run(`mobile: ${action}Alert`, { buttonLabel }),
      typist: async (text) => () => line.run("mobile: type", { text }),
      key: ({ key, modifiers }) => pressKey(codeOf(key), flagsOf(META_STATE, modifiers)),
    },
    commands: {
      back: () => line.post("/back"),
      button: ({ name }) => pressKey(pick(ANDROID_BUTTONS, name, "button")),
      open: ({ url }) => line.run("mobile: deepLink", { url: deepLink(url) }),
    },
  };
}
