import { isFailedRequest } from "../core/events.js";
import { count, oneLine, quote } from "../core/text.js";
import { actionText } from "./action-text.js";
const EVENT_LINES = 6;
const HELD_BECAUSE = { write: "it would write", offline: "offline", origin: "another origin" };
export function eventText(event) {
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
            return `held back ${oneLine(event.method, 10)} ${quote(event.url, 160)} (${HELD_BECAUSE[event.why]})`;
    }
}
export const isTrouble = (event) => event.type === "page-error" || isFailedRequest(event) || (event.type === "log" && event.level === "error");
/** Errors always; plain requests only where they are all that happened. */
function eventLines({ events, verdict }) {
    const quiet = verdict === "no_effect" || verdict === "unverified";
    const others = events.filter((event) => event.type === "held" || (quiet && event.type === "request"));
    const lines = [...new Set([...events.filter(isTrouble), ...others].map(eventText))];
    const more = lines.length > EVENT_LINES ? [`! and ${lines.length - EVENT_LINES} more; see logs`] : [];
    return [...lines.slice(0, EVENT_LINES).map((line) => `! ${line}`), ...more];
}
/** The verdict on the first line, then errors, the diff and a hint, within `limit` characters. */
export function outcomeText(outcome, limit = 6000) {
    const { verdict, summary, diff, hint, unsettled, rawPoint } = outcome;
    const head = [
        `${verdict}: ${actionText(outcome.replay)}: ${summary}`,
        ...(rawPoint ? ["No control is at that point, so the point itself was used."] : []),
        ...eventLines(outcome),
        ...(unsettled ? [`Still busy when the time ran out: ${unsettled}`] : []),
    ];
    const tail = hint ? [`Hint: ${hint}`] : [];
    let room = limit - [...head, ...tail].join("\n").length - 100;
    const lines = (diff?.lines ?? []).filter((line) => {
        room -= line.length + 1;
        return room >= 0;
    });
    const left = diff ? diff.added + diff.removed - lines.length : 0;
    const cut = left > 0 ? [`… ${count(left, "more changed line")} left out; use snapshot --filter TEXT or find.`] : [];
    return [...head, ...lines, ...cut, ...tail].join("\n");
}
