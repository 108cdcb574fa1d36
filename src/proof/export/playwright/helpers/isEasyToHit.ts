import type { Locator } from "@playwright/test";

/** Whether a control is 24 by 24, or at least 16 long with that much room around its centre. */
export function isEasyToHit(control: Locator) {
  return control.evaluate((root) => {
    const { left, top, width, height } = root.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const crowds = (other: Element) => {
      const box = other.getBoundingClientRect();
      if (other.contains(root) || root.contains(other) || !other.checkVisibility({ visibilityProperty: true }))
        return false;
      const apart = Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
      const centres = Math.hypot(box.left + box.width / 2 - x, box.top + box.height / 2 - y);
      return apart < 11 || (Math.min(box.width, box.height) < 23.5 && centres < 22);
    };
    const controls = [
      ...document.querySelectorAll("a[href], button, input, select, textarea, [role=button], [onclick]"),
    ];
    return Math.min(width, height) >= 23.5 || (Math.max(width, height) >= 16 && !controls.some(crowds));
  });
}
