import type { Locator } from "@playwright/test";

/** Whether the last item of a row stands alone on a line below the others. */
export function wrapsAlone(row: Locator) {
  return row.evaluate((root) => {
    const boxes = [...root.children]
      .map((item) => item.getBoundingClientRect())
      .filter(({ width, height }) => width * height > 0);
    const [first, last] = [boxes[0], boxes.pop()];
    if (!first || !last || boxes.length < 2) return false;
    return last.top >= first.bottom - 1 && boxes.every(({ top }) => top < first.bottom - 1);
  });
}
