import type { Page } from "@playwright/test";

/** Starts to note uncaught errors and failed requests. The function that it returns waits for quiet, and lists them. */
export function watchFaults(page: Page) {
  const faults = { errors: [] as string[], requests: [] as string[] };
  let [pending, lastHeard] = [0, 0];
  const count = (change: number) => {
    pending += change;
    lastHeard = Date.now();
  };
  page.on("pageerror", (error) => faults.errors.push(`${error.name}: ${error.message}`));
  page.on("request", () => count(1)).on("requestfinished", () => count(-1));
  page.on("response", (response) => response.status() >= 400 && faults.requests.push(response.url()));
  page.on("requestfailed", (request) => {
    count(-1);
    if (!/abort|cancel|blocked/i.test(request.failure()?.errorText ?? "")) faults.requests.push(request.url());
  });
  return async () => {
    count(0);
    const end = Date.now() + 10_000;
    while (Date.now() < end && (pending > 0 || Date.now() < lastHeard + 1000)) await page.waitForTimeout(100);
    return faults;
  };
}
