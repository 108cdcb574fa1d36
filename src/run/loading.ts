import type { Driver } from "../core/driver.js";

/** An executor waits about 2 s for the page in each. */
const LOOKS = 10;

/** Waits for a page that is still on its way after its step has settled, and says whether it came. */
export async function awaitPage(driver: Driver, signal?: AbortSignal): Promise<boolean> {
  let { loading } = await driver.latest();
  for (let looks = 0; loading && looks < LOOKS; looks++) {
    signal?.throwIfAborted();
    ({ loading } = await driver.observe());
  }
  return !loading;
}
