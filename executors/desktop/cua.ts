// The desktop as cua-driver reports it: windows, their stacking order and screenshots, and the pointer.
import { z } from "zod";
import { ProofwalkError } from "../../src/core/errors.js";
import type { Box, Point } from "../../src/core/geometry.js";
import { oneLine } from "../../src/core/text.js";
import { boxSchema } from "../shared/tool-json.js";
import type { Bridge } from "./bridge.js";

/** Lengths are in screen units: points on macOS, pixels elsewhere. */
export interface DesktopWindow {
  id: number;
  pid: number;
  app: string;
  title: string;
  /** What a capture shows. */
  bounds: Box;
  /** With the title bar and borders that a window manager adds. */
  outer?: Box;
  /** Without the shadow that the app draws around itself. */
  inner?: Box;
  onScreen: boolean;
  /** Higher is further to the front. Missing where the order is unknown. */
  z?: number;
  /** A dock, a panel or the desktop itself. */
  isShell?: boolean;
  modal?: boolean;
  /** It floats above the ordinary windows, and is not in their list. */
  isPanel?: boolean;
}

const windowList = z.object({
  windows: z.array(
    z.object({
      window_id: z.number(),
      pid: z.number().nullish(),
      app_name: z.string().nullish(),
      title: z.string().nullish(),
      bounds: boxSchema,
      is_on_screen: z.boolean(),
      z_index: z.number().nullish(),
    }),
  ),
});
const appList = z.object({
  apps: z.array(
    z.object({
      pid: z.number().nullish(),
      name: z.string(),
      bundle_id: z.string().nullish(),
      launch_path: z.string().nullish(),
    }),
  ),
});
const windowState = z.object({ popups: z.array(z.object({ bounds: boxSchema })).default([]) });

/** An app that is installed or running. `pid` is set while it runs. */
export type KnownApp = z.infer<typeof appList>["apps"][number];

export const addressOf = ({ pid, id }: DesktopWindow) => ({ pid, window_id: id });

/** The data of a tool that has to succeed. */
export async function ask<T>(bridge: Bridge, name: string, args: object, schema: z.ZodType<T>): Promise<T> {
  const { error, data } = await bridge.call("tool", { name, args });
  const parsed = schema.safeParse(data);
  if (!error && parsed.success) return parsed.data;
  const why = error ? oneLine(error.message) : "its reply has an unknown form";
  throw new ProofwalkError(`cua-driver's ${name} failed: ${why}. Run proofwalk doctor.`);
}

export async function listWindows(bridge: Bridge): Promise<DesktopWindow[]> {
  return (await ask(bridge, "list_windows", {}, windowList)).windows.map((window) => ({
    id: window.window_id,
    pid: window.pid ?? 0,
    app: window.app_name ?? "",
    title: window.title ?? "",
    bounds: window.bounds,
    onScreen: window.is_on_screen,
    z: window.z_index ?? undefined,
  }));
}

/** The frontmost window of the active app. */
export async function frontWindow(bridge: Bridge): Promise<number | undefined> {
  const [pid, allWindows] = await Promise.all([bridge.call("front", {}), listWindows(bridge)]);
  const own = allWindows.filter((window) => window.pid === pid && window.onScreen && window.z !== undefined);
  return own.sort((a, b) => (b.z ?? 0) - (a.z ?? 0))[0]?.id;
}

export const knownApps = async (bridge: Bridge): Promise<KnownApp[]> =>
  (await ask(bridge, "list_apps", {}, appList)).apps;

export const pointerPosition = (bridge: Bridge): Promise<Point> =>
  ask(bridge, "get_cursor_position", {}, z.object({ x: z.number(), y: z.number() }));

/** A window at full size, with its open menus drawn in; or why there is no picture. */
export async function captureWindow(
  bridge: Bridge,
  window: DesktopWindow,
): Promise<{ png: Buffer; popups: Box[] } | { png?: undefined; popups: []; why: string }> {
  const args = { ...addressOf(window), include_accessibility_tree: false, max_image_dimension: 0 };
  const { error, data, image } = await bridge.call("tool", { name: "get_window_state", args });
  if (!image) return { popups: [], why: oneLine(error?.message ?? "the system gave no picture") };
  const popups = windowState.safeParse(data).data?.popups ?? [];
  return { png: Buffer.from(image, "base64"), popups: popups.map((popup) => popup.bounds) };
}

/** The windows that lie over this one, nearest first. */
export const windowsAbove = (window: DesktopWindow, all: readonly DesktopWindow[]): DesktopWindow[] =>
  all
    .filter((other) => other.onScreen && (other.z ?? -Infinity) > (window.z ?? Infinity))
    .sort((a, b) => (b.z ?? 0) - (a.z ?? 0));
