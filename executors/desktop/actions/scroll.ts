import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { area, boxOf, centre, contains, encloses, type Point } from "../../../src/core/geometry.js";
import type { WindowSnapshot } from "../view/app-reader.js";
import type { NodeEntry } from "../view/nodes.js";
import { type Axis, SIDE } from "../view/scrollers.js";
import { type ActionContext, act, ancestry, entryOf, inPixels, pointOf, send, wasSent } from "./context.js";

const AXES = ["x", "y"] as const;
const STILL: Point = { x: 0, y: 0 };
/** About how far one notch of a wheel scrolls, in points. */
const NOTCH = 40;
const MOST = { notches: 50, pages: 60 };
/** The share of a scroller's height that is scrolled at a time, so that no row is skipped. */
const PAGE = 0.8;

/** How far the content moved, measured on the elements that are still there, or else on the scroll bars. */
function movedBetween(before: WindowSnapshot, after: WindowSnapshot, scroller: NodeEntry): Point {
  const [from, to] = [scroller.node.scroll, entryOf(after, scroller.node.handle)?.node.scroll];
  const told = from && to ? { x: to.x - from.x, y: to.y - from.y } : STILL;
  if (told.x === 0 && told.y === 0) return STILL;
  for (const entry of before.entries) {
    const now = entry.element.bounds && entry.node.name ? entryOf(after, entry.node.handle) : undefined;
    if (!now?.element.bounds || now.node.name !== entry.node.name || !ancestry(before, entry).includes(scroller))
      continue;
    const moved = { x: entry.node.box.x - now.node.box.x, y: entry.node.box.y - now.node.box.y };
    if (moved.x !== 0 || moved.y !== 0) return moved;
  }
  return told;
}

/** Moves the scroller's bars, which needs neither pointer nor focus. */
async function moveBars(
  context: ActionContext,
  scroller: NodeEntry,
  by: Point,
): Promise<{ delivery: Delivery; view?: WindowSnapshot }> {
  let sent = false;
  for (const axis of AXES) {
    const track = scroller.tracks?.[axis];
    if (!track || by[axis] === 0) continue;
    const { now, min, max } = track.range;
    const number = Math.min(max, Math.max(min, now + by[axis] / track.unit));
    if (number === now) continue;
    const delivery = await act(context, track.bar, { op: "setNumericValue", number });
    if (!wasSent(delivery)) return { delivery };
    sent = true;
  }
  const view = sent ? await context.refresh() : context.view;
  return {
    view,
    delivery: { status: "delivered", scrolled: view ? movedBetween(context.view, view, scroller) : STILL },
  };
}

/** For content without scroll bars. The step measures how far it went. */
async function turnWheel(context: ActionContext, point: Point, by: Point): Promise<Delivery> {
  const axis: Axis = Math.abs(by.x) > Math.abs(by.y) ? "x" : "y";
  const direction = { x: ["left", "right"], y: ["up", "down"] }[axis][by[axis] > 0 ? 1 : 0];
  const amount = Math.min(MOST.notches, Math.ceil(Math.abs(by[axis]) / NOTCH));
  const delivery = await send(context, "scroll", { ...inPixels(context.view, point), direction, amount });
  return wasSent(delivery) ? delivery : { status: "delivered", scrolled: STILL };
}

export async function scroll(context: ActionContext, { target, dx, dy }: ExactOf<"scroll">): Promise<Delivery> {
  const { view } = context;
  const by = { x: dx, y: dy };
  const goesThatWay = ({ tracks, node }: NodeEntry) =>
    node.visibility === "visible" && AXES.some((axis) => by[axis] !== 0 && tracks?.[axis]);
  const bySize = view.entries.filter(goesThatWay).sort((a, b) => area(b.node.box) - area(a.node.box));
  const point = target ? pointOf(view, target) : centre(boxOf(view.observation.viewport));
  const scroller = target
    ? (ancestry(view, entryOf(view, target.handle)).find(goesThatWay) ??
      bySize.findLast(({ node }) => point && contains(node.box, point)))
    : bySize[0];
  if (scroller) return (await moveBars(context, scroller, by)).delivery;
  return point && (dx !== 0 || dy !== 0) ? turnWheel(context, point, by) : { status: "delivered", scrolled: STILL };
}

/** The nearest scroller that hides some of the entry, and the move that should show it. */
function nextMove(view: WindowSnapshot, entry: NodeEntry): { scroller: NodeEntry; by: Point } | undefined {
  const { box } = entry.node;
  const scrollers = ancestry(view, entry).filter((each) => each !== entry && each.node.scroll);
  const hides = ({ node }: NodeEntry) => !entry.element.bounds || !encloses(node.box, box, 1);
  const scroller = scrollers.find((each) => each.node.visibility === "visible" && hides(each));
  if (!scroller || entry.inMenu) return undefined;
  const frame = scroller.node.box;
  if (!entry.element.bounds) return { scroller, by: { x: 0, y: Math.sign(box.y - frame.y) * PAGE * frame.height } };
  const along = (axis: Axis): number => {
    const start = box[axis] - frame[axis];
    return start < 0 ? start : Math.min(start, Math.max(0, start + box[SIDE[axis]] - frame[SIDE[axis]]));
  };
  return { scroller, by: { x: along("x"), y: along("y") } };
}

export async function reveal(context: ActionContext, { target }: ExactOf<"reveal">): Promise<Delivery> {
  const scrolled = { ...STILL };
  let view: WindowSnapshot | undefined = context.view;
  for (let page = 0; view && page < MOST.pages; page++) {
    const entry = entryOf(view, target.handle);
    const move = entry && nextMove(view, entry);
    if (!move) break;
    const result = await moveBars({ ...context, view }, move.scroller, move.by);
    if (result.delivery.status !== "delivered") return result.delivery;
    const { x, y } = result.delivery.scrolled ?? STILL;
    if (x === 0 && y === 0) break;
    scrolled.x += x;
    scrolled.y += y;
    view = result.view;
  }
  return { status: "delivered", scrolled };
}
