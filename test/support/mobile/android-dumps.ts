// What `uiautomator dump` and `dumpsys window` print for a stand-in phone.
import { bottom, boxOf, intersect, right, scaleBox } from "../../../src/core/geometry.js";
import type { Emulator } from "./emulator.js";
import { knobBox, labelBox, type Widget } from "./layout.js";
import { escapeXml } from "./render.js";

const OTHERS = { home: "com.google.android.apps.nexuslauncher", browser: "com.android.chrome" };
const PERMISSIONS = "com.google.android.permissioncontroller";

function bounds({ phone }: Emulator, points) {
  const box = scaleBox(points, phone.hardware.scale);
  return `[${[box.x, box.y].map(Math.round)}][${[right(box), bottom(box)].map(Math.round)}]`;
}

const inFront = ({ phone, app }: Emulator) => (phone.systemAlert ? PERMISSIONS : (OTHERS[phone.front] ?? app));

/** Only the top window, and only what shows of it. */
export function uiDump(emulator: Emulator) {
  const { phone } = emulator;
  const screen = boxOf(phone.size);
  const { alert, bar, back, title, widgets, maxScroll } = phone.layout;
  const node = (type: string, box, { id = "", ...more } = {}, children: string[] = []) => {
    if (!box) return "";
    const fixed = {
      class: `android.widget.${type}`,
      package: inFront(emulator),
      "resource-id": id && `${inFront(emulator)}:id/${id}`,
    };
    const all = {
      text: "",
      "content-desc": "",
      clickable: false,
      enabled: true,
      ...fixed,
      ...more,
      bounds: bounds(emulator, box),
    };
    return `<node ${Object.entries(all)
      .map(([name, value]) => `${name}="${escapeXml(String(value ?? ""))}"`)
      .join(" ")}>${children.join("")}</node>`;
  };
  const widget = (each: Widget, view = screen) => {
    const { kind, label, id, value, on, secure, disabled } = each;
    const box = intersect(each.box, view);
    const caption = node("TextView", intersect(labelBox(each), view), { text: label });
    if (kind === "text") return node("TextView", box, { text: label, id });
    if (kind === "row") return node("LinearLayout", box, { clickable: true }, [caption]);
    if (kind === "slider") return node("SeekBar", box, { "content-desc": label, text: value, id });
    if (kind === "switch")
      return (
        caption +
        node("Switch", intersect(knobBox(each), view), {
          "content-desc": label,
          id,
          checkable: true,
          checked: on,
          clickable: true,
        })
      );
    if (kind === "button") return node("Button", box, { text: label, id, clickable: true, enabled: !disabled });
    return node("EditText", box, {
      text: value || label,
      ...(emulator.hints && { hint: label }),
      id,
      password: Boolean(secure),
      clickable: true,
      focused: phone.focus === id,
    });
  };
  const view = { ...screen, y: bottom(bar), height: screen.height - bottom(bar) };
  const content = () => [
    node(
      "Toolbar",
      bar,
      {},
      [back, title].filter(Boolean).map((each) => widget(each)),
    ),
    node(
      "ScrollView",
      view,
      { scrollable: maxScroll > 0 },
      widgets.filter((each) => !each.fixed).map((each) => widget(each, view)),
    ),
    ...widgets.filter((each) => each.fixed).map((each) => widget(each)),
  ];
  const window = alert
    ? node(
        "FrameLayout",
        alert.box,
        { id: "parentPanel" },
        [alert.title, ...alert.buttons].map((each) => widget(each)),
      )
    : node("FrameLayout", screen, {}, phone.front === "app" ? content() : [node("TextView", bar, { text: "Search" })]);
  const rotation = { 0: 0, 270: 1, 180: 2, 90: 3 }[phone.turn];
  return `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="${rotation}">${window}</hierarchy>`;
}

export function windowDump(emulator: Emulator) {
  const { phone, app, locked } = emulator;
  const { width, height } = phone.size;
  const { insets, keyboard } = phone.layout;
  const source = (type: string, box, visible = true) =>
    `      InsetsSource id=3 type=${type} frame=${bounds(emulator, box)} visible=${visible} flags=`;
  const title = locked
    ? "NotificationShade"
    : phone.frozen
      ? `Application Not Responding: ${app}`
      : `${inFront(emulator)}/.Main`;
  return [
    "WINDOW MANAGER LAST ANR (dumpsys window lastanr)",
    "  Display: mDisplayId=0\n    cur=1x1\n  mCurrentFocus=Window{1 u0 com.long.ago/.Main}",
    "WINDOW MANAGER POLICY STATE (dumpsys window policy)",
    "  Display: mDisplayId=0 (organized)",
    `    init=720x1600 320dpi cur=${width * phone.hardware.scale}x${height * phone.hardware.scale}`,
    "  mCurrentFocus=null",
    `  mCurrentFocus=Window{5e9b13b u0 ${title}}`,
    `  mFocusedApp=ActivityRecord{a646676 u0 ${inFront(emulator)}/.Main t285}`,
    source("statusBars", { x: 0, y: 0, width, height: insets.top }),
    source(
      "navigationBars",
      insets.right
        ? { x: width - insets.right, y: 0, width: insets.right, height }
        : { x: 0, y: height - insets.bottom, width, height: insets.bottom },
    ),
    source("ime", keyboard ?? { x: 0, y: 0, width: 0, height: 0 }, Boolean(keyboard)),
  ].join("\r\n");
}
