// Works out, from the top down, what part of the viewport an element can show in.
import { type Box, intersect } from "../../../../src/core/geometry.js";
import type { ScrollPosition, Visibility } from "../../../../src/core/observation.js";
import { listensTo } from "../watch/listeners.js";
import { pageScroller, scrollOf, viewOf } from "./view.js";

/** What shows now, and what scrolling could show. Undefined is nothing. */
export interface ClipRegion {
  shown?: Box;
  reach?: Box;
}

/** Positioned elements escape the clipping of ancestors that do not contain them. */
export interface Clips {
  flow: ClipRegion;
  absolute: ClipRegion;
  fixed: ClipRegion;
}

const FAR = 1e8;

function scrollArea(element: Element, port: Box, { x, y, maxX, maxY }: ScrollPosition): Box {
  // Right-to-left and reversed content lies before the origin.
  const style = getComputedStyle(element === pageScroller() ? (document.body ?? element) : element);
  const left = style.direction === "rtl" || style.flexDirection === "row-reverse" ? maxX : 0;
  const top = style.flexDirection === "column-reverse" ? maxY : 0;
  return { x: port.x - x - left, y: port.y - y - top, width: port.width + maxX, height: port.height + maxY };
}

export function pageClips(): Clips {
  const shown = viewOf().box;
  const port = { x: 0, y: 0, width: Math.max(innerWidth, shown.width), height: Math.max(innerHeight, shown.height) };
  const flow = { shown, reach: scrollArea(pageScroller(), port, scrollOf(pageScroller())) };
  return { flow, absolute: flow, fixed: { shown, reach: port } };
}

/** The overflow of the root, and often of the body, belongs to the viewport. */
function clipsForViewport(element: Element): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && getComputedStyle(root).overflow === "visible");
}

/** Its scroll position, if a person could scroll it. Scrollbar libraries hide the overflow and listen to the wheel. */
export function scrollerState(element: Element, style: CSSStyleDeclaration): ScrollPosition | undefined {
  const { overflow } = style;
  if (overflow === "visible" || clipsForViewport(element)) return undefined;
  const scripted = overflow.includes("hidden") && listensTo(element, "wheel");
  if (!scripted && !/auto|scroll/.test(overflow)) return undefined;
  const scroll = scrollOf(element);
  if (!scripted && style.overflowX === "hidden") scroll.maxX = 0;
  if (!scripted && style.overflowY === "hidden") scroll.maxY = 0;
  return scroll.maxX > 1 || scroll.maxY > 1 ? scroll : undefined;
}

export function regionFor(position: string, clips: Clips): ClipRegion {
  return position === "fixed" ? clips.fixed : position === "absolute" ? clips.absolute : clips.flow;
}

/** The clips for an element's children. */
export function clipsInside(
  element: Element,
  style: CSSStyleDeclaration,
  at: { box: Box; position: string; region: ClipRegion; scroll?: ScrollPosition },
  outer: Clips,
): Clips {
  const { box, position, region, scroll } = at;
  let flow = region;
  if (style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display) && !clipsForViewport(element)) {
    const port = { ...box };
    if (style.overflowX === "visible") Object.assign(port, { x: -FAR, width: 2 * FAR });
    if (style.overflowY === "visible") Object.assign(port, { y: -FAR, height: 2 * FAR });
    const reach = region.reach && intersect(region.reach, port);
    flow = {
      shown: region.shown && intersect(region.shown, port),
      reach: reach && scroll ? scrollArea(element, box, scroll) : reach,
    };
  }
  // Until it comes near the viewport, its size is a guess that its content may exceed.
  if (
    style.contentVisibility === "auto" &&
    flow.reach &&
    visibilityIn(flow, { ...box, height: box.height || 1 }) === "offscreen"
  )
    flow = { ...flow, reach: { ...flow.reach, height: FAR } };
  if (flow === outer.flow && flow === outer.fixed) return outer;
  const holdsFixed = style.transform !== "none";
  const absolute = holdsFixed || position !== "static" ? flow : outer.absolute;
  return { flow, absolute, fixed: holdsFixed ? flow : outer.fixed };
}

export function visibilityIn(region: ClipRegion, box: Box): Visibility {
  if (region.shown && intersect(region.shown, box)) return "visible";
  return region.reach && intersect(region.reach, box) ? "offscreen" : "hidden";
}

/** The ways in which text is kept for screen readers alone. */
export function isClippedAway(style: CSSStyleDeclaration, position: string, box: Box): boolean {
  if (box.width <= 1 && box.height <= 1 && style.display !== "contents" && style.overflow !== "visible") return true;
  return position === "absolute" && (/^rect\([01]px,? [01]px/.test(style.clip) || style.clipPath === "inset(50%)");
}
