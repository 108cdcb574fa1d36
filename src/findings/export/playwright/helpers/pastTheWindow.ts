import type { Locator } from "@playwright/test";
import { drawn } from "./drawn.js";

/** How far an element reaches past the sides of the window, in pixels. */
export async function pastTheWindow(element: Locator) {
  const { box, parts } = await drawn(element);
  const { scrolled, width, rtl } = await element.evaluate(() => ({
    scrolled: scrollX,
    width: document.documentElement.clientWidth,
    rtl: getComputedStyle(document.documentElement).direction === "rtl",
  }));
  // What is parked wholly before the page's start, as a closed drawer is, cannot be scrolled to.
  const inPlay = parts.filter(({ left, right }) => (rtl ? left + scrolled < width : right + scrolled > 0));
  return Math.max(0, ...[box, ...inPlay].flatMap(({ left, right }) => [-left - scrolled, right + scrolled - width]));
}
