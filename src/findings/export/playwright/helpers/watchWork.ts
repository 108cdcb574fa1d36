import type { Page } from "@playwright/test";

/** Starts to count the page's requests and short timers. The function that it returns waits until they have ended. */
export async function watchWork(page: Page) {
  let requests = 0;
  page
    .on("request", () => requests++)
    .on("requestfinished", () => requests--)
    .on("requestfailed", () => requests--);
  await page.context().addInitScript(() => {
    const start = window.setTimeout;
    const timed = (work: TimerHandler, ms = 0, ...rest: unknown[]) => {
      // A longer timer takes a toast away, and is no part of the work.
      if (ms <= 2000)
        Object.assign(window, { busyUntil: Math.max(Reflect.get(window, "busyUntil") ?? 0, Date.now() + ms) });
      return start(work, ms, ...rest);
    };
    Object.assign(window, { setTimeout: timed });
  });
  return async () => {
    for (let [quiet, left] = [0, 50]; quiet < 3 && left > 0; left--) {
      await new Promise((done) => setTimeout(done, 100));
      const waits = await page.evaluate(() => Date.now() < Reflect.get(window, "busyUntil")).catch(() => true);
      quiet = waits || requests > 0 ? 0 : quiet + 1;
    }
  };
}
