import { type AppEvent, isFailedRequest } from "../core/events.js";
import type { Outcome, TreeDiff } from "../core/outcome.js";
import { HOLD_REASONS } from "../core/requests.js";
import { count, oneLine, quote } from "../core/text.js";
import { actionText } from "./action-text.js";

const EVENT_LINES = 6;

export function eventText(event: AppEvent): string {
  switch (event.type) {
    case "navigation":
      return `loaded ${quote(event.url, 160)}${event.status && event.status >= 400 ? ` with status ${event.status}` : ""}`;
    case "dialog":
      return `${event.dialog} dialog ${quote(event.message, 300)}`;
    case "window":
      return `window ${event.change}: ${quote(event.title || event.url || "")}`;
    case "chooser":
      return "a file chooser opened";
    case "download":
      return `downloaded ${quote(event.name)}${event.path ? ` to ${quote(event.path, 300)}` : ""}`;
    case "handoff":
      return `handed to the system: ${oneLine(event.what)}`;
    case "log":
      return `console ${event.level}: ${quote(event.text, 200)}`;
    case "page-error":
      return `uncaught error: ${quote(event.message, 200)}${event.source ? ` at ${quote(event.source)}` : ""}`;
    case "request":
      return `${oneLine(event.method, 10)} ${quote(event.url, 160)} ${event.failure ? `failed: ${oneLine(event.failure, 80)}` : `answered ${event.status ?? "nothing"}`}`;
    case "held":
      return `held back ${oneLine(event.method, 10)} ${quote(event.url, 160)} (${HOLD_REASONS[event.why].text})`;
  }
}

export const isTrouble = (event: AppEvent): boolean =>
  event.type === "page-error" || isFailedRequest(event) || (event.type === "log" && event.level === "error");

/** Errors always; plain requests only where they are all that happened. */
function eventLines({ events, verdict }: Outcome): string[] {
  const quiet = verdict === "no_effect" || verdict === "unverified";
  const others = events.filter((event) => event.type === "held" || (quiet && event.type === "request"));
  const lines = [...new Set([...events.filter(isTrouble), ...others].map(eventText))];
  const more = lines.length > EVENT_LINES ? [`! and ${lines.length - EVENT_LINES} more; see logs`] : [];
  return [...lines.slice(0, EVENT_LINES).map((line) => `! ${line}`), ...more];
}

/** What came gets the room first. Only where some of that is cut is there more to be had from a snapshot. */
function diffText({ lines, added, removed }: TreeDiff, limit: number): string[] {
  let room = limit;
  const [came = [], went = []] = ["+", "-"].map((sign) =>
    lines.filter((line) => {
      if (line.startsWith(sign)) room -= line.length + 1;
      return line.startsWith(sign) && room >= 0;
    }),
  );
  const [moreWent, moreCame] = [removed - went.length, added - came.length];
  return [
    ...went,
    ...(moreWent > 0 && went.length > 0 ? [`… ${count(moreWent, "more", "more")} went away.`] : []),
    ...came,
    ...(moreCame > 0 ? [`… ${count(moreCame, "more new line")} left out; use snapshot --filter TEXT or find.`] : []),
  ];
}

/** The verdict on the first line, then errors, the diff and a hint, within `limit` characters. */
export function outcomeText(outcome: Outcome, limit = 6000): string {
  const { verdict, summary, diff, hint, unsettled, rawPoint } = outcome;
  const head = [
    `${verdict}: ${actionText(outcome.replay)}: ${summary}`,
    ...(rawPoint ? ["No control is at that point, so the point itself was used."] : []),
    ...eventLines(outcome),
    ...(unsettled ? [`Still busy when the time ran out: ${unsettled}`] : []),
  ];
  const tail = hint ? [`Hint: ${hint}`] : [];
  const room = limit - [...head, ...tail].join("\n").length - 120;
  return [...head, ...(diff ? diffText(diff, room) : []), ...tail].join("\n");
}
