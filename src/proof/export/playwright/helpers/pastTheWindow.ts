import type { Locator } from "@playwright/test";
import { drawn } from "./drawn.js";

/** How far an element reaches past the sides of the window, in pixels. */
export async function pastTheWindow(element: Locator) {
  const { box, parts } = await drawn(element);
  const { scrolled, width } = await element.evaluate(() => ({
    scrolled: scrollX,
    width: document.documentElement.clientWidth,
  }));
  return Math.max(0, ...[box, ...parts].flatMap(({ left, right }) => [-left - scrolled, right + scrolled - width]));
}
