import { type HeldEvent, isHeld, isHeldWrite } from "../../checks/held-back.js";
import type { Driver } from "../../core/driver.js";
import type { AppEvent } from "../../core/events.js";

/** What proofwalk has kept from the app. Nothing that follows from it is the app's fault. */
export interface HeldRequests {
  has(url: string): boolean;
  /** Since the present document was loaded. */
  lately: HeldEvent[];
  /** How many documents have been loaded. */
  loads: number;
  /** The status that the present document came with, unless it has moved to another address since. */
  status?: number;
}

const REMEMBERED = 5000;
const LATELY = 100;

const logs = new WeakMap<
  Driver,
  { from: number; loads: number; urls: Set<string>; lately: HeldEvent[]; status?: number }
>();
const bare = (url: string): string => url.replace(/#.*/s, "").slice(0, 200);
const isLoad = (event: AppEvent): boolean => event.type === "navigation" && event.status !== undefined;

/** Reads only the events that came since it last looked. */
export async function heldFrom(driver: Driver): Promise<HeldRequests> {
  const log = logs.get(driver) ?? { from: 0, loads: 0, urls: new Set(), lately: [] };
  logs.set(driver, log);
  // Only a browser holds requests back, and a device's log takes seconds to read.
  const browser = driver.executor.capabilities.surface === "browser";
  const { events = [], next = log.from } = (browser && (await driver.query("events", { from: log.from }))) || {};
  log.from = next;
  if (log.urls.size > REMEMBERED) log.urls = new Set(log.lately.map(({ url }) => bare(url)));
  const earlier = new Set(log.lately);
  for (const event of events) {
    if (event.type === "navigation") {
      log.status = event.status;
      // A write that was held on an earlier screen explains nothing once the app has moved on to another address.
      log.lately = log.lately.filter((held) => !(earlier.has(held) && isHeldWrite(held)));
    }
    if (isLoad(event)) [log.lately, log.loads] = [[], log.loads + 1];
    if (!isHeld(event)) continue;
    log.urls.add(bare(event.url)).add(bare(event.redirectedFrom ?? event.url));
    log.lately = [...log.lately.slice(-LATELY), event];
  }
  return { has: (url) => log.urls.has(bare(url)), lately: log.lately, loads: log.loads, status: log.status };
}
