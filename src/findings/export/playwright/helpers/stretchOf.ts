import type { Locator } from "@playwright/test";

/** By how many times an image is drawn too wide or too tall. 1 is its true shape. */
export function stretchOf(image: Locator) {
  return image.evaluate(async (root: HTMLImageElement) => {
    await root.decode();
    const stretch = root.width / root.height / (root.naturalWidth / root.naturalHeight);
    return getComputedStyle(root).objectFit === "fill" ? Math.max(stretch, 1 / stretch) : 1;
  });
}
