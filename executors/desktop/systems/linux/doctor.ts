import { z } from "zod";
import type { Diagnosis } from "../../../../src/core/executor.js";
import { diagnosis } from "../../../shared/doctor.js";
import { findTool } from "../../../shared/process.js";
import type { Bridge } from "../../bridge.js";
import { ask } from "../../cua.js";
import { accessibilityBus } from "./atspi.js";

const WAYLAND =
  "a native Wayland window can be read, pressed and filled in, but gives no picture, keys, position or cursorclick; " +
  "an app started with GDK_BACKEND=x11 or QT_QPA_PLATFORM=xcb also gives pictures and keys";

export async function diagnose(bridge: Bridge): Promise<Diagnosis[]> {
  const { x11, atspi } = await ask(bridge, "check_permissions", {}, z.object({ x11: z.boolean(), atspi: z.boolean() }));
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  const found: Diagnosis[] = [];
  const note = (...line: Parameters<typeof diagnosis>) => found.push(diagnosis(...line));

  if (WAYLAND_DISPLAY) note("Wayland", "ok", WAYLAND);
  else if (x11) note("X11", "ok", `display ${DISPLAY}`);
  else note("X11", "problem", `display ${DISPLAY} does not answer`, "Set DISPLAY to a running X server.");

  if (findTool("dbus-send") ? await accessibilityBus() : atspi) note("Accessibility bus", "ok", "it answers");
  else {
    const remedy = "Install at-spi2-core, and run proofwalk in the app's D-Bus session (DBUS_SESSION_BUS_ADDRESS).";
    note("Accessibility bus", "problem", "org.a11y.Bus does not answer", remedy);
  }

  const lacking = ["xprop", "xwininfo", "dbus-send"].filter((tool) => !findTool(tool));
  if (lacking.length > 0) {
    const detail = `no ${lacking.join(", ")}, so cursorclick, some keys, and GTK tabs and rows are refused`;
    note("Desktop tools", "absent", detail, "Install x11-utils and dbus.");
  }
  return found;
}
