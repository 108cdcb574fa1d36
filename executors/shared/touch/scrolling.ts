// Scrolls with a finger, and measures how far the content really went.
import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { area, type Box, centre, encloses, intersect, type Point } from "../../../src/core/geometry.js";
import type { UiNode } from "../../../src/core/observation.js";
import { intercepted } from "../delivery.js";
import { clearOfKeyboard, safeArea } from "./aim.js";
import { ancestry, hitAt, nodeIn, type ScreenTracker, type TouchScreen } from "./screen.js";

/** This many nodes may go away by themselves. If more do and none has moved, the content was replaced. */
const STRAY_NODES = 2;

/** A shorter stroke is taken for a tap. */
export const MIN_STROKE = 30;
/** The share of a scroller that one stroke crosses, so that some rows are seen both before and after. */
const REACH = 0.7;
const MS_PER_POINT = 2.5;
const MAX_STROKES = 30;
const MAX_READS = 4;

const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

/** The part of the screen in which to move a finger so as to scroll this node, or the main scroller. */
export function scrollAreaOf(screen: TouchScreen, node?: UiNode): Box {
  const scrollers = screen.observation.nodes.filter((each) => each.scrollable && each.visibility === "visible");
  const scroller = node
    ? ancestry(screen, node).find((each) => scrollers.includes(each))
    : scrollers.toSorted((a, b) => area(a.box) - area(b.box)).at(-1);
  const safe = safeArea(screen);
  const part = intersect((scroller && screen.showing.get(scroller.handle)) ?? safe, safe);
  const scrollArea = part && clearOfKeyboard(screen, part);
  if (scrollArea && Math.max(scrollArea.width, scrollArea.height) > MIN_STROKE) return scrollArea;
  throw intercepted("There is no room to scroll in.", "Close the keyboard, for example with key:Enter.");
}

/** Where each node stands, to tell whether anything moved. */
const placesOf = ({ observation }: TouchScreen): string =>
  JSON.stringify(observation.nodes.map((node) => [node.name, node.box]));

/** The most common displacement of the nodes that moved. Undefined if all that scrolls was replaced. */
function displacement(before: TouchScreen, after: TouchScreen): Point | undefined {
  if (placesOf(before) === placesOf(after)) return { x: 0, y: 0 };
  const votes = new Map<string, Point[]>();
  let left = 0;
  for (const { handle, box } of before.observation.nodes) {
    const now = nodeIn(after, handle)?.box;
    if (!now) left++;
    if (!now || Math.abs(area(now) - area(box)) > 1) continue;
    const move = { x: Math.round(box.x - now.x), y: Math.round(box.y - now.y) };
    if (move.x || move.y) votes.set(`${move.x},${move.y}`, [...(votes.get(`${move.x},${move.y}`) ?? []), move]);
  }
  const [most] = [...votes.values()].sort((a, b) => b.length - a.length);
  return most?.[0] ?? (left > STRAY_NODES ? undefined : { x: 0, y: 0 });
}

/** One stroke towards `wanted`, and a wait for the content to come to rest. */
async function scrollOnce(
  tracker: ScreenTracker,
  scrollArea: Box,
  wanted: Point,
): Promise<{ moved?: Point; asked: Point }> {
  const before = await tracker.current();
  const along = (distance: number, room: number) =>
    distance === 0 ? 0 : clamp(Math.sign(distance) * Math.max(MIN_STROKE, Math.abs(distance)), room * REACH);
  const asked = { x: along(wanted.x, scrollArea.width), y: along(wanted.y, scrollArea.height) };
  const length = Math.hypot(asked.x, asked.y);
  if (length < MIN_STROKE) throw intercepted("There is no room to scroll in that direction.");
  const middle = centre(scrollArea);
  const from = { x: middle.x + asked.x / 2, y: middle.y + asked.y / 2 };
  await tracker.input.stroke({
    from,
    to: { x: from.x - asked.x, y: from.y - asked.y },
    ms: Math.max(200, length * MS_PER_POINT),
  });

  let [last, after] = [before, await tracker.refresh()];
  for (let reads = 1; reads < MAX_READS && placesOf(last) !== placesOf(after); reads++) {
    [last, after] = [after, await tracker.refresh()];
  }
  return { moved: after.observation.degenerate ? undefined : displacement(before, after), asked };
}

const inUse = ({ observation }: TouchScreen): boolean => observation.presence === "running" && !observation.dialog;

export async function scroll(tracker: ScreenTracker, { dx, dy, target }: ExactOf<"scroll">): Promise<Delivery> {
  const screen = await tracker.current();
  const node = target?.handle ? await tracker.node(target.handle) : target?.point && hitAt(screen, target.point)[0];
  const scrollArea = scrollAreaOf(screen, node);
  const total = { x: 0, y: 0 };
  let measured = true;
  // A scroller locks to one axis, so the two are done in turn.
  for (const axis of ["y", "x"] as const) {
    const distance = axis === "y" ? dy : dx;
    for (let strokes = 0; strokes < MAX_STROKES && inUse(await tracker.current()); strokes++) {
      const rest = distance - total[axis];
      if (rest * Math.sign(distance) < (strokes === 0 ? 1 : MIN_STROKE)) break;
      const { moved, asked } = await scrollOnce(tracker, scrollArea, { x: 0, y: 0, [axis]: rest });
      measured &&= moved !== undefined;
      total[axis] += (moved ?? asked)[axis];
      if (moved && Math.abs(moved[axis]) < Math.abs(asked[axis]) / 2) break;
    }
  }
  return { status: "delivered", scrolled: measured ? total : undefined };
}

/** How far to scroll so that the node is well inside the area. Zero if it is inside already. */
function distanceToReveal(node: UiNode, scrollArea: Box): Point {
  const [here, there] = [centre(node.box), centre(scrollArea)];
  const fitsDown =
    encloses(scrollArea, { ...node.box, x: scrollArea.x, width: 0 }, 1) || Math.abs(here.y - there.y) < MIN_STROKE;
  if (!fitsDown) return { x: 0, y: here.y - there.y };
  return { x: here.x >= scrollArea.x && here.x <= scrollArea.x + scrollArea.width ? 0 : here.x - there.x, y: 0 };
}

/** Scrolls a listed node into sight, and clear of the bars, the keyboard and the system's margins. */
export async function reveal(tracker: ScreenTracker, { target }: ExactOf<"reveal">): Promise<Delivery> {
  const total = { x: 0, y: 0 };
  for (let strokes = 0; target.handle && strokes < MAX_STROKES; strokes++) {
    const screen = await tracker.current();
    const node = strokes === 0 ? await tracker.node(target.handle) : nodeIn(screen, target.handle);
    if (!node || !inUse(screen)) break;
    const inScroller = ancestry(screen, nodeIn(screen, node.parent)).some((each) => each.scrollable);
    if (!inScroller && node.visibility !== "offscreen") break;
    const scrollArea = scrollAreaOf(screen, nodeIn(screen, node.parent));
    const way = distanceToReveal(node, scrollArea);
    if (!way.x && !way.y) break;
    const { moved, asked } = await scrollOnce(tracker, scrollArea, way);
    if (moved && !moved.x && !moved.y) break;
    total.x += (moved ?? asked).x;
    total.y += (moved ?? asked).y;
  }
  return { status: "delivered", scrolled: total };
}
