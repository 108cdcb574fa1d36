// What scrolls, and how far.
import type { ScrollPosition } from "../../../../src/core/observation.js";
import type { ViewportState } from "../../messages.js";
import { viewportBox } from "./boxes.js";
import { parentOf } from "./flat-tree.js";
import { listensTo } from "./listeners.js";

export const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

export const isScrollable = (overflow: string): boolean => /auto|scroll/.test(overflow);

/** The overflow of the root, and often of the body, belongs to the viewport. */
export function overflowsToViewport(element: Element): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && getComputedStyle(root).overflow === "visible");
}

/** On an axis that does not scroll, the most is 0. */
export function scrollOf(element: Element, across = true, down = true): ScrollPosition {
  return {
    x: element.scrollLeft,
    y: element.scrollTop,
    maxX: across ? Math.max(0, element.scrollWidth - element.clientWidth) : 0,
    maxY: down ? Math.max(0, element.scrollHeight - element.clientHeight) : 0,
  };
}

/** How far a person can scroll the page, which the app may have locked. */
export function pageScroll(): ScrollPosition {
  const { body, documentElement } = document;
  const { overflowX, overflowY } = getComputedStyle(body && overflowsToViewport(body) ? body : documentElement);
  return scrollOf(pageScroller(), !/hidden|clip/.test(overflowX), !/hidden|clip/.test(overflowY));
}

/** A position measured from the left and the top. The browser measures right-to-left and reversed content from its start. */
export function fromTopLeft(element: Element, scroll: ScrollPosition): ScrollPosition {
  const isPage = element === pageScroller();
  const { direction, writingMode, display, flexDirection } = getComputedStyle((isPage && document.body) || element);
  const flow = !isPage && display.includes("flex") ? flexDirection : "";
  const leftward = writingMode.endsWith("-rl") || (direction === "rtl") !== (flow === "row-reverse");
  const upward = flow === "column-reverse" || scroll.y < 0;
  return { ...scroll, x: scroll.x + (leftward ? scroll.maxX : 0), y: scroll.y + (upward ? scroll.maxY : 0) };
}

/** Its scroll position, if a person could scroll it. Scrollbar libraries hide the overflow and listen to the wheel. */
export function scrollerState(element: Element, style: CSSStyleDeclaration): ScrollPosition | undefined {
  const { overflow } = style;
  if (overflow === "visible" || overflowsToViewport(element)) return undefined;
  const scripted = overflow.includes("hidden") && listensTo(element, "wheel");
  if (!scripted && !isScrollable(overflow)) return undefined;
  const scroll = scrollOf(element, scripted || style.overflowX !== "hidden", scripted || style.overflowY !== "hidden");
  return scroll.maxX > 1 || scroll.maxY > 1 ? scroll : undefined;
}

/** Innermost first, and without the page itself. */
export function scrollersAround(node: Node): Element[] {
  const scrollers: Element[] = [];
  for (let at = parentOf(node); at && at !== document.documentElement; at = parentOf(at)) {
    const { overflow, position } = getComputedStyle(at);
    if (at !== pageScroller() && isScrollable(overflow)) scrollers.push(at);
    if (position === "fixed") break;
  }
  return scrollers;
}

export function viewOf(): ViewportState {
  const visual = window === window.top ? window.visualViewport : null;
  const zoom = visual?.scale ?? 1;
  const box = visual
    ? { x: visual.offsetLeft, y: visual.offsetTop, width: Math.round(visual.width), height: Math.round(visual.height) }
    : viewportBox();
  const scroll = document.documentElement ? scrollOf(pageScroller()) : { x: 0, y: 0, maxX: 0, maxY: 0 };
  return { box, scale: devicePixelRatio * zoom, scroll: { ...scroll, x: scrollX + box.x, y: scrollY + box.y } };
}
