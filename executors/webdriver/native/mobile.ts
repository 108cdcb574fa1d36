// Appium's XCUITest and UiAutomator2 drivers.
import { type Box, bottom } from "../../../src/core/geometry.js";
import { ANDROID_BUTTONS, codeOf } from "../../android/input.js";
import { BASELINE_DPI } from "../../android/screen.js";
import { insetsOf } from "../../ios/display.js";
import { deepLink, notDelivered, pick } from "../../shared/delivery.js";
import { flagsOf, IOS_TYPED_KEYS } from "../../shared/keys.js";
import { within } from "../../shared/native/element.js";
import type { AppiumCommands, AppiumDialect } from "./dialect.js";

const IOS_BUTTONS = { home: "home", "volume-up": "volumeup", "volume-down": "volumedown" };
const META_STATE = { Shift: 1, Alt: 2, Control: 0x1000, Meta: 0x10000 };
/** As shares of the screen's height: no keyboard begins lower than `ROOM_MADE`, and few higher than `KEYS_FROM`. */
const ROOM_MADE = 0.7;
const KEYS_FROM = { portrait: 0.5, landscape: 0.35 };

export function xcuitest(appium: AppiumCommands): AppiumDialect {
  async function type(text: string): Promise<void> {
    const field = await appium.activeElement();
    if (!field) throw notDelivered("No field has the keyboard.", "Press a field first, or use set.");
    await appium.post(`/element/${field}/value`, { text });
  }
  return {
    isMobile: true,
    asksFocus: true,
    app: {
      prefix: "mobile",
      key: "bundleId",
      id: async () =>
        appium.session.text("bundleId") ??
        (await appium.query<{ bundleId?: string }>("mobile: activeAppInfo"))?.bundleId,
    },
    insets: async (viewport) => insetsOf(viewport),
    alertButtons: () => appium.query("mobile: alert", { action: "getButtons" }),
    input: {
      answer: (action, buttonLabel) => appium.run("mobile: alert", { action, buttonLabel }),
      prepareText: async (text) => () => type(text),
      key: ({ key, modifiers }) => type(pick(IOS_TYPED_KEYS, [...modifiers, key].join("+"), "key")),
    },
    commands: {
      button: ({ name }) => appium.run("mobile: pressButton", { name: pick(IOS_BUTTONS, name, "button") }),
      open: ({ url }) => appium.run("mobile: deepLink", { url: deepLink(url) }),
    },
  };
}

export function uiautomator2(appium: AppiumCommands): AppiumDialect {
  const pressKey = (keycode: number, metastate = 0) => appium.run("mobile: pressKey", { keycode, metastate });
  return {
    isMobile: true,
    app: {
      prefix: "mobile",
      key: "appId",
      id: async () => appium.session.text("appPackage") ?? appium.query<string>("mobile: getCurrentPackage"),
    },
    density: async () =>
      Number(appium.session.text("pixelRatio")) ||
      Number(await appium.query("mobile: getDisplayDensity")) / BASELINE_DPI,
    async insets({ width, height }, scale) {
      const bars = await appium.query<Record<string, Box & { visible: boolean }>>("mobile: getSystemBars");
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
      if (!all.some((each) => each.focused) || !(await appium.query<boolean>("mobile: isKeyboardShown"))) return;
      // The driver does not say how tall it is. An app that has made room for it ends where it begins.
      const end = Math.max(...all.filter((each) => each.actionable || each.clips).map((each) => bottom(each.box)));
      const y = end <= height * ROOM_MADE ? end : height * (width > height ? KEYS_FROM.landscape : KEYS_FROM.portrait);
      return { x: 0, y, width, height: height - y };
    },
    input: {
      answer: (action, buttonLabel) => appium.run(`mobile: ${action}Alert`, { buttonLabel }),
      prepareText: async (text) => () => appium.run("mobile: type", { text }),
      key: ({ key, modifiers }) => pressKey(codeOf(key), flagsOf(META_STATE, modifiers)),
    },
    commands: {
      back: () => appium.post("/back"),
      button: ({ name }) => pressKey(pick(ANDROID_BUTTONS, name, "button")),
      open: ({ url }) => appium.run("mobile: deepLink", { url: deepLink(url) }),
    },
  };
}
