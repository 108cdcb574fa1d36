// A stand-in for the two libraries on a Mac. Its replies are written from their source; none was recorded.
import sharp from "sharp";
import type { Bridge } from "../../../executors/desktop/bridge.js";
import type { RawElement } from "../../../executors/desktop/protocol.js";
import { rawOf } from "../../../executors/desktop/worker/element.js";

type Frame = [x: number, y: number, width: number, height: number];
export interface Ax {
  role: string;
  raw: Record<string, unknown>;
  frame: Frame;
  children?: Ax[];
  [fact: string]: unknown;
}

const boxOf = ([x, y, width, height]: Frame) => ({ x, y, width, height });

/** An element as xa11y gives it: its own role, then `AXRole/AXSubrole`. */
export function ax(role: string, native: string, frame: Frame, facts: Partial<Ax> = {}): Ax {
  const [ax_role, ax_subrole] = native.split("/");
  return { role, frame, ...facts, raw: { ax_role, ax_subrole, ...facts.raw } };
}

export const listedWindow = (id: number, pid: number, title: string, frame: Frame, z: number | null) => ({
  window_id: id,
  pid,
  app_name: title,
  title,
  bounds: boxOf(frame),
  is_on_screen: true,
  z_index: z,
});

/** The arguments that each tool's schema allows. It refuses any other, as it does any other tool. */
const ALLOWED: Record<string, string> = {
  check_permissions: "prompt",
  list_windows: "",
  list_apps: "",
  get_cursor_position: "",
  get_window_state: "pid window_id include_accessibility_tree include_screenshot max_image_dimension timeout_ms",
  press_key: "pid window_id key modifiers delivery_mode",
  type_text: "pid window_id text delivery_mode",
  click: "pid window_id x y button count modifier delivery_mode",
  invoke_menu: "pid window_id path",
};

const MENUS = [
  { element_index: 1, role: "AXMenuBarItem", label: "Notes" },
  { element_index: 2, parent_index: 1, role: "AXMenu" },
  { element_index: 3, parent_index: 2, role: "AXMenuItem", label: "Settings…" },
  { element_index: 4, parent_index: 2, role: "AXMenuItem", label: "Check for Updates…" },
];

export const PANEL_ID = 31;

export function fakeMac(pid: number, window: Ax) {
  const mac = {
    windows: [listedWindow(7, pid, "Notes", window.frame, 1)],
    /** Accessibility's windows beside the main one. cua-driver does not list those above layer 0. */
    panels: [] as Ax[],
    /** The window's latest snapshot has a picture, which a pixel action needs. */
    pictured: false,
    granted: { accessibility: true, screen_recording: true },
    pointer: { x: 5, y: 5 },
    /** The code with which input is refused. */
    refusal: undefined as string | undefined,
    sent: [] as Record<string, unknown>[],
  };
  const known: Ax[] = [];
  const read = (element: Ax): RawElement => {
    const defaults = { name: null, value: null, numericValue: null, enabled: true, visible: true, actions: [] };
    const given = { ...defaults, ...element, bounds: boxOf(element.frame) } as never;
    return { ...rawOf(given, known.push(element) - 1), children: (element.children ?? []).map(read) };
  };

  async function tool({ name, args }) {
    const allowed = ALLOWED[name]?.split(" ");
    if (!allowed || Object.keys(args).some((key) => !allowed.includes(key))) throw new Error(`bad call of ${name}`);
    if (name === "check_permissions" && args.prompt !== false) throw new Error("that would prompt");
    if (name === "get_window_state") mac.pictured = args.include_screenshot !== false;
    if (name === "click" && !mac.pictured) return { error: { code: "screenshot_context_missing", message: "refused" } };
    if (args.window_id < 0) return { error: { code: "invalid_arguments", message: "no such window" } };
    const [, , width, height] = (args.window_id === PANEL_ID ? mac.panels[0] : window).frame.map((each) => each * 2);
    const picture = sharp({ create: { width, height, channels: 3, background: "#eee" } }).composite([
      { input: { create: { width: 2, height: 2, channels: 3, background: "#000" } } },
    ]);
    const data = {
      check_permissions: mac.granted,
      list_windows: { windows: mac.windows },
      list_apps: { apps: [{ pid, name: "Notes", bundle_id: "com.example.notes" }] },
      get_cursor_position: mac.pointer,
      get_window_state: { elements: MENUS },
    }[name];
    if (name === "get_window_state") return { data, image: (await picture.png().toBuffer()).toString("base64") };
    if (data) return { data };
    if (mac.refusal) return { error: { code: mac.refusal, message: "refused" } };
    const { pid: _pid, window_id: _window, ...input } = args;
    mac.sent.push({ name, ...input });
    return { data: {} };
  }

  const calls = {
    tool,
    front: () => 1,
    tops: () => [...mac.panels, window].map((top) => ({ ...read(top), children: [] })),
    tree: ({ id }) => ({ children: read(known[id]).children, cut: false }),
    act({ id, ...action }) {
      mac.sent.push({ on: known[id].raw.ax_role, ...action });
      return { status: "done" };
    },
    pointer({ click, ...point }) {
      mac.pointer = point as typeof mac.pointer;
      if (click) mac.sent.push({ click: point });
    },
  };
  const bridge: Bridge = { call: async (call, ask) => calls[call as string](ask), close: async () => {} };
  return Object.assign(mac, { bridge });
}
