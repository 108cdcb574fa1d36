// Works out, from the top down, what part of the viewport an element can show in.

import { type Box, intersect } from "../../../../src/core/geometry.js";
import type { ScrollPosition, Visibility } from "../../../../src/core/observation.js";
import { fromTopLeft, overflowsToViewport, pageScroller, scrollerState, scrollOf, viewOf } from "./scroll.js";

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

interface Placement {
  style: CSSStyleDeclaration;
  display: string;
  position: string;
  box: Box;
  region: ClipRegion;
}

/** Further than any page reaches. */
export const FAR = 1e8;
const EMPTY_SHAPE = /^(inset\((50|100)%|circle\(0|rect\([01]px,? [01]px)/;
/** `overflow` means nothing on these. */
const UNCLIPPED = /^(inline|contents|table-(row|header|footer).*)$/;

function scrollArea(element: Element, port: Box, scroll: ScrollPosition): Box {
  const { x, y, maxX, maxY } = fromTopLeft(element, scroll);
  return { x: port.x - x, y: port.y - y, width: port.width + maxX, height: port.height + maxY };
}

/** With `wholePage`, all that a picture of the whole page would hold counts as shown. */
export function pageClips(wholePage = false): Clips {
  const view = viewOf().box;
  const port = { x: 0, y: 0, width: Math.max(innerWidth, view.width), height: Math.max(innerHeight, view.height) };
  const reach = scrollArea(pageScroller(), port, scrollOf(pageScroller()));
  const flow = { shown: wholePage ? reach : view, reach };
  return { flow, absolute: flow, fixed: { shown: wholePage ? port : view, reach: port } };
}

export function regionFor(position: string, clips: Clips): ClipRegion {
  return position === "fixed" ? clips.fixed : position === "absolute" ? clips.absolute : clips.flow;
}

export function clipsOverflow(element: Element, { style, display }: Pick<Placement, "style" | "display">): boolean {
  return style.overflow !== "visible" && !UNCLIPPED.test(display) && !overflowsToViewport(element);
}

/** The clips for an element's children. */
export function clipsInside(element: Element, at: Placement, outer: Clips): Clips {
  const { style, position, region } = at;
  let flow = region;
  if (clipsOverflow(element, at)) {
    const port = { ...at.box };
    if (style.overflowX === "visible") Object.assign(port, { x: -FAR, width: 2 * FAR });
    if (style.overflowY === "visible") Object.assign(port, { y: -FAR, height: 2 * FAR });
    const reach = region.reach && intersect(region.reach, port);
    const scroll = reach && scrollerState(element, style);
    flow = {
      shown: region.shown && intersect(region.shown, port),
      reach: scroll ? scrollArea(element, at.box, scroll) : reach,
    };
  }
  // Until it comes near the viewport, its size is a guess that its content may exceed.
  const isGuessed =
    style.contentVisibility === "auto" && visibilityIn(flow, { ...at.box, height: at.box.height || 1 }) === "offscreen";
  if (isGuessed && flow.reach) flow = { ...flow, reach: { ...flow.reach, height: FAR } };
  if (flow === outer.flow && flow === outer.fixed) return outer;
  const holdsFixed = style.transform !== "none";
  const absolute = holdsFixed || position !== "static" ? flow : outer.absolute;
  return { flow, absolute, fixed: holdsFixed ? flow : outer.fixed };
}

export function visibilityIn(region: ClipRegion, box: Box): Visibility {
  if (region.shown && intersect(region.shown, box)) return "visible";
  return region.reach && intersect(region.reach, box) ? "offscreen" : "hidden";
}

/** Its `clip` or `clip-path` leaves nothing, which is how text is kept for screen readers alone. */
export const isClippedAway = ({ clip, clipPath }: CSSStyleDeclaration): boolean =>
  EMPTY_SHAPE.test(clipPath) || EMPTY_SHAPE.test(clip);
