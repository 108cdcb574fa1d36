import { chromium } from "playwright-core";

/** A browser of the benchmark's own, with one page that reaches nothing but loopback. */
export async function launchOffline(options) {
  const browser = await chromium.launch({ executablePath: process.env.PROOFWALK_BROWSER ?? "/usr/bin/chromium" });
  const page = await browser.newPage(options);
  await page.route(
    (url) => url.hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  return { browser, page };
}
