// Appium's XCUITest and UiAutomator2 drivers, as views of a stand-in phone.
import { scaleBox } from "../../../../src/core/geometry.js";
import { uiDump } from "../../../support/mobile/android-dumps.js";
import { type App, Phone } from "../../../support/mobile/phone.js";
import { render } from "../../../support/mobile/render.js";
import { wdaSource } from "../../../support/mobile/wda-source.js";
import { refuse, type Script } from "./server.js";

export const APP = "com.example.notes";
export const edges = (top = 0, bottom = 0, sides = 0) => ({ top, bottom, left: sides, right: sides });

export function started<P extends Phone>(phone: P): P {
  phone.launch();
  return phone;
}

/** `at` takes a box to the driver's own coordinates. */
export function activeField(phone: Phone, at = (box) => box) {
  const field = () =>
    phone.layout.widgets.find(({ id }) => phone.focus && id === phone.focus) ?? refuse("no such element");
  return {
    "GET /element/active": () => ({ "element-6066-11e4-a52e-4f735466cecf": field() && "F" }),
    "GET /element/F/rect": () => at(field().box),
    "POST /element/F/clear": () => phone.type("\b\x7f".repeat(field().value.length)),
    "POST /element/F/value": ({ text }) => field() && phone.type(text),
  };
}

export function lifecycle(phone: Phone, prefix: string, key: string): Record<string, Script> {
  const own = (work: () => unknown): Script => [key, (args) => (args[key] === APP ? work() : refuse("unknown error"))];
  return {
    [`${prefix}: queryAppState`]: own(() => (!phone.pid ? 1 : phone.front === "app" && !phone.systemAlert ? 4 : 3)),
    [`${prefix}: ${prefix === "macos" ? "launchApp" : "activateApp"}`]: own(() => phone.launch()),
    [`${prefix}: terminateApp`]: own(() => phone.terminate()),
  };
}

/** `density` is the driver's units to a point. */
function handheld(phone: Phone, density: number) {
  const alert = () => phone.layout.alert ?? refuse("no such alert");
  function touch({ actions: [{ parameters, actions }] }) {
    if (parameters?.pointerType !== "touch" || actions[0].type !== "pointerMove") refuse("invalid argument");
    let [at, from, ms] = [undefined, undefined, 0];
    for (const { type, x, y, duration = 0 } of actions) {
      ms += duration;
      if (type === "pointerMove") at = { x: x / density, y: y / density };
      if (type === "pointerDown") [from, ms] = [at, 0];
      if (type === "pointerUp") phone.stroke(from, at, ms);
    }
  }
  const buttons = () => alert().buttons.map(({ label }) => label);
  const answer = (action: string, label = buttons().at(action === "accept" ? -1 : 0)) =>
    buttons().includes(label) ? phone.answer(label) : refuse("invalid element state", `There is no button ${label}`);
  const routes = {
    ...activeField(phone, (box) => scaleBox(box, density)),
    "GET /screenshot": async () => (await render(phone)).toString("base64"),
    "POST /actions": touch,
    "GET /alert/text": () => alert().title.label,
    "POST /orientation": ({ orientation }) => phone.rotate({ PORTRAIT: 0, LANDSCAPE: 270 }[orientation]),
  };
  return { routes, buttons, answer };
}

export function xcuitest(app: App) {
  const insets = { portrait: edges(48, 34), landscape: edges(0, 21, 44) };
  const phone = started(new Phone(app, { size: { width: 414, height: 896 }, scale: 2, insets }));
  const { routes, buttons, answer } = handheld(phone, 1);
  const scripts: Record<string, Script> = {
    ...lifecycle(phone, "mobile", "bundleId"),
    "mobile: activeAppInfo": ["", () => ({ bundleId: APP })],
    "mobile: pressButton": ["name", ({ name }) => name === "home" && phone.leaveFor("home")],
    "mobile: alert": [
      "action buttonLabel?",
      ({ action, buttonLabel }) => (action === "getButtons" ? buttons() : answer(action, buttonLabel)),
    ],
  };
  return {
    phone,
    scripts,
    asks: { platformName: "iOS", "appium:automationName": "XCUITest" },
    routes: {
      ...routes,
      "GET /window/rect": () => ({ x: 0, y: 0, ...phone.size }),
      "GET /source": () => wdaSource({ phone }, true),
    },
  };
}

/** Appium names each tag after its class. */
function withClassTags(dump: string) {
  const open: string[] = [];
  return dump.replace(/<node (?=[^>]*\bclass="([^"]+)")|<\/node>/g, (_, name) =>
    name ? open.push(name) && `<${name} ` : `</${open.pop()}>`,
  );
}

export function uiautomator2(app: App) {
  const insets = { portrait: edges(24, 48), landscape: edges(24, 16) };
  const phone = started(new Phone(app, { size: { width: 360, height: 800 }, scale: 2, insets }));
  const { routes, answer } = handheld(phone, 2);
  const bar = (y: number, height: number) => ({ visible: true, ...scaleBox({ ...phone.size, x: 0, y, height }, 2) });
  const bars = ({ top, bottom } = phone.layout.insets) => ({
    statusBar: bar(0, top),
    navigationBar: bar(phone.size.height - bottom, bottom),
  });
  const keys = { 3: () => phone.leaveFor("home"), 66: () => phone.type("\n"), 67: () => phone.type("\b") };
  const scripts: Record<string, Script> = {
    ...lifecycle(phone, "mobile", "appId"),
    "mobile: getSystemBars": ["", () => bars()],
    "mobile: isKeyboardShown": ["", () => Boolean(phone.focus)],
    "mobile: type": ["text", ({ text }) => phone.type(text)],
    "mobile: pressKey": ["keycode metastate?", ({ keycode }) => keys[keycode]?.()],
    "mobile: acceptAlert": ["buttonLabel?", ({ buttonLabel }) => answer("accept", buttonLabel)],
    "mobile: dismissAlert": ["buttonLabel?", ({ buttonLabel }) => answer("dismiss", buttonLabel)],
  };
  return {
    phone,
    scripts,
    asks: { platformName: "Android", "appium:automationName": "UiAutomator2", "appium:appPackage": APP },
    grants: { pixelRatio: "2" },
    routes: {
      ...routes,
      // In pixels, and without the navigation bar.
      "GET /window/rect": () => scaleBox({ x: 0, y: 0, ...phone.size, height: bars().navigationBar.y / 2 }, 2),
      "GET /source": () => withClassTags(uiDump({ phone, app: APP, hints: true })),
      "POST /back": () => void phone.pop(),
    },
  };
}
