import type { Box } from "../../../../src/core/geometry.js";
import type { ScrollPosition } from "../../../../src/core/observation.js";
import type { ViewportState } from "../../messages.js";
import { areaOf } from "./areas.js";

/** Sixty-fourths are the browser's own unit, and they add up without rounding errors. */
const snap = (length: number): number => Math.round(length * 64) / 64;

export function toBox({ x, y, width, height }: Box): Box {
  return { x: snap(x), y: snap(y), width: snap(width), height: snap(height) };
}

export const rectOf = (element: Element): Box => toBox(areaOf(element)?.box ?? element.getBoundingClientRect());

export function textRects(text: Text): DOMRect[] {
  const range = document.createRange();
  range.selectNodeContents(text);
  return [...range.getClientRects()].filter((rect) => rect.width > 0);
}

export const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

export function scrollOf(element: Element): ScrollPosition {
  return {
    x: element.scrollLeft,
    y: element.scrollTop,
    maxX: Math.max(0, element.scrollWidth - element.clientWidth),
    maxY: Math.max(0, element.scrollHeight - element.clientHeight),
  };
}

export function viewOf(): ViewportState {
  const visual = window === window.top ? window.visualViewport : null;
  const zoom = visual?.scale ?? 1;
  const box = visual
    ? { x: visual.offsetLeft, y: visual.offsetTop, width: Math.round(visual.width), height: Math.round(visual.height) }
    : { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const scroll = document.documentElement ? scrollOf(pageScroller()) : { x: 0, y: 0, maxX: 0, maxY: 0 };
  return { box, scale: devicePixelRatio * zoom, scroll: { ...scroll, x: scrollX + box.x, y: scrollY + box.y } };
}
