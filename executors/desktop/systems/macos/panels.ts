// cua-driver lists only the windows of layer 0. Floating and modal panels are above it.
import { z } from "zod";
import { run } from "../../../shared/process.js";
import { toolJson } from "../../../shared/tool-json.js";
import type { DesktopWindow } from "../../cua.js";

/** Calls CoreGraphics for the windows on screen. It addresses no app, so it sends no Apple Event. */
const SCRIPT = `ObjC.import("CoreGraphics");
const windows = ObjC.deepUnwrap(ObjC.castRefToObject($.CGWindowListCopyWindowInfo(1, 0)));
JSON.stringify(windows, "kCGWindowNumber kCGWindowOwnerPID kCGWindowLayer kCGWindowBounds X Y Width Height".split(" "))`;

const windowList = z.array(
  z.object({
    kCGWindowNumber: z.number(),
    kCGWindowOwnerPID: z.number(),
    kCGWindowLayer: z.number(),
    kCGWindowBounds: z.object({ X: z.number(), Y: z.number(), Width: z.number(), Height: z.number() }),
  }),
);

/** Every app's windows above layer 0. None where they cannot be listed. */
export async function panels(): Promise<DesktopWindow[]> {
  const { stdout } = await run("osascript", ["-l", "JavaScript", "-e", SCRIPT], { timeoutMs: 5000 });
  return (toolJson(windowList, stdout) ?? [])
    .filter(({ kCGWindowLayer }) => kCGWindowLayer > 0)
    .map(({ kCGWindowNumber: id, kCGWindowOwnerPID: pid, kCGWindowBounds: { X, Y, Width, Height } }) => {
      const bounds = { x: X, y: Y, width: Width, height: Height };
      return { id, pid, app: "", title: "", bounds, onScreen: true };
    });
}
