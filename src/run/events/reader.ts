import type { Driver } from "../../core/driver.js";
import type { AppEvent } from "../../core/events.js";

export type EventReader = () => Promise<AppEvent[]>;

/** Each call gives what a page has done since the one before. A device's log holds no requests, and is not read. */
export function eventReader(driver: Driver, from = 0): EventReader {
  let next = from;
  return async () => {
    if (driver.executor.capabilities.surface !== "browser") return [];
    const answer = await driver.query("events", { from: next });
    next = answer?.next ?? next;
    return answer?.events ?? [];
  };
}

/** A reader that leaves out all that has happened so far. */
export async function eventsFromNow(driver: Driver): Promise<EventReader> {
  const read = eventReader(driver, Number.MAX_SAFE_INTEGER);
  await read();
  return read;
}

/** The events from the request for the present document on. */
export const sinceLoad = (events: readonly AppEvent[]): AppEvent[] =>
  events.slice(
    Math.max(
      0,
      events.findLastIndex((event) => event.type === "navigation" && event.status !== undefined),
    ),
  );
