import { readFileSync, readlinkSync, statSync } from "node:fs";
import { basename } from "node:path";
import { findTool } from "../../../shared/process.js";
import { listWindows } from "../../cua.js";
import type { DesktopSystem } from "../system.js";
import { Atspi } from "./atspi.js";
import { diagnose } from "./doctor.js";
import { X11 } from "./x11.js";

const LAUNCH_ENV = {
  // A start time of zero asks the window manager not to give the window the focus.
  DESKTOP_STARTUP_ID: "proofwalk_TIME0",
  QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1",
  ACCESSIBILITY_ENABLED: "1",
  GNOME_ACCESSIBILITY: "1",
};

function ofProcess(pid: number, file: string, read: (path: string) => string = (path) => readFileSync(path, "utf8")) {
  try {
    return read(`/proc/${pid}/${file}`);
  } catch {
    return "";
  }
}

/** The words of a desktop entry's command. */
const wordsOf = (command: string): string[] =>
  [...command.matchAll(/"((?:\\.|[^"\\])*)"|(\S+)/g)].map(
    ([, quoted, bare]) => bare ?? quoted?.replace(/\\(.)/g, "$1") ?? "",
  );

export function linux(): DesktopSystem {
  const [x11, atspi] = [new X11(), new Atspi()];
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  return {
    name: WAYLAND_DISPLAY ? "Linux (Wayland)" : "Linux (X11)",
    calculators: ["gnome-calculator", "kcalc", "mate-calc", "galculator"],
    hidesWindows: Boolean(WAYLAND_DISPLAY),
    focusRaises: true,
    // cua-driver turns such a click into a press of its own choosing, and has chosen a button far from the point.
    clicksPoints: false,
    keyNames: { Meta: "super" },
    selectAll: "Control+A",
    extras: atspi,
    noticeDialogs: (ids) => atspi.connections.notice(ids),
    close: () => atspi.connections.close(),
    absent: () => (DISPLAY || WAYLAND_DISPLAY ? undefined : "neither DISPLAY nor WAYLAND_DISPLAY is set"),
    doctor: diagnose,
    unitsPerPoint: () => x11.scale(),
    focusedWindow: () => x11.focusedWindow(),

    async windows(bridge) {
      const windows = await x11.complete(await listWindows(bridge));
      // X11 does not know where its windows stand among the native ones.
      return WAYLAND_DISPLAY ? windows.map((window) => ({ ...window, z: undefined })) : windows;
    },

    async launch(_bridge, name, known) {
      const [command, ...args] = findTool(name) || name.includes("/") ? [name] : wordsOf(known?.launch_path ?? "");
      return command ? { program: command, args, env: LAUNCH_ENV } : undefined;
    },

    namesOf: (pid) => [ofProcess(pid, "comm").trim(), basename(ofProcess(pid, "cmdline").split("\0")[0] ?? "")],

    async processState(pid) {
      // The state follows the program's name, which is in brackets and may hold anything.
      const state = /\) (\S) [^)]*$/.exec(ofProcess(pid, "stat"))?.[1] ?? "X";
      if ("ZX".includes(state)) return "gone";
      return "Tt".includes(state) ? "stopped" : "running";
    },

    logFile: (pid) =>
      ofProcess(pid, "fd/2", (path) => (statSync(path).isFile() ? readlinkSync(path) : "")) || undefined,
  };
}
