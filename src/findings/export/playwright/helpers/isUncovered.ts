import type { Locator } from "@playwright/test";

/** Whether a press on the middle of a control reaches it, once it is scrolled as far into view as it goes. */
export function isUncovered(control: Locator) {
  return control.evaluate((root) => {
    root.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const { left, top, width, height } = root.getBoundingClientRect();
    const onTop = (root.getRootNode() as Document).elementFromPoint(left + width / 2, top + height / 2);
    return root.contains(onTop) || onTop?.closest("label")?.control === root;
  });
}
