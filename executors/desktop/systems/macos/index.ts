// Nothing in this folder, and no cua-driver tool that proofwalk calls, scripts an app with Apple Events.
import os from "node:os";
import { z } from "zod";
import type { Diagnosis } from "../../../../src/core/executor.js";
import { awaitCrashReport } from "../../../shared/apple-crash.js";
import { run } from "../../../shared/process.js";
import { ask, frontWindow, listWindows } from "../../cua.js";
import type { DesktopSystem } from "../system.js";
import { chordsFor } from "./keys.js";
import { menus } from "./menus.js";
import { panels } from "./panels.js";

const GRANTS = [
  ["accessibility", "Accessibility"],
  ["screen_recording", "Screen Recording"],
] as const;

/** macOS 27, whose kernel is Darwin 26 or later, moved the Accessibility grant. */
const paneOf = (grant: string): string =>
  grant === "Accessibility" && Number.parseInt(os.release(), 10) >= 26 ? "Device Control and Data Access" : grant;

/** macOS grants a permission to the app that a process was started from: the outermost one among its ancestors. */
async function responsibleApp(): Promise<string> {
  const { stdout } = await run("ps", ["-axo", "pid=,ppid=,comm="]);
  const rows = [...stdout.matchAll(/^\s*(\d+)\s+(\d+)\s+(.*)$/gm)];
  const table = new Map(rows.map(([, pid, parent, path = ""]) => [Number(pid), { parent: Number(parent), path }]));
  let app: string | undefined;
  for (let pid = process.pid, row = table.get(pid); row; pid = row.parent, row = table.get(pid)) {
    table.delete(pid);
    app = /([^/]+)\.app\//.exec(row.path)?.[1] ?? (/\bsshd\b/.test(row.path) ? "sshd-keygen-wrapper" : app);
  }
  return app ?? process.env.TERM_PROGRAM ?? "the app that runs proofwalk";
}

export const macos: DesktopSystem = {
  name: "macOS",
  calculators: ["com.apple.calculator"],
  usesPoints: true,
  screenMenus: menus,
  // Walking a window is what makes cua-driver turn on accessibility in Electron and Chromium.
  wake: (bridge, window) => menus.commands(bridge, window).catch(() => []),
  chordsFor,
  focusRaises: false,
  clicksPoints: true,
  // cua-driver's `delete` is the key of that name on a Mac's keyboard, which erases backwards.
  keyNames: { Meta: "cmd", Delete: "forward_delete" },
  selectAll: "Meta+A",
  // cua-driver lists layer 0 only, which leaves out the Dock and the menu bar, and an app's panels too.
  windows: listWindows,
  panels,
  focusedWindow: frontWindow,
  unitsPerPoint: async () => 1,

  async doctor(bridge) {
    const schema = z.object({ accessibility: z.boolean(), screen_recording: z.boolean() });
    const [granted, app] = await Promise.all([
      ask(bridge, "check_permissions", { prompt: false }, schema),
      responsibleApp(),
    ]);
    return GRANTS.map(([key, name]): Diagnosis => {
      if (granted[key]) return { name, status: "ok", detail: `granted to ${app}` };
      const remedy = `Turn on ${app} in System Settings > Privacy & Security > ${paneOf(name)}, then quit and reopen ${app}.`;
      return { name, status: "problem", detail: `not granted to ${app}`, remedy };
    });
  },

  async launch(bridge, name, known) {
    const id = known?.bundle_id ?? (/^[\w-]+(\.[\w-]+){2,}$/.test(name) ? name : undefined);
    if (!id && !known) return undefined;
    return ask(bridge, "launch_app", id ? { bundle_id: id } : { name }, z.object({ pid: z.number() }));
  },

  crashReport: async (pid, since) => (await awaitCrashReport(since, (report) => report.pid === pid))?.reason,

  async processState(pid) {
    const { stdout, timedOut } = await run("ps", ["-o", "stat=", "-p", String(pid)]);
    const state = stdout.trim();
    if (state.startsWith("T")) return "stopped";
    return timedOut || (state && !state.startsWith("Z")) ? "running" : "gone";
  },
};
