// The XML that WebDriverAgent gives for a stand-in phone.
import { bottom, boxOf, centre, contains } from "../../../src/core/geometry.js";
import { knobBox, labelBox, type Widget } from "./layout.js";
import { escapeXml } from "./render.js";
import type { Mac } from "./simulator.js";

function tag(type: string, box, attributes = {}, children: string[] = []) {
  const all = {
    type: `XCUIElementType${type}`,
    name: attributes.label,
    enabled: true,
    visible: true,
    ...attributes,
    ...box,
  };
  const text = Object.entries(all).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}="${escapeXml(String(value))}"`],
  );
  return `<XCUIElementType${type} ${text.join(" ")}>\n${children.join("")}</XCUIElementType${type}>\n`;
}

function widgetTag(widget: Widget, visible = true) {
  const { kind, label, id, box, value, on, secure, disabled } = widget;
  const common = { label, name: id ?? label, visible, enabled: !disabled };
  const caption = tag("StaticText", labelBox(widget), { label, value: label, visible });
  const state = on ? "1" : "0";
  if (kind === "text") return tag("StaticText", box, { ...common, value: label });
  if (kind === "row") return tag("Cell", box, { visible }, [caption]);
  if (kind === "switch")
    return tag("Cell", box, { label, value: state, visible }, [
      caption,
      tag("Switch", knobBox(widget), { ...common, value: state }),
    ]);
  if (kind === "field")
    return tag(secure ? "SecureTextField" : "TextField", box, {
      ...common,
      label: "",
      value: value || label,
      placeholderValue: label,
    });
  return tag(kind === "slider" ? "Slider" : "Button", box, { ...common, value });
}

/** Only outside a session does it show the system's alert. */
export function wdaSource(mac: Mac, inSession: boolean) {
  const source = newestSource(mac, inSession);
  return Number.parseFloat(mac.wdaVersion) < 9.7 ? source.replace(/ placeholderValue="[^"]*"/g, "") : source;
}

function newestSource({ phone, frame }: Mac, inSession: boolean) {
  const screen = boxOf(phone.size);
  const app = (label: string, windows: string[][], box = screen) =>
    `<?xml version="1.0" encoding="UTF-8"?>\n${tag(
      "Application",
      box,
      { label },
      windows.map((each) => tag("Window", box, {}, each)),
    )}`;
  if (phone.takeBadTree()) return app("Notes", []);
  if (phone.front !== "app")
    return app(phone.front === "home" ? " " : "Safari", [
      [tag("Icon", { x: 20, y: 80, width: 64, height: 80 }, { label: "Notes" })],
    ]);
  const { alert, bar, back, title, widgets, keyboard } = phone.layout;
  const alertTag =
    alert &&
    tag(
      "Alert",
      alert.box,
      { label: alert.title.label },
      [alert.title, ...alert.buttons].map((each) => widgetTag(each)),
    );
  if (phone.systemAlert && !inSession) return app(" ", [[alertTag]]);

  const open = { ...screen, y: bottom(bar), height: (keyboard?.y ?? screen.height) - bottom(bar) };
  const content = [
    tag(
      "NavigationBar",
      bar,
      { name: title.label },
      [back, title].filter(Boolean).map((each) => widgetTag(each)),
    ),
    tag(
      "Table",
      screen,
      {},
      widgets.filter((each) => !each.fixed).map((each) => widgetTag(each, contains(open, centre(each.box)))),
    ),
    ...widgets.filter((each) => each.fixed).map((each) => widgetTag(each)),
    ...(alert && !phone.systemAlert ? [alertTag] : []),
  ];
  const keys =
    keyboard && tag("Keyboard", keyboard, {}, [tag("Key", { ...keyboard, width: 40, height: 50 }, { label: "q" })]);
  return app("Notes", [[tag("Other", screen, {}, content)], ...(keys ? [[keys]] : [])], frame ?? screen);
}
