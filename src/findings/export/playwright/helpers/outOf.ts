import type { Locator } from "@playwright/test";
import { drawn } from "./drawn.js";

/** How far an element reaches out of its container, or else its text out of its own box, in pixels. */
export async function outOf(element: Locator, container = element) {
  const frame = await element.evaluate(
    (root, around) => (around?.contains(root) ? around : root).getBoundingClientRect().toJSON(),
    await container.elementHandle(),
  );
  const { parts } = await drawn(element);
  const reach = parts.flatMap(({ left, top, right, bottom }) => [
    frame.left - left,
    frame.top - top,
    right - frame.right,
    bottom - frame.bottom,
  ]);
  return Math.max(0, ...reach);
}
