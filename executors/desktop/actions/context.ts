// The context of a desktop action, and its two ways to reach the app: accessibility and cua-driver.
import type { Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { boxOf, centre, intersect, type Point } from "../../../src/core/geometry.js";
import type { Guard } from "../../../src/core/outcome.js";
import { oneLine } from "../../../src/core/text.js";
import { DELIVERED } from "../../shared/delivery.js";
import { addressOf, captureWindow, type DesktopWindow } from "../cua.js";
import type { Desktop } from "../find-app.js";
import type { ElementOp, RawElement } from "../protocol.js";
import type { WindowSnapshot } from "../view/app-reader.js";
import type { NodeEntry } from "../view/nodes.js";
import type { WindowTracker } from "../view/windows.js";

export interface ActionContext extends Desktop {
  /** The app just before the action. */
  view: WindowSnapshot;
  tracker: WindowTracker;
  /** Reads the app again, which invalidates the elements of earlier snapshots. Undefined once there is no window. */
  refresh(): Promise<WindowSnapshot | undefined>;
  /** The field that was pressed or filled in last. It stands in for a focus that could not be moved. */
  caret: { handle?: string };
}

export const OUT_OF_SIGHT: Delivery = {
  status: "not_delivered",
  detail: "it is out of sight",
  hint: "Use reveal first.",
};
export const STALE: Delivery = {
  status: "stale",
  detail: "the element is no longer there",
  hint: "Take a new snapshot.",
};

export const refuse = (guard: Guard, detail: string, hint?: string): Delivery => ({
  status: "rejected",
  guard,
  detail,
  hint,
});
export const wasSent = ({ status }: Delivery): boolean => status === "delivered" || status === "unknown";

export const entryOf = (view: WindowSnapshot | undefined, handle?: string): NodeEntry | undefined =>
  view?.entries.find(({ node }) => node.handle === handle);

/** The entry and its ancestors, innermost first. */
export function ancestry(view: WindowSnapshot, entry: NodeEntry | undefined): NodeEntry[] {
  return entry ? [entry, ...ancestry(view, entryOf(view, entry.node.parent))] : [];
}

/** The window list has a sheet as a window of its own, while accessibility has it inside its parent window. */
export const isSheet = ({ appWindow, appWindows, entries }: WindowSnapshot, { id, pid }: DesktopWindow): boolean =>
  pid === appWindow.window.pid &&
  !appWindows.some(({ window }) => window.id === id) &&
  entries.some(({ node, element }) => node.modal && element !== appWindow.top);

/** The point that a spot means, in the window. Undefined for an element that does not show. */
export function pointOf(view: WindowSnapshot, spot: Spot): Point | undefined {
  if (spot.point) return spot.point;
  const [own, ...around] = ancestry(view, entryOf(view, spot.handle));
  if (own?.node.visibility !== "visible") return undefined;
  const frames = own.inMenu ? [] : around.filter(({ node }) => node.scroll).map(({ node }) => node.box);
  const shown = [boxOf(view.observation.viewport), ...frames].reduce(
    (box, frame) => intersect(box, frame) ?? box,
    own.node.box,
  );
  return centre(shown);
}

/** A point as cua-driver's tools take it: in pixels of the window's picture. */
export const inPixels = ({ observation: { scale } }: WindowSnapshot, { x, y }: Point): Point => ({
  x: Math.round(x * scale),
  y: Math.round(y * scale),
});

/** An accessibility action. */
export async function act({ bridge }: Desktop, { id }: RawElement, op: ElementOp): Promise<Delivery> {
  const result = await bridge.call("act", { id, ...op });
  if (!("why" in result))
    return result.status === "done" ? DELIVERED : { status: "unknown", detail: "the app is still busy with it" };
  if (result.status === "gone") return STALE;
  if (result.status === "unsupported")
    return refuse("unsupported", `the element does not take that: ${oneLine(result.why)}`);
  return { status: "unknown", detail: `accessibility reported a failure: ${oneLine(result.why)}` };
}

/** Input through cua-driver, addressed to the window. `args` stay out of every message, since they may be secret. */
export async function send(
  { bridge, view }: ActionContext,
  name: string,
  args: object,
  timeoutMs?: number,
): Promise<Delivery> {
  const { window } = view.appWindow;
  if (window.id < 0)
    return refuse("unsupported", "the system does not list this window, so it takes no keys or pointer input");
  const call = () => bridge.call("tool", { name, args: { ...addressOf(window), ...args } }, timeoutMs);
  let { error } = await call();
  // cua-driver refuses a point, and sends nothing, unless its latest snapshot of the window has a picture.
  if (error?.code === "screenshot_context_missing") ({ error } = await captureWindow(bridge, window).then(call));
  if (!error) return DELIVERED;
  if (/background_|occluded|minimized_or_hidden|keyboard_ambiguity|off_space/.test(error.code)) {
    return refuse("foreground", "this system cannot send that to a window in the background, so nothing was sent");
  }
  if ("text" in args) return { status: "unknown", detail: `typing failed with ${error.code}` };
  return { status: "not_delivered", detail: oneLine(error.message, 300) };
}

/** The delivery, with `hint` where it was refused. */
export const withHint = (delivery: Delivery, hint: string): Delivery =>
  delivery.status === "rejected" ? { ...delivery, hint } : delivery;
