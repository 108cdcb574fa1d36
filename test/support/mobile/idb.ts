// `idb ui`. Its frames follow the interface; its touches and hit tests stay in the hardware's portrait space.
import { parseArgs } from "node:util";
import { boxOf, contains, intersect } from "../../../src/core/geometry.js";
import type { Widget } from "./layout.js";
import type { Phone } from "./phone.js";
import type { Mac } from "./simulator.js";
import { fail, type Program, type Reply } from "./tools.js";

const OLD_COMMANDS = ["describe-all", "describe-point", "tap", "swipe", "text", "key", "key-sequence", "button"];
const DEFAULT_KEYS = "AXLabel AXValue AXUniqueId type frame help enabled role subrole pid traits".split(" ");
const TYPES = {
  text: "StaticText",
  button: "Button",
  row: "Button",
  field: "TextField",
  switch: "CheckBox",
  slider: "Slider",
};
const usage = (message: string) => Object.assign(new Error(`idb: error: ${message}`), { exit: 2 });

function element(type: string, AXLabel: string | null, frame, more = {}) {
  return {
    type,
    role: `AX${type}`,
    subrole: null,
    AXLabel,
    AXValue: null,
    AXUniqueId: null,
    enabled: true,
    frame,
    children: [],
    ...more,
  };
}

function widgetElement({ kind, label, box, id = null, value = null, on, secure, disabled }: Widget) {
  const subrole = kind === "switch" ? "AXSwitch" : secure ? "AXSecureTextField" : null;
  // An empty field gives its placeholder as its value.
  if (kind === "field")
    return element("TextField", null, box, { subrole, AXUniqueId: id, AXValue: value || label, placeholder: label });
  return element(TYPES[kind], label, box, {
    subrole,
    AXUniqueId: id,
    enabled: !disabled,
    AXValue: kind === "switch" ? Number(on) : value,
  });
}

function keyboardElements(box) {
  const key = (id: string, x: number) =>
    element("Button", id, { x, y: box.y + 50, width: 50, height: 50 }, { AXUniqueId: id });
  return [key("shift", 2), key("delete", box.width - 52), element("GenericElement", null, box)];
}

/** Only a hit test sees into the tab bar. */
function tree({ phone, frame, pids }: Mac, hitTest = false) {
  const screen = boxOf(phone.size);
  const app = (label: string, pid: number, children, box = screen) =>
    element("Application", label, box, { children, ...(pids && { pid }) });
  const icon = (label: string, x: number) => element("Button", label, { x, y: 80, width: 64, height: 80 });
  if (phone.front === "browser") return app("Safari", 77, [icon("Tabs", 20)]);
  if (phone.front === "home") return app(" ", 88, [icon("Notes", 20), icon("Safari", 110)]);
  const { alert, title, back, widgets, keyboard, bar } = phone.layout;
  const alertElements = alert && [alert.title, ...alert.buttons].map(widgetElement);
  if (phone.systemAlert) return app(" ", 88, alertElements);
  // A list gives only the rows that are in sight, or nearly.
  const near = widgets
    .filter(({ box, tab }) => !tab && intersect(box, { ...screen, height: screen.height + 60 }))
    .map(widgetElement);
  const list = element(
    "Group",
    null,
    { ...screen, y: bar.y + bar.height, height: screen.height - bar.y - bar.height },
    { children: near },
  );
  const top = [...(back ? [widgetElement(back)] : []), element("Heading", title.label, title.box)];
  const tabs = widgets.filter(({ tab }) => tab);
  const children = hitTest ? tabs.map(widgetElement) : [];
  const tabBar = tabs
    .slice(0, 1)
    .map(({ box }) =>
      element("Group", "Tab Bar", { ...screen, y: box.y, height: screen.height - box.y }, { children }),
    );
  return app(
    "Notes",
    phone.pid,
    alertElements ?? [...top, list, ...tabBar, ...(keyboard ? keyboardElements(keyboard) : [])],
    frame ?? screen,
  );
}

function upright(phone: Phone, [across, down]: string[]) {
  const bad = [across, down].find((text) => !/^\d+$/.test(text ?? ""));
  if (bad !== undefined) throw usage(`invalid int value: '${bad}'`);
  const [x, y, { width, height }] = [Number(across), Number(down), phone.hardware.size];
  return {
    0: { x, y },
    90: { x: height - y, y: x },
    180: { x: width - x, y: height - y },
    270: { x: y, y: width - x },
  }[phone.turn];
}

function pressKey({ phone, pasteboard }: Mac, usageId: string, command = false) {
  if (command && usageId === "25") phone.type(pasteboard);
  else if (usageId === "79") phone.moveCaret(1);
  else phone.type({ 40: "\n", 42: "\b", 44: " " }[usageId] ?? "");
}

function parse(args: string[]) {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        key: { ...text, multiple: true },
        udid: text,
        duration: text,
        count: text,
        nested: flag,
        command: flag,
        shift: flag,
        help: flag,
      },
    });
  } catch (error) {
    throw usage(`unrecognized arguments: ${error.message}`);
  }
}

export function idb(mac: Mac): Program {
  const { phone } = mac;
  return ({ args }) => {
    const { values, positionals } = parse(args);
    const keys = [...(values.key ?? DEFAULT_KEYS), "children", "x", "y", "width", "height"];
    const json = (value: unknown): Reply => ({ out: `${JSON.stringify(value, keys)}\n` });
    const [, command, ...rest] = positionals;
    const offered = [...OLD_COMMANDS, ...(mac.modernIdb ? ["rotate", "multi-tap"] : [])];
    if (values.help) return { out: `usage: idb ui [-h] {${offered}} ...\n` };
    if (!offered.includes(command) || ((values.command || values.key) && !mac.modernIdb))
      throw usage(`invalid choice: '${command}'`);
    if (!mac.simulators.some(({ udid, state }) => udid === values.udid && state === "Booted"))
      return fail("Cannot spawn companion: no such target");
    const ms = Number(values.duration ?? 0) * 1000;

    if (command === "describe-all") {
      if (!phone.takeBadTree()) return json([tree(mac)]);
      const kinds = [
        [],
        [element("Application", null, boxOf({ width: 0, height: 0 }))],
        [{ ...tree(mac), children: [] }],
      ];
      return json(kinds[phone.badTrees % 3] ?? kinds[1]);
    }
    if (command === "describe-point") {
      const point = upright(phone, rest);
      const hit = (each) =>
        each.children.map(hit).findLast(Boolean) ?? (contains(each.frame, point) ? each : undefined);
      return json(hit(tree(mac, true)) ?? null);
    }
    if (command === "text" && /[^ -~\n]/.test(rest[0])) return fail(`No keycode found for ${/[^ -~\n]/.exec(rest[0])}`);
    if (command === "text") phone.type(rest[0]);
    if (command === "tap") phone.tap(upright(phone, rest), ms);
    if (command === "multi-tap")
      for (let taps = Number(values.count); taps > 0; taps--) phone.tap(upright(phone, rest));
    if (command === "swipe") phone.stroke(upright(phone, rest), upright(phone, rest.slice(2)), ms);
    if (command.startsWith("key")) for (const usageId of rest) pressKey(mac, usageId, values.command);
    if (command === "button" && rest[0] === "HOME") phone.leaveFor("home");
    if (command === "rotate")
      phone.rotate({ PORTRAIT: 0, LANDSCAPE_LEFT: 90, PORTRAIT_UPSIDE_DOWN: 180, LANDSCAPE_RIGHT: 270 }[rest[0]]);
    return {};
  };
}
