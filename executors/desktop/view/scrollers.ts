import type { Box } from "../../../src/core/geometry.js";
import type { ScrollPosition } from "../../../src/core/observation.js";
import type { RawElement } from "../protocol.js";

export type Axis = "x" | "y";

/** One direction of a scroller. A bar counts in pixels, lines or fractions, as its toolkit likes. */
export interface ScrollBar {
  bar: RawElement;
  range: NonNullable<RawElement["range"]>;
  /** Points to one unit of the bar: exact where the content's size is known, else taken to be 1. */
  unit: number;
}

export type ScrollBars = Partial<Record<Axis, ScrollBar>>;

export const SIDE = { x: "width", y: "height" } as const;

/** Qt wraps each bar in a box of its own. */
const isBarWrapper = (element: RawElement): boolean =>
  element.role === "group" && element.children.length === 1 && element.children[0]?.role === "scroll_bar";

const barsIn = (element: RawElement): RawElement[] =>
  element.children
    .flatMap((child) => (isBarWrapper(child) ? child.children : child))
    .filter(({ role }) => role === "scroll_bar");

/** Undefined for an element without scroll bars; empty for one whose content fits. */
export function scrollBarsOf(element: RawElement, toWindow: (bounds: Box) => Box): ScrollBars | undefined {
  const bars = isBarWrapper(element) ? [] : barsIn(element);
  if (bars.length === 0 || !element.bounds) return undefined;
  const tracks: ScrollBars = {};
  for (const [index, bar] of bars.entries()) {
    const { range, bounds } = bar;
    if (!range || range.max <= range.min || !bar.enabled) continue;
    const axis = (bounds ? bounds.width > bounds.height : index === 0 && bars.length === 2) ? "x" : "y";
    const sizes = element.children.map((child) => (child.bounds ? toWindow(child.bounds)[SIDE[axis]] : 0));
    const beyond = Math.max(...sizes) - toWindow(element.bounds)[SIDE[axis]];
    const span = range.max - range.min;
    if (beyond > 1 || span > 1) tracks[axis] = { bar, range, unit: beyond > 1 ? beyond / span : 1 };
  }
  return tracks;
}

export function positionOf({ x, y }: ScrollBars): ScrollPosition | undefined {
  const along = (track: ScrollBar | undefined, end: "now" | "max") =>
    track ? Math.round((track.range[end] - track.range.min) * track.unit) : 0;
  return (x ?? y) && { x: along(x, "now"), y: along(y, "now"), maxX: along(x, "max"), maxY: along(y, "max") };
}
