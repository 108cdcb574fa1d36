import { z } from "zod";
import { count, shorten } from "../core/text.js";

export const DEFAULT_CHARS = 8000;

export const limitFlag = {
  maxChars: z.int().min(0).optional().describe("The most characters to print (8000). 0 lifts the limit."),
};

/** Below a few hundred characters there would be no room to say what was left out. */
export function limitOf({ maxChars = DEFAULT_CHARS }: { maxChars?: number }): number {
  return maxChars === 0 ? Number.POSITIVE_INFINITY : Math.max(maxChars, 400);
}

/** Cuts a text to `limit`, at a line's end where it can, and says how much is missing and how to get it. */
export function clip(text: string, limit: number, how = "Raise --max-chars"): string {
  if (text.length <= limit) return text;
  const head = shorten(text, limit - how.length - 60).slice(0, -1);
  const lineEnd = head.lastIndexOf("\n");
  const kept = lineEnd > head.length / 2 ? head.slice(0, lineEnd) : head;
  return `${kept}\n… ${count(text.length - kept.length, "more character")} left out. ${how}.`;
}

/** As many of the first items as fit in `room` characters, one a line. */
export function fitting<T>(items: readonly T[], room: number, line: (item: T) => string): T[] {
  let left = room;
  const over = items.findIndex((item) => {
    left -= line(item).length + 1;
    return left < 0;
  });
  return items.slice(0, over < 0 ? undefined : over);
}
