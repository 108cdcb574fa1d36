// Tells a long poll from a slow answer. A page that long-polls always has a request open, so waiting for it never ends.
import type { IdleRequest } from "../messages.js";
import { addressPattern } from "../protocol.js";

/** A request that follows the reply to its like within this time carries on a series. */
const GAP_MS = 250;
/** A series must have lasted this long. Quicker ones, such as the pages of a list, end by themselves. */
const SERIES_MS = 1000;
/** How many requests make a series: with the very same address, and with a cursor or a time stamp in it. */
const SERIES_LENGTH = { same: 2, varying: 3 };
/** A request that was left unanswered this often in a row is not waited for when a page loads. */
const UNANSWERED_TIMES = 2;
const MAX_REMEMBERED = 200;

interface Series {
  url: string;
  length: number;
  startedAt: number;
  answeredAt?: number;
  /** How many requests before this one were never answered. */
  unanswered: number;
}

/** It is told of a script's GET requests only: one address that takes POSTs often serves a whole API. */
export class LongPolls {
  private readonly known = new Set<string>();
  private readonly series = new Map<string, Series>();

  started(url: string, now = Date.now()): void {
    const pattern = addressPattern(url);
    const last = this.series.get(pattern);
    const follows = last?.answeredAt !== undefined && now - last.answeredAt <= GAP_MS;
    const [length, startedAt] = follows ? [last.length + 1, last.startedAt] : [1, now];
    const isLeft = last && last.answeredAt === undefined && now - last.startedAt >= SERIES_MS;
    const unanswered = isLeft ? last.unanswered + 1 : 0;
    if (this.series.size > MAX_REMEMBERED) this.series.clear();
    this.series.set(pattern, { url, length, startedAt, unanswered });
    const isLongEnough = length >= SERIES_LENGTH[last?.url === url ? "same" : "varying"];
    if (isLongEnough && now - startedAt >= SERIES_MS && this.known.size < MAX_REMEMBERED) this.known.add(pattern);
  }

  /** A request that follows an action is that action's own, however soon it comes after the reply to its like. */
  acted(): void {
    for (const [pattern, { answeredAt }] of this.series) if (answeredAt !== undefined) this.series.delete(pattern);
  }

  /** A failure ends a series: what follows it is a retry. */
  answered(url: string, succeeded: boolean, now = Date.now()): void {
    const pattern = addressPattern(url);
    const series = this.series.get(pattern);
    if (!succeeded) this.series.delete(pattern);
    else if (series?.url === url) series.answeredAt = now;
  }

  get patterns(): IdleRequest["longPolls"] {
    const isOpen = ({ unanswered, answeredAt }: Series) => unanswered >= UNANSWERED_TIMES && answeredAt === undefined;
    return { known: [...this.known], unanswered: [...this.series].flatMap(([key, each]) => (isOpen(each) ? key : [])) };
  }
}
