import type { Locator } from "@playwright/test";
import { drawn } from "./drawn.js";

/** How many pixels of an element's text are cut off with no ellipsis and no way to scroll there. */
export async function cutOff(element: Locator) {
  const { ellipsis, inField } = await element.evaluate((root) => {
    const styles = [root, root.parentElement ?? root].map((each) => getComputedStyle(each));
    return {
      ellipsis: styles.some(
        (style) =>
          (style.textOverflow === "ellipsis" && style.display === "block") || /^\d/.test(style.webkitLineClamp),
      ),
      inField: root.matches("input, select") ? root.scrollWidth - root.clientWidth : 0,
    };
  });
  const cuts = (await drawn(element)).lines.flatMap(({ whole, uncut }) => [
    uncut.left - whole.left,
    uncut.top - whole.top,
    whole.right - uncut.right,
    whole.bottom - uncut.bottom,
  ]);
  return ellipsis ? 0 : Math.max(inField, ...cuts);
}
