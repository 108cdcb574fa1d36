// Chooses what a scroll moves, and measures how far it went.

import { area, intersect, type Point } from "../../../../src/core/geometry.js";
import { type Refusal, type ScrollPlan, STALE } from "../../messages.js";
import { closest, elementAt, isElement } from "../dom/flat-tree.js";
import { elementOf, handleOf } from "../dom/handles.js";
import { listensTo } from "../dom/listeners.js";
import { fromTopLeft, pageScroll, pageScroller, scrollerState, scrollOf, viewOf } from "../dom/scroll.js";
import { matches } from "../dom/unshadowed.js";
import { spotsIn } from "../tree/cover.js";
import { currentScan } from "../tree/read.js";
import { native, nextFrame } from "../watch/patch.js";

/** The wheel is turned on another thread, which may take this long to tell the page. */
const WHEEL_MS = 400;

function pageScrolls({ x, y }: Point): boolean {
  const { maxX, maxY } = pageScroll();
  return (x !== 0 && maxX > 0) || (y !== 0 && maxY > 0);
}

function scrolls(element: Element, by: Point): boolean {
  if (element === pageScroller()) return pageScrolls(by);
  const state = scrollerState(element, getComputedStyle(element));
  return state !== undefined && ((by.x !== 0 && state.maxX > 1) || (by.y !== 0 && state.maxY > 1));
}

/** What a person would mean: the page, unless a dialog is open or an inner pane is what scrolls. */
function mainScroller(by: Point): Element | undefined {
  const { entries } = currentScan();
  const modal = entries.some(({ visibility, coveredBy }) => visibility === "blocked" && coveredBy);
  if (!modal && pageScrolls(by)) return pageScroller();
  const panes = entries.filter(
    ({ dom, facts, visibility }) => facts.scroll && visibility === "visible" && isElement(dom) && scrolls(dom, by),
  );
  const [largest] = panes.sort((a, b) => area(b.shown ?? b.box) - area(a.shown ?? a.box));
  return (largest?.dom as Element | undefined) ?? (pageScrolls(by) ? pageScroller() : undefined);
}

const positionOf = (scroller: Element): Point => {
  const { x, y } = scroller === pageScroller() ? viewOf().scroll : scrollOf(scroller);
  return { x, y };
};

/** As much of `by` as there is room for, so that the rest does not move the page behind. */
function clamp(scroller: Element, by: Point): Point {
  const { x, y, maxX, maxY } = fromTopLeft(scroller, scrollOf(scroller));
  const along = (wanted: number, at: number, max: number): number =>
    Math.round(Math.min(Math.max(at + wanted, 0), max) - at);
  return { x: along(by.x, x, maxX), y: along(by.y, y, maxY) };
}

export function planScroll(ask: { handle?: string; point?: Point; by: Point }): ScrollPlan | Refusal {
  const { handle, point, by } = ask;
  const start = handle ? elementOf(handle) : point && elementAt(point.x, point.y);
  if (handle && !start) return STALE;
  const view = viewOf().box;
  const takesWheel = (at: Element): boolean =>
    scrolls(at, by) ||
    (listensTo(at, "wheel") && !listensTo(at, "submit") && at !== document.body) ||
    matches(at, "iframe");
  const taker = start ? closest(start, takesWheel) : mainScroller(by);
  const spots = (element?: Element): Point[] => {
    const box = element && element !== pageScroller() ? intersect(element.getBoundingClientRect(), view) : view;
    return [...(point ? [point] : []), ...(box ? spotsIn(box) : [])];
  };
  // Nothing scrolls, but the app may still answer the wheel, as a map or a slide show does.
  if (!taker || !scrolls(taker, by)) return { status: "planned", point: spots(taker)[0], from: { x: 0, y: 0 }, by };
  const reaching = spots(taker).find(({ x, y }) => {
    const hit = elementAt(x, y);
    return hit && (closest(hit, takesWheel) ?? pageScroller()) === taker;
  });
  return {
    status: "planned",
    scroller: handleOf(taker),
    point: reaching,
    from: positionOf(taker),
    by: clamp(taker, by),
  };
}

export function scrollBy({ scroller = "", by }: ScrollPlan): void {
  elementOf(scroller)?.scrollBy({ left: by.x, top: by.y, behavior: "instant" });
}

/** With `soon`, a scroller that has not moved yet is given a moment to. */
export async function distanceScrolled({ plan, soon }: { plan: ScrollPlan; soon?: boolean }): Promise<Point> {
  const scroller = elementOf(plan.scroller ?? "");
  for (const deadline = native.now() + WHEEL_MS; ; await nextFrame()) {
    const now = scroller ? positionOf(scroller) : plan.from;
    const moved = { x: now.x - plan.from.x, y: now.y - plan.from.y };
    if (!soon || moved.x !== 0 || moved.y !== 0 || native.now() > deadline) return moved;
  }
}

export function reveal(handle: string): boolean {
  const element = elementOf(handle);
  const tall = element !== undefined && element.getBoundingClientRect().height > innerHeight;
  element?.scrollIntoView({ block: tall ? "start" : "center", inline: "nearest", behavior: "instant" });
  return element !== undefined;
}
