// `cursorclick`: the only action that uses the real pointer.
import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { contains, type Point } from "../../../src/core/geometry.js";
import { quote } from "../../../src/core/text.js";
import { poll } from "../../shared/poll.js";
import { type DeskWindow, pointerPosition, windowsAbove } from "../desk.js";
import { DELIVERED, isSheet, pointOf, refuse, type Stage } from "./stage.js";

const RAISE = "Use press, which works on a covered window, or window:raise first.";

/** Why a click at this point of the desk might land elsewhere. Docks and panels do not count. */
export function topmostGuard(target: DeskWindow, desk: readonly DeskWindow[], point: Point): Delivery | undefined {
  const no = (why: string) => refuse("topmost-window", `${why}, so nothing was clicked`, RAISE);
  const window = desk.find(({ id }) => id === target.id);
  const there = desk.filter((each) => each.onScreen && !each.furniture && contains(each.outer ?? each.bounds, point));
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

export async function cursorclick(stage: Stage, { target }: ExactOf<"cursorclick">): Promise<Delivery> {
  const { bridge, system, view } = stage;
  const inWindow = pointOf(view, target);
  if (!inWindow) return { status: "not_delivered", detail: "it is out of sight", hint: "Use reveal first." };
  const { window } = view.pane;
  const { deskScale } = view.placement;
  const point = { x: window.bounds.x + inWindow.x * deskScale, y: window.bounds.y + inWindow.y * deskScale };
  const guard = async () => {
    const desk = await system.windows(bridge);
    return topmostGuard(
      window,
      desk.filter((each) => !isSheet(view, each)),
      point,
    );
  };
  const early = await guard();
  if (early) return early;

  const scale = await system.deskScale(bridge);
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
    stage.caret.handle = undefined;
    return DELIVERED;
  } finally {
    await pointer(home);
  }
}
