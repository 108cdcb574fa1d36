// Reads `dumpsys window`: who has the focus, the size of the display, the system's bars and the keyboard. In pixels.
import { area, type Box, bottom, type Insets, right, type Size } from "../../src/core/geometry.js";
import { parseBounds } from "../shared/native/uiautomator.js";

/** A source that covers more of the display is no bar, and leaves no margin. */
const MAX_BAR_SHARE = 0.25;

export interface WindowState {
  /** The package of the focused window or, for a window that names none, of the focused activity. */
  front?: string;
  /** A window of the system that has the focus: the lock screen, or a report that an app crashed or froze. */
  system?: { kind: "locked" | "crashed" | "frozen"; app?: string };
  /** In its current rotation. */
  display?: Size;
  /** Undefined where the dump does not tell. */
  bars?: Box[];
  keyboard?: Box;
}

const BARS =
  /^(statusBars|navigationBars|displayCutout|ITYPE_(STATUS_BAR|(EXTRA_)?NAVIGATION_BAR|\w+_DISPLAY_CUTOUT))$/;
const SOURCE =
  /InsetsSource\b[^\n]*?\b(?:mType|type)=(\w+) (?:mFrame|frame)=(\S+)[^\n]*?\b(?:mVisible|visible)=(true|false)/g;

function systemWindow(title: string): WindowState["system"] {
  const [, trouble, app] = /^Application (Error|Not Responding): ([\w.]+)/.exec(title) ?? [];
  if (trouble) return { kind: trouble === "Error" ? "crashed" : "frozen", app };
  return /^(NotificationShade|StatusBar|Keyguard)/.test(title) ? { kind: "locked" } : undefined;
}

/** Before Android 11 there are no insets sources, and the bars are known by their windows. */
function oldBars(dump: string): Box[] {
  const windows = dump.matchAll(
    /Window #\d+ Window\{\w+ (?:u\d+ )?(?:StatusBar|NavigationBar\d?)[ }][\s\S]*?mFrame=(\S+)/g,
  );
  return [...windows].map(([, frame]) => parseBounds(frame));
}

export function parseWindows(whole: string): WindowState {
  // The dump opens with the state at the last ANR, however long ago that was.
  const dump = whole.replace(/WINDOW MANAGER LAST ANR[\s\S]*?(?=WINDOW MANAGER POLICY STATE|$)/, "");
  const lastOf = (pattern: RegExp) => [...dump.matchAll(pattern)].at(-1)?.[1];
  const title = lastOf(/mCurrentFocus=Window\{\w+ (?:u\d+ )?([^}\n]*)/g) ?? "";
  const activity = lastOf(/mFocusedApp=.*?ActivityRecord\{\w+ (?:u\d+ )?([\w.]+)\//g);
  const windows: WindowState = { front: /^([\w.]+)\//.exec(title)?.[1] ?? activity, system: systemWindow(title) };

  const main = dump.split(/^\s*Display: mDisplayId=/m).find((part) => /^0\b/.test(part)) ?? dump;
  const [, width, height] = /\bcur=(\d+)x(\d+)/.exec(main) ?? [];
  if (width && height) windows.display = { width: Number(width), height: Number(height) };

  // The display's own state comes first. Later mentions are copies that windows hold, and may be out of date.
  const sources = new Map<string, Box | undefined>();
  for (const [, type = "", frame, visible] of main.matchAll(SOURCE)) {
    const box = parseBounds(frame);
    if (!sources.has(type) && (area(box) > 0 || !BARS.test(type)))
      sources.set(type, visible === "true" ? box : undefined);
  }
  const bars = [...sources].flatMap(([type, box]) => (box && BARS.test(type) ? [box] : []));
  const old = oldBars(dump);
  windows.bars = sources.size > 0 ? bars : old.length > 0 ? old : undefined;
  const keyboard = sources.get("ime") ?? sources.get("ITYPE_IME");
  if (keyboard && area(keyboard) > 0) windows.keyboard = keyboard;
  return windows;
}

/** The margins that bars along the display's edges take. */
export function insetsFrom(bars: readonly Box[], display: Size): Insets {
  const insets = { top: 0, right: 0, bottom: 0, left: 0 };
  for (const bar of bars.filter((each) => area(each) < area(display) * MAX_BAR_SHARE)) {
    const across = bar.width >= bar.height;
    if (across && bar.y <= 0) insets.top = Math.max(insets.top, bottom(bar));
    else if (across && bottom(bar) >= display.height) insets.bottom = Math.max(insets.bottom, display.height - bar.y);
    else if (!across && bar.x <= 0) insets.left = Math.max(insets.left, right(bar));
    else if (!across && right(bar) >= display.width) insets.right = Math.max(insets.right, display.width - bar.x);
  }
  return insets;
}
