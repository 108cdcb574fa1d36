// Appium's Mac2 and Windows drivers. The app's window is the stand-in phone's screen, away from the display's corner.
import sharp from "sharp";
import { bottom, boxOf, intersect } from "../../../../src/core/geometry.js";
import { knobBox, layOut, type Widget } from "../../../support/mobile/layout.js";
import { type App, Phone } from "../../../support/mobile/phone.js";
import { escapeXml, render } from "../../../support/mobile/render.js";
import { APP, activeField, edges, lifecycle, started } from "./mobile.js";
import { refuse, type Script } from "./server.js";

const CORNER = { x: 200, y: 100 };
const SIZE = { width: 400, height: 600 };
const DISPLAY = { width: 800, height: 720 };
const onDisplay = (box) => ({ ...box, x: box.x + CORNER.x, y: box.y + CORNER.y });

class AppWindow extends Phone {
  constructor(app: App) {
    super(app, { size: SIZE, scale: 1, insets: { portrait: edges(), landscape: edges() } });
  }

  override get layout() {
    return { ...layOut(this), keyboard: undefined };
  }

  get view() {
    const top = bottom(this.layout.bar);
    return { x: 0, y: top, width: SIZE.width, height: SIZE.height - top };
  }

  click({ x, y }) {
    this.tap({ x: x - CORNER.x, y: y - CORNER.y });
  }

  wheel(points: number) {
    this.top.scroll = Math.max(0, Math.min(this.layout.maxScroll, this.top.scroll + points));
  }
}

function tag(name: string, attributes: object, children: string[] = []) {
  const said = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const text = said.map(([key, value]) => `${key}="${escapeXml(String(value))}"`).join(" ");
  return `<${name} ${text}>${children.join("")}</${name}>`;
}

const placeOf = (widget: Widget) => (widget.kind === "switch" ? knobBox(widget) : widget.box);

function macSource({ layout: { title, widgets, alert }, view }: AppWindow) {
  const element = (type: string, box, more = {}, children: string[] = []) =>
    tag(`XCUIElementType${type}`, { identifier: "", label: "", title: "", enabled: true, ...more, ...box }, children);
  const widget = (each: Widget) => {
    const { kind, label, id: identifier = "", value, on, secure, disabled } = each;
    const box = onDisplay(placeOf(each));
    if (kind === "text") return element("StaticText", box, { value: label });
    if (kind === "switch") return element("CheckBox", box, { identifier, title: label, value: on ? 1 : 0 });
    if (kind !== "field") return element("Button", box, { identifier, title: label, enabled: !disabled });
    return element(secure ? "SecureTextField" : "TextField", box, { identifier, value, placeholderValue: label });
  };
  const nowhere = { x: 0, y: 0, width: 0, height: 0 };
  const sheet = alert && element("Sheet", onDisplay(alert.box), {}, [alert.title, ...alert.buttons].map(widget));
  const content = [element("ScrollView", onDisplay(view), {}, widgets.map(widget)), sheet ?? ""];
  const menu = element("Menu", nowhere, {}, [element("MenuItem", nowhere, { title: "Quit Notes" })]);
  return element("Application", nowhere, { title: "Notes", enabled: false }, [
    element("Window", onDisplay(boxOf(SIZE)), { title: title.label, enabled: false }, content),
    element("MenuBar", { x: 0, y: 0, width: DISPLAY.width, height: 24 }, {}, [
      element("MenuBarItem", { x: 40, y: 0, width: 60, height: 24 }, { title: "File" }, [menu]),
    ]),
  ]);
}

export function mac2(app: App) {
  const phone = started(new AppWindow(app));
  const named = { XCUIKeyboardKeyReturn: "\n", XCUIKeyboardKeyDelete: "\b" };
  const scripts: Record<string, Script> = {
    ...lifecycle(phone, "macos", "bundleId"),
    "macos: click": ["x y keyModifierFlags?", (point) => phone.click(point)],
    "macos: scroll": ["deltaX deltaY x y", ({ deltaY }) => phone.wheel(-deltaY)],
    "macos: keys": ["keys", ({ keys }) => phone.type(keys.map((each) => named[each.key] ?? each.key ?? each).join(""))],
  };
  const margins = { left: CORNER.x, top: CORNER.y, right: 200, bottom: 20 };
  const picture = async () =>
    sharp(await render(phone))
      .extend(margins)
      .toBuffer();
  return {
    phone,
    scripts,
    asks: { platformName: "mac", "appium:automationName": "Mac2", "appium:bundleId": APP },
    routes: {
      ...activeField(phone, onDisplay),
      "GET /window/rect": () => boxOf(DISPLAY),
      "GET /screenshot": async () => (await picture()).toString("base64"),
      "GET /source": () => macSource(phone),
    },
  };
}

/** As WinAppDriver gives it: counted from the window's corner, and without the text of fields. */
function windowsSource({ layout: { title, widgets, alert }, view, focus }: AppWindow) {
  const truth = (fact: unknown) => (fact ? "True" : "False");
  const widget = (each: Widget, within = boxOf(SIZE)) => {
    const { kind, label, id, on, secure, disabled } = each;
    return tag({ text: "Text", field: "Edit", switch: "CheckBox", row: "ListItem" }[kind] ?? "Button", {
      ...{ AutomationId: id ?? "", Name: label, RuntimeId: `42.${id ?? label}`, IsEnabled: truth(!disabled) },
      ...{ HasKeyboardFocus: truth(id && id === focus), IsPassword: truth(secure) },
      IsOffscreen: truth(!intersect(placeOf(each), within)),
      ToggleState: kind === "switch" ? (on ? "On" : "Off") : undefined,
      ...placeOf(each),
    });
  };
  const own = alert && [alert.title, ...alert.buttons].map((each) => widget(each));
  const rows = widgets.map((each) => widget(each, view));
  return `<?xml version="1.0" encoding="utf-16"?>${tag("Window", { Name: title.label, ...boxOf(SIZE) }, [
    tag("Pane", { Name: "", VerticallyScrollable: "True", ...view }, rows),
    alert ? tag("Window", { Name: alert.title.label, IsModal: "True", ...alert.box }, own) : "",
  ])}`;
}

export function windows(app: App) {
  const phone = started(new AppWindow(app));
  const whole = (args) =>
    [args.x, args.y, args.deltaY ?? 0].every(Number.isInteger) ? args : refuse("invalid argument");
  const down = new Set<number>();
  let allSelected = false;
  function key({ text, virtualKeyCode: code, down: pressed }) {
    if (text !== undefined) return text ? phone.type(text) : refuse("invalid argument");
    if (!pressed) return down.delete(code);
    down.add(code);
    if (code === 8) phone.type(allSelected ? "\b\x7f".repeat(1000) : "\b");
    allSelected = code === 65 && down.has(17);
  }
  const scripts: Record<string, Script> = {
    "windows: click": ["x y button? times? durationMs? modifierKeys?", (args) => phone.click(whole(args))],
    // It counts in clicks of the wheel.
    "windows: scroll": ["x y deltaX? deltaY?", (args) => phone.wheel(-100 * (whole(args).deltaY ?? 0))],
    "windows: keys": ["actions", ({ actions }) => actions.forEach(key)],
  };
  const open = (answer: () => unknown) => () => (phone.pid ? answer() : refuse("no such window"));
  return {
    phone,
    scripts,
    asks: { platformName: "windows", "appium:automationName": "Windows", "appium:app": "notes.exe" },
    routes: {
      "GET /window/rect": open(() => ({ ...CORNER, ...SIZE })),
      "GET /screenshot": open(async () => (await render(phone)).toString("base64")),
      "GET /source": open(() => windowsSource(phone)),
      "POST /element": ({ using, value }) =>
        using === "id" && value === "42.name" ? { ELEMENT: value } : refuse("no such element"),
      "GET /element/42.name/text": () => phone.state.name ?? "",
    },
  };
}
