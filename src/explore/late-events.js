const HELD_KEPT = 100;
const keyOf = (event) => JSON.stringify({ ...event, at: undefined });
/** What the app did outside any step: while it first loaded, or after a step had settled. */
export class LateEvents {
    driver;
    /** The requests that were held back from the present document. What follows from them is not the app's fault. */
    held = [];
    from = 0;
    claimed = new Set();
    constructor(driver) {
        this.driver = driver;
    }
    /** These belong to a step, so they are not late. */
    claim(events) {
        for (const event of events)
            this.claimed.add(keyOf(event));
        this.follow(events);
    }
    async take() {
        // A device's log takes seconds to read, and holds no page errors or requests.
        if (this.driver.executor.capabilities.surface !== "browser")
            return [];
        const answer = await this.driver.query("events", { from: this.from });
        this.from = answer?.next ?? this.from;
        const late = (answer?.events ?? []).filter((event) => !this.claimed.has(keyOf(event)));
        this.claimed.clear();
        this.follow(late);
        return late;
    }
    follow(events) {
        for (const event of events) {
            if (event.type === "navigation" && event.status !== undefined)
                this.held = [];
            if (event.type === "held")
                this.held = [...this.held.slice(-HELD_KEPT), event];
        }
    }
}
