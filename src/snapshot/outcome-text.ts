import { type AppEvent, isFailedRequest } from "../core/events.js";
import type { Outcome, TreeDiff } from "../core/outcome.js";
import { HOLD_REASONS } from "../core/requests.js";
import { count, oneLine, quote, quoteValue } from "../core/text.js";
import { actionText } from "./action-text.js";
import { withoutCounts } from "./diff.js";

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

const isOffline = (event: AppEvent): boolean => event.type === "held" && event.why === "offline";

/** Errors always; plain requests only where they are all that happened. What `--offline` blocks is one line at most. */
function eventLines({ events, verdict }: Outcome): string[] {
  const quiet = verdict === "no_effect" || verdict === "unverified";
  const others = events.filter(
    (event) => (event.type === "held" && !isOffline(event)) || (quiet && event.type === "request"),
  );
  // A font or a picture that was blocked says nothing of the step.
  const blocked = events.filter(
    (event) => isOffline(event) && (quiet || !("method" in event) || event.method !== "GET"),
  );
  const offline = blocked
    .slice(0, 1)
    .map((first) => eventText(first) + (blocked.length > 1 ? `, and ${blocked.length - 1} more` : ""));
  const lines = [...new Set([...events.filter(isTrouble), ...others].map(eventText)), ...offline];
  const more = lines.length > EVENT_LINES ? [`! and ${lines.length - EVENT_LINES} more; see logs`] : [];
  return [...lines.slice(0, EVENT_LINES).map((line) => `! ${line}`), ...more];
}

/** A count or a total, such as "Showing 3 of 8", is a line that went and came again with other numbers. */
const withoutNumbers = (line: string): string => withoutCounts(line.slice(2).replace(/^e\d+ | \[.*\]$/g, ""));

/** Counts get the room first, then what came. Only where some of that is cut is there more to be had from a snapshot. */
function diffText({ lines, added, removed }: TreeDiff, limit: number): string[] {
  const [allCame = [], allWent = []] = ["+", "-"].map((sign) => lines.filter((line) => line.startsWith(sign)));
  const gone = new Set(allWent.map(withoutNumbers));
  const counts = allCame.filter((line) => /".*\d/.test(line) && gone.has(withoutNumbers(line)));
  let room = limit;
  const kept = new Set(
    [...new Set([...counts, ...allCame, ...allWent])].filter((line) => {
      room -= (line.length + 1) * lines.filter((same) => same === line).length;
      return room >= 0;
    }),
  );
  const [came = [], went = []] = [allCame, allWent].map((side) => side.filter((line) => kept.has(line)));
  const [moreWent, moreCame] = [removed - went.length, added - came.length];
  return [
    ...went,
    ...(moreWent > 0 && went.length > 0 ? [`… ${count(moreWent, "more", "more")} went away.`] : []),
    ...came,
    ...(moreCame > 0 ? [`… ${count(moreCame, "more new line")} left out; use snapshot --filter TEXT or find.`] : []),
  ];
}

/** The first line gives the value of a `set` that was read back, so the summary and the diff need not. */
function withoutEcho({ action, verdict, summary, diff, element }: Outcome): Pick<Outcome, "summary" | "diff"> {
  const echo = action.verb === "set" && `it reads ${quoteValue(action.value, 200)}`;
  if (verdict !== "changed" || !echo || !summary.startsWith(echo)) return { summary, diff };
  const brief = `it reads back the same${summary.slice(echo.length)}`;
  const own = diff?.lines.find((line) => line.startsWith(`+ ${element?.ref} `) && !/\[.*\binvalid\b/.test(line));
  if (!diff || !own || !element) return { summary: brief, diff };
  const label = own.slice(`+ ${element.ref} `.length).replace(/ (= "|\[|options: ).*/s, "");
  const old = diff.lines.find((line) => line.startsWith(`- ${label}`));
  const lines = diff.lines.filter((line) => line !== own && line !== old);
  return { summary: brief, diff: { lines, added: diff.added - 1, removed: diff.removed - (old ? 1 : 0) } };
}

/** The verdict on the first line, then errors, the diff and a hint, within `limit` characters. */
export function outcomeText(outcome: Outcome, limit = 6000): string {
  const { verdict, hint, unsettled, rawPoint } = outcome;
  const { summary, diff } = withoutEcho(outcome);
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
