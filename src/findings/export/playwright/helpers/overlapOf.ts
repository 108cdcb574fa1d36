import type { Locator } from "@playwright/test";
import { drawn } from "./drawn.js";

/** How deep one element reaches into the other, in pixels. */
export async function overlapOf(one: Locator, other: Locator) {
  const [{ parts: these }, { parts: those }] = [await drawn(one, other), await drawn(other, one)];
  const depths = these.flatMap((a) =>
    those.map((b) =>
      Math.min(
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
      ),
    ),
  );
  return Math.max(0, ...depths);
}
