import type { Locator } from "@playwright/test";

/** Whether an image, or an element's background image, has a picture in it. */
export function hasLoaded(image: Locator) {
  return image.evaluate((root) => {
    const background = /url\("(.*?)"\)/.exec(getComputedStyle(root).backgroundImage)?.[1];
    const own =
      root instanceof HTMLImageElement ? root.currentSrc : (root.getAttribute("src") ?? root.getAttribute("href"));
    const trial = Object.assign(new Image(), { src: own || background || "" });
    return trial.decode().then(
      () => true,
      () => false,
    );
  });
}
