// What keeps a page from being looked at: an alert, or a load that has not ended.
import type { Driver } from "../core/driver.js";

/** So many alerts in a row are closed where no planner is there to answer them. */
const MOST_ALERTS = 3;
/** An executor waits about 2 s for the page in each look. */
const LOOKS_WHILE_LOADING = 10;

/** Closes a page's alerts, which have only one answer, and says whether there were any. */
export async function closeAlerts(driver: Driver, signal?: AbortSignal): Promise<boolean> {
  let closed = 0;
  for (; driver.executor.capabilities.surface === "browser" && closed < MOST_ALERTS; closed++) {
    if ((await driver.latest()).dialog?.type !== "alert") break;
    await driver.step({ verb: "dialog", answer: "accept" }, { signal });
  }
  return closed > 0;
}

/** Waits for a page that is still on its way after its step has settled, and says whether it came. */
export async function awaitPage(driver: Driver, signal?: AbortSignal): Promise<boolean> {
  let { loading } = await driver.latest();
  for (let looks = 0; loading && looks < LOOKS_WHILE_LOADING; looks++) {
    signal?.throwIfAborted();
    ({ loading } = await driver.observe());
  }
  return !loading;
}
