import type { Driver } from "../../core/driver.js";
import type { AppEvent } from "../../core/events.js";

const HELD_KEPT = 100;

const keyOf = (event: AppEvent & { at?: number }): string => JSON.stringify({ ...event, at: undefined });

/** What the app did outside any step: while it first loaded, or after a step had settled. */
export class LateEvents {
  /** The requests that were held back from the present document. What follows from them is not the app's fault. */
  held: AppEvent[] = [];
  private from = 0;
  private readonly claimed = new Set<string>();

  constructor(private readonly driver: Driver) {}

  /** These belong to a step, so they are not late. */
  claim(events: readonly AppEvent[]): void {
    for (const event of events) this.claimed.add(keyOf(event));
    this.follow(events);
  }

  async take(): Promise<AppEvent[]> {
    // A device's log takes seconds to read, and holds no page errors or requests.
    if (this.driver.executor.capabilities.surface !== "browser") return [];
    const answer = await this.driver.query("events", { from: this.from });
    this.from = answer?.next ?? this.from;
    const late = (answer?.events ?? []).filter((event) => !this.claimed.has(keyOf(event)));
    this.claimed.clear();
    this.follow(late);
    return late;
  }

  private follow(events: readonly AppEvent[]): void {
    for (const event of events) {
      if (event.type === "navigation" && event.status !== undefined) this.held = [];
      if (event.type === "held") this.held = [...this.held.slice(-HELD_KEPT), event];
    }
  }
}
