import type { Locator } from "@playwright/test";

/** Presses a control, and tells whether anything came of it within two seconds. */
export async function hasEffect(control: Locator) {
  const page = control.page();
  await control.hover();
  const read = async () => {
    const theme = await page.evaluate(() => `${getComputedStyle(document.body).color} ${scrollY}`);
    return [page.url().replace(/#$/, ""), theme, ...(await page.locator("body").ariaSnapshot()).split("\n")];
  };
  const requests = new Set<string>();
  const note = (request: { url(): string }) => requests.add(request.url().replace(/\?.*/, ""));
  page.on("request", note);
  // What changes by itself within a second, such as a clock or a poll, is no effect.
  const earlier = await read();
  await page.waitForTimeout(1100);
  const [before, polled] = [await read(), requests.size];
  const restless = before.map((line, index) => line !== earlier[index]);
  let opened = false;
  const open = () => {
    opened = true;
  };
  page.once("popup", open).once("download", open).once("filechooser", open);
  page.once("dialog", (dialog) => dialog.dismiss().then(open));
  await control.click();
  for (let tries = 0; tries < 10; tries++) {
    await page.waitForTimeout(200);
    const after = await read();
    const changed =
      after.length !== before.length || after.some((line, index) => !restless[index] && line !== before[index]);
    if (opened || changed || requests.size > polled) return true;
  }
  return false;
}
