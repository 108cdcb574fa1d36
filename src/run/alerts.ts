import type { Driver } from "../core/driver.js";

/** So many alerts in a row are closed where no planner is there to answer them. */
const MOST = 3;

/** Closes a page's alerts, which have only one answer, and gives their messages. */
export async function closeAlerts(driver: Driver, signal?: AbortSignal): Promise<string[]> {
  const messages: string[] = [];
  while (driver.executor.capabilities.surface === "browser" && messages.length < MOST) {
    const { dialog } = await driver.latest();
    if (dialog?.type !== "alert") break;
    messages.push(dialog.message);
    await driver.step({ verb: "dialog", answer: "accept" }, { signal });
  }
  return messages;
}
