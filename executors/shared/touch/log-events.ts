import type { LogLevel, TimedEvent } from "../../../src/core/events.js";
import type { QueryHandlers } from "../../../src/core/queries.js";

/** How many of the latest lines of a log are kept. */
export const KEPT_LOG_LINES = 2000;

export interface LogLine {
  at: number;
  level: LogLevel;
  text: string;
  source?: string;
}

/** Answers `events` from a log that can only be asked for its recent lines, which overlap from one time to the next. */
export function logEvents(recent: () => Promise<LogLine[]>): NonNullable<QueryHandlers["events"]> {
  const events: TimedEvent[] = [];
  let known = new Set<string>();
  const keyOf = ({ at, text }: LogLine) => `${at} ${text}`;
  return async ({ from }) => {
    const lines = await recent();
    for (const line of lines) if (!known.has(keyOf(line))) events.push({ type: "log", ...line });
    if (lines.length > 0) known = new Set(lines.map(keyOf));
    return { events: events.slice(from), next: events.length };
  };
}
