import { expect, type Frame, type Locator, type Page } from "@playwright/test";

/** An element that may be in an iframe. */
export async function inAnyFrame(page: Page, find: (frame: Frame) => Locator) {
  let found = find(page.mainFrame());
  await expect(async () => {
    for (found of page.frames().map(find)) if ((await found.count()) > 0) return;
    throw new Error(`No frame has ${found}.`);
  }).toPass({ timeout: 5000 });
  return found;
}
