import { messageOf } from "../../src/core/errors.js";
import type { Diagnosis, Listing, Platform } from "../../src/core/executor.js";
import type { TargetOf } from "../../src/core/target.js";
import { oneLine, quote } from "../../src/core/text.js";
import { diagnosis } from "../shared/doctor.js";
import { createBridge, LibrariesMissing } from "./bridge.js";
import { type Desktop, type RunningApp, runningApps } from "./find-app.js";
import { tryCalculator } from "./live.js";
import { openApp } from "./open.js";
import { linux } from "./systems/linux/index.js";
import { macos } from "./systems/macos/index.js";
import type { DesktopSystem } from "./systems/system.js";
import { windows } from "./systems/windows.js";

function thisSystem(): DesktopSystem {
  if (process.platform === "darwin") return macos;
  return process.platform === "win32" ? windows : linux();
}

/** No library is loaded until the bridge is first called. */
const thisDesktop = (): Desktop => ({ system: thisSystem(), bridge: createBridge() });

function listingsOf({ pid, name, windows }: RunningApp, all: readonly RunningApp[]): Listing[] {
  const byName = /^[a-z][\w.-]*$/i.test(name) && all.filter((app) => app.name === name).length === 1;
  const target = `app:${byName ? name : pid}`;
  const listing = { kind: "window", name: oneLine(name, 60), target, detail: `pid ${pid}` } as const;
  if (windows.length === 0) return [listing];
  return windows.map(({ title, bounds, onScreen }, index) => ({
    ...listing,
    target: windows.length > 1 ? `${target}#${index + 1}` : target,
    detail: `${quote(title, 60)}, ${bounds.width}x${bounds.height}, pid ${pid}${onScreen ? "" : ", not on screen"}`,
  }));
}

export const platform: Platform<TargetOf<"desktop">> = {
  open: (target, options) => openApp(thisDesktop(), target, options),

  async list() {
    const desktop = thisDesktop();
    const absent = desktop.system.absent?.();
    if (absent) return { found: [], hints: [`No desktop windows: ${absent}.`] };
    try {
      const apps = await runningApps(desktop);
      return { found: apps.flatMap((app) => listingsOf(app, apps)), hints: [] };
    } catch (error) {
      return { found: [], hints: [`No desktop windows. ${messageOf(error)}`] };
    } finally {
      await desktop.bridge.close();
    }
  },

  async doctor({ live }) {
    const { system, bridge } = thisDesktop();
    const absent = system.absent?.();
    if (absent) return [diagnosis("Desktop", "absent", absent, "Run it in a desktop session, or under Xvfb.")];
    const failed = (error: unknown): Diagnosis[] => [
      { name: "Desktop", status: error instanceof LibrariesMissing ? "absent" : "problem", detail: messageOf(error) },
    ];
    const found = await system
      .doctor(bridge)
      .catch(failed)
      .finally(() => bridge.close());
    if (!live || found.some(({ name, status }) => status === "problem" || name === "Desktop")) return found;
    return [...found, ...(await tryCalculator(thisSystem(), createBridge))];
  },
};
