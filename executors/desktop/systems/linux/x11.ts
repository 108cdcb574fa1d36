// What cua-driver leaves out on X11, read with xprop and xwininfo: untitled windows, docks, frames and the focus.
import { type Box, inset } from "../../../../src/core/geometry.js";
import { run } from "../../../shared/process.js";
import type { DesktopWindow } from "../../cua.js";

const OPTIONS = { timeoutMs: 10_000, env: { LC_ALL: "C" } };
const WINDOW_PROPERTIES =
  "_NET_WM_PID WM_CLASS _NET_WM_WINDOW_TYPE _NET_WM_STATE _NET_FRAME_EXTENTS _GTK_FRAME_EXTENTS";
const SHELL_TYPES = /_TYPE_(DOCK|DESKTOP|NOTIFICATION)\b/;

const xprop = async (...args: string[]): Promise<string> => (await run("xprop", ["-notype", ...args], OPTIONS)).stdout;
const property = (printed: string, name: string): string =>
  new RegExp(`^${name}\\b(.*)$`, "m").exec(printed)?.[1] ?? "";
const numbersIn = (text: string): number[] => (text.match(/0x[\da-f]+|\d+/g) ?? []).map(Number);

function margins(printed: string, name: string, sign: number) {
  const [left = 0, right = 0, top = 0, bottom = 0] = numbersIn(property(printed, name)).map((each) => sign * each);
  return { left, right, top, bottom };
}

async function placeOf(id: number): Promise<{ bounds: Box; onScreen: boolean } | undefined> {
  const { ok, stdout } = await run("xwininfo", ["-stats", "-id", String(id)], OPTIONS);
  const field = (name: string) => Number(new RegExp(`^ +${name}: +(-?\\d+)$`, "m").exec(stdout)?.[1]);
  const [x, y] = [field("Absolute upper-left X"), field("Absolute upper-left Y")];
  const bounds = { x, y, width: field("Width"), height: field("Height") };
  return ok ? { bounds, onScreen: /^ +Map State: IsViewable$/m.test(stdout) } : undefined;
}

export class X11 {
  /** A window's properties, kept for as long as it has the same owner, title and size, and stays on or off the screen. */
  private described = new Map<string, Promise<string>>();

  /** Without xprop or a window manager a window could lie on top unseen, so the order is then unknown. */
  async complete(listed: DesktopWindow[]): Promise<DesktopWindow[]> {
    const stack = numbersIn(property(await xprop("-root", "_NET_CLIENT_LIST_STACKING"), "_NET_CLIENT_LIST_STACKING"));
    if (stack.length === 0) return listed.map((window) => ({ ...window, z: undefined }));
    const earlier = this.described;
    this.described = new Map();
    const windows = stack.map(async (id, z): Promise<DesktopWindow | undefined> => {
      const known = listed.find((window) => window.id === id);
      const place = known ?? (await placeOf(id));
      if (!place) return undefined;
      const { bounds, onScreen } = place;
      // The next app to connect is given the ids of one that has ended.
      const key = [id, known?.pid, known?.title, bounds.width, bounds.height, onScreen].join();
      const asking = (known && earlier.get(key)) ?? xprop("-id", String(id), ...WINDOW_PROPERTIES.split(" "));
      this.described.set(key, asking);
      const printed = await asking;
      return {
        id,
        z,
        bounds,
        onScreen,
        pid: known?.pid ?? numbersIn(property(printed, "_NET_WM_PID"))[0] ?? 0,
        app: known?.app ?? /"([^"]*)"$/.exec(property(printed, "WM_CLASS"))?.[1] ?? "",
        title: known?.title ?? "",
        outer: inset(bounds, margins(printed, "_NET_FRAME_EXTENTS", -1)),
        inner: inset(bounds, margins(printed, "_GTK_FRAME_EXTENTS", 1)),
        isShell: SHELL_TYPES.test(property(printed, "_NET_WM_WINDOW_TYPE")),
        modal: property(printed, "_NET_WM_STATE").includes("_STATE_MODAL"),
      };
    });
    return (await Promise.all(windows)).filter((window) => window !== undefined);
  }

  async focusedWindow(): Promise<number | undefined> {
    return numbersIn(property(await xprop("-root", "_NET_ACTIVE_WINDOW"), "_NET_ACTIVE_WINDOW"))[0] || undefined;
  }

  /** As xa11y reckons it: a whole multiple of 96 dpi, else 1. */
  async scale(): Promise<number> {
    const scale = Number(/Xft\.dpi:(?:\\t|\s)*([\d.]+)/.exec(await xprop("-root", "RESOURCE_MANAGER"))?.[1]) / 96;
    return scale > 1 && Math.abs(scale - Math.round(scale)) <= 0.05 ? Math.round(scale) : 1;
  }
}
