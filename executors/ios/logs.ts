import type { LogLevel } from "../../src/core/events.js";
import { KEPT_LOG_LINES, type LogLine } from "../shared/touch/log-events.js";
import type { Simctl } from "./simctl.js";

const LEVELS: Record<string, LogLevel> = { Db: "debug", E: "error", F: "error" };
const LINE = /^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d\.\d+) (\w+) +.*?\[\d+:\w+\] (?:\[([\w.-]+:[^\]]*)\] )?(.*)$/;

/** `log show --style compact`, whose times are the host's. An entry's further lines are added to it. */
export function parseLog(printed: string): LogLine[] {
  const lines: LogLine[] = [];
  for (const line of printed.split("\n")) {
    const [, day, time, type = "", source, text] = LINE.exec(line) ?? [];
    const last = lines.at(-1);
    if (text !== undefined)
      lines.push({ at: Date.parse(`${day}T${time}`), level: LEVELS[type] ?? "info", source, text });
    else if (last && line.trim()) last.text += `\n${line}`;
  }
  return lines.slice(-KEPT_LOG_LINES);
}

/** The app's latest log lines. Of the lines from Apple's frameworks, only errors are kept. */
export async function recentLog(simctl: Simctl, executable: string | undefined): Promise<LogLine[]> {
  if (!executable) return [];
  const show = ["log", "show", "--last", "5m", "--style", "compact", "--info"];
  const { stdout } = await simctl.run("spawn", [...show, "--predicate", `process == ${JSON.stringify(executable)}`]);
  return parseLog(stdout).filter(({ source, level }) => level === "error" || !source?.startsWith("com.apple."));
}
