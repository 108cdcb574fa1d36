import { z } from "zod";
import { codeOf } from "../../../src/core/errors.js";
import { findTool } from "../../shared/process.js";
import { ask, frontWindow, listWindows } from "../cua.js";
import type { DesktopSystem } from "./system.js";

export const windows: DesktopSystem = {
  name: "Windows",
  calculators: ["Calculator", "calc"],
  focusRaises: true,
  clicksPoints: true,
  keyNames: { Meta: "win" },
  selectAll: "Control+A",
  windows: listWindows,
  focusedWindow: frontWindow,

  async doctor(bridge) {
    await listWindows(bridge);
    const detail = "needs no grant; an app that runs as administrator can only be driven by an administrator";
    return [{ name: "UI Automation", status: "ok", detail }];
  },

  async unitsPerPoint(bridge) {
    return (await ask(bridge, "get_screen_size", {}, z.object({ scale_factor: z.number().default(1) }))).scale_factor;
  },

  async launch(bridge, name, known) {
    if (!known && !findTool(name)) return undefined;
    return ask(bridge, "launch_app", { name: known?.name ?? name }, z.object({ pid: z.number() }));
  },

  async processState(pid) {
    try {
      process.kill(pid, 0);
      return "running";
    } catch (error) {
      return codeOf(error) === "ESRCH" ? "gone" : "running";
    }
  },
};
