import type { Locator } from "@playwright/test";
import { drawn } from "./drawn.js";

/** How far an element reaches out of its container, in pixels. */
export async function outOf(element: Locator, container: Locator) {
  const frame = await container.evaluate((root) => root.getBoundingClientRect().toJSON());
  const { parts } = await drawn(element);
  return Math.max(
    0,
    ...parts.flatMap(({ left, top, right, bottom }) => [
      frame.left - left,
      frame.top - top,
      right - frame.right,
      bottom - frame.bottom,
    ]),
  );
}
