import { isHeld } from "../held-back.js";
const REMEMBERED = 5000;
const LATELY = 100;
const logs = new WeakMap();
const bare = (url) => url.replace(/#.*/s, "").slice(0, 200);
const isLoad = (event) => event.type === "navigation" && event.status !== undefined;
/** Reads only the events that came since it last looked. */
export async function heldFrom(driver) {
    const log = logs.get(driver) ?? { from: 0, urls: new Set(), lately: [] };
    logs.set(driver, log);
    // Only a browser holds requests back, and a device's log takes seconds to read.
    const browser = driver.executor.capabilities.surface === "browser";
    const { events = [], next = log.from } = (browser && (await driver.query("events", { from: log.from }))) || {};
    log.from = next;
    if (log.urls.size > REMEMBERED)
        log.urls = new Set(log.lately.map(({ url }) => bare(url)));
    for (const event of events) {
        if (isLoad(event))
            log.lately = [];
        if (!isHeld(event))
            continue;
        log.urls.add(bare(event.url));
        log.lately = [...log.lately.slice(-LATELY), event];
    }
    return { has: (url) => log.urls.has(bare(url)), lately: log.lately };
}
