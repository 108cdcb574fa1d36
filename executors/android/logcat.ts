import type { LogLevel } from "../../src/core/events.js";
import { oneLine } from "../../src/core/text.js";
import type { LogLine } from "../shared/touch/log-events.js";
import type { Adb } from "./adb.js";

const LEVELS: Record<string, LogLevel> = { V: "debug", D: "debug", W: "warn", E: "error", F: "error" };
const LINE = /^(\d\d-\d\d) (\d\d:\d\d:\d\d\.\d+) +(\d+) +\d+ ([VDIWEF]) (.*?) *: (.*)$/gm;

type LogcatEntry = LogLine & { pid: number };

/** `logcat -v threadtime`. It gives neither year nor time zone, so the host's are used. */
export function parseLogcat(printed: string): LogcatEntry[] {
  const year = new Date().getFullYear();
  return [...printed.matchAll(LINE)].map(([, day, time, pid, level = "", source, text = ""]) => ({
    at: Date.parse(`${year}-${day}T${time}`),
    pid: Number(pid),
    level: LEVELS[level] ?? "info",
    source,
    text,
  }));
}

export async function logcat(adb: Adb, ...filter: string[]): Promise<LogcatEntry[]> {
  return parseLogcat((await adb.run(["logcat", ...filter, "-d", "-v", "threadtime"])).stdout);
}

export interface AndroidCrash {
  at: number;
  pid: number;
  reason: string;
}

/** A Java exception with its root cause, and the first frame that is the app's own. */
function javaReason(lines: string[], app: string): string {
  const [thrown] = lines;
  const cause = lines.findLast((line) => line.startsWith("Caused by: "));
  const frames = lines.filter((line) => /^\s*at /.test(line));
  const frame = frames.find((line) => line.includes(app)) ?? frames[0];
  return [thrown, cause, frame].flatMap((line) => (line ? [oneLine(line, 160)] : [])).join(" ");
}

/** The crashes of this package's main process in the crash buffer, oldest first. */
export function crashesOf(entries: LogcatEntry[], app: string): AndroidCrash[] {
  return entries.flatMap(({ at, pid, text }, index) => {
    if (text.startsWith(`Process: ${app}, PID: `)) {
      const lines = entries.slice(index + 1).flatMap((each) => (each.pid === pid ? each.text : []));
      return [{ at, pid, reason: javaReason(lines, app) }];
    }
    // The kernel keeps the last 15 characters of a process's name.
    const [, name = ""] = /^Fatal signal .* pid \d+ \((.+)\)/.exec(text) ?? [];
    return name === app || name === app.slice(-15) ? [{ at, pid, reason: oneLine(text, 300) }] : [];
  });
}

/** Why the system found the app unresponsive. */
export function anrReason(entries: LogcatEntry[], app: string): string | undefined {
  const start = entries.findLastIndex(({ text }) => /^ANR in ([\w.]+)(?:$|[ ,])/.exec(text)?.[1] === app);
  const reason =
    start < 0 ? undefined : entries.slice(start, start + 5).find(({ text }) => text.startsWith("Reason: "));
  return reason && oneLine(reason.text.slice("Reason: ".length), 300);
}
