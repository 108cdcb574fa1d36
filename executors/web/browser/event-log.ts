import type { AppEvent, TimedEvent } from "../../../src/core/events.js";
import { shorten } from "../../../src/core/text.js";
import { LIMITS } from "../protocol.js";

/** The oldest events are dropped past this many, so that a chatty page cannot fill the memory. */
const KEPT = 5000;

export class EventLog {
  /** Set while proofwalk itself is using the tab. */
  paused = false;
  private events: TimedEvent[] = [];
  private dropped = 0;

  /** The position that the next event will have. */
  get next(): number {
    return this.dropped + this.events.length;
  }

  add(event: AppEvent): void {
    if (this.paused) return;
    const fields = Object.entries(event).map(([key, value]) => [
      key,
      // A slice would keep the whole of a long string alive.
      typeof value === "string" && value.length > LIMITS.text ? [...shorten(value, LIMITS.text)].join("") : value,
    ]);
    this.events.push({ ...Object.fromEntries(fields), at: Date.now() });
    if (this.events.length < KEPT * 1.2) return;
    this.dropped += this.events.length - KEPT;
    this.events = this.events.slice(-KEPT);
  }

  /** Runs `work` of proofwalk's own, whose events are not the app's. */
  pausedDuring<T>(work: () => Promise<T>): Promise<T> {
    this.paused = true;
    return work().finally(() => (this.paused = false));
  }

  since(position: number): TimedEvent[] {
    return this.events.slice(Math.max(0, position - this.dropped));
  }
}
