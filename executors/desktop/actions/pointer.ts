// `cursorclick`, the only action that uses the real pointer, and `drag`, which is posted to the window.
import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { contains, type Point } from "../../../src/core/geometry.js";
import { quote } from "../../../src/core/text.js";
import { DELIVERED } from "../../shared/delivery.js";
import { poll } from "../../shared/poll.js";
import { type DesktopWindow, pointerPosition, windowsAbove } from "../cua.js";
import {
  type ActionContext,
  act,
  entryOf,
  inPixels,
  isSheet,
  OUT_OF_SIGHT,
  pointOf,
  refuse,
  send,
  withHint,
} from "./context.js";

const RAISE = "Use press, which works on a covered window, or window:raise first.";

/** Refuses a click at this screen point if it might land on another window. Docks and panels do not count. */
function topmostGuard(target: DesktopWindow, allWindows: readonly DesktopWindow[], point: Point): Delivery | undefined {
  const no = (why: string) => refuse("topmost-window", `${why}, so nothing was clicked`, RAISE);
  const window = allWindows.find(({ id }) => id === target.id);
  const there = allWindows.filter(
    (each) => each.onScreen && !each.isShell && contains(each.outer ?? each.bounds, point),
  );
  if (!window || [window, ...there].some(({ z }) => z === undefined)) return no("the order of the windows is unknown");
  if (!window.onScreen) return no("the window is minimized or on another desktop");
  if (JSON.stringify(window.bounds) !== JSON.stringify(target.bounds)) {
    return { status: "stale", detail: "the window has moved or changed size", hint: "Take a new capture." };
  }
  if (!contains(window.bounds, point)) return no("that point is outside the window");
  const [top] = windowsAbove(window, there);
  return (
    top &&
    no(`${quote(top.app || "another app")}${top.title ? ` (${quote(top.title, 60)})` : ""} is on top at that point`)
  );
}

export async function cursorclick(context: ActionContext, { target }: ExactOf<"cursorclick">): Promise<Delivery> {
  const { bridge, system, view } = context;
  const inWindow = pointOf(view, target);
  if (!inWindow) return OUT_OF_SIGHT;
  const { window } = view.appWindow;
  const { unitsPerPoint } = view.placement;
  const point = { x: window.bounds.x + inWindow.x * unitsPerPoint, y: window.bounds.y + inWindow.y * unitsPerPoint };
  const guard = async () => {
    const others = (await system.windows(bridge)).filter((each) => !isSheet(view, each));
    const panels = view.appWindows.flatMap((each) =>
      each.window.isPanel && each.window !== window ? { ...each.window, z: Infinity } : [],
    );
    return topmostGuard(window, [...others, ...panels], point);
  };
  const early = await guard();
  if (early) return early;

  const scale = await system.unitsPerPoint(bridge);
  const pointer = ({ x, y }: Point, click = false) =>
    bridge.call("pointer", { x: Math.round(x / scale), y: Math.round(y / scale), click });
  const arrived = async () => {
    const { x, y } = await pointerPosition(bridge);
    return Math.hypot(x - point.x, y - point.y) <= 2 * scale;
  };
  const home = await pointerPosition(bridge);
  try {
    await pointer(point);
    // The pointer stops at the edge of the screen, where something else lies.
    if (!(await poll(arrived, { timeoutMs: 500, everyMs: 20 }))) {
      return refuse(
        "topmost-window",
        "the pointer did not reach that point, so nothing was clicked",
        "Move the window onto the screen.",
      );
    }
    const late = await guard();
    if (late) return late;
    await pointer(point, true);
    context.caret.handle = undefined;
    return DELIVERED;
  } finally {
    await pointer(home);
  }
}

/** Gives a horizontal slider the value at the point where the drag ends. */
async function slide(context: ActionContext, from: Spot, to: Spot): Promise<Delivery | undefined> {
  const { node, element } = entryOf(context.view, from.handle) ?? {};
  const end = pointOf(context.view, to);
  if (node?.role !== "slider" || !element?.range || !end || node.box.width < node.box.height) return undefined;
  const { min, max } = element.range;
  const along = Math.min(1, Math.max(0, (end.x - node.box.x) / node.box.width));
  return act(context, element, { op: "setNumericValue", number: min + along * (max - min) });
}

export async function drag(context: ActionContext, { target, to, via = [] }: ExactOf<"drag">): Promise<Delivery> {
  if (via.length > 0)
    return refuse("unsupported", "a drag on a desktop goes in a straight line", "Leave out the points between.");
  const [from, end] = [target, to]
    .map((spot) => pointOf(context.view, spot))
    .map((point) => point && inPixels(context.view, point));
  if (!from || !end)
    return { status: "not_delivered", detail: "one end of the drag is out of sight", hint: "Use reveal first." };
  const delivery = await send(context, "drag", { from_x: from.x, from_y: from.y, to_x: end.x, to_y: end.y });
  const sliding = delivery.status === "rejected" ? await slide(context, target, to) : undefined;
  if (sliding) return sliding;
  if (delivery.status !== "delivered") return withHint(delivery, "Move a slider with set, and content with scroll.");
  return { status: "unknown", detail: "an app may ignore a drag that is posted to it in the background" };
}
