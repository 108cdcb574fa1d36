import { isFailedRequest } from "../../core/events.js";
import { isLoopback } from "../../core/target.js";
import { oneLine, quote } from "../../core/text.js";
import { addressPattern, findingId, shortAddress } from "../keys.js";
import { sightingOf, trigger } from "./facts.js";
/** What a browser asks for on its own account. */
const UNASKED = /\/(favicon[\w.-]*|apple-touch-icon[\w.-]*)$|\.map$|\/\.well-known\//;
const GIVEN_UP = /abort|cancel|blocked_by_client/i;
/** With these a sound server turns down a visitor, or what was entered. */
const REFUSALS = new Set([400, 401, 402, 403, 409, 412, 422, 423, 428, 429]);
const FONT = /\.(woff2?|ttf|otf|eot)$/;
/** A font is tried in one format after another. */
const keyOf = (method, url, page) => `${method} ${addressPattern(url, page).replace(FONT, "")}`;
export const failedRequestId = (method, url, page) => findingId({ kind: "failed-request", key: keyOf(method, url, page) });
function isFault({ url, method, status, failure, resource }, { held, outcome }) {
    if (UNASKED.test(url.replace(/[?#].*/s, "")) || GIVEN_UP.test(failure ?? ""))
        return false;
    if (held.some((event) => event.url === url))
        return false;
    const asks = /^(fetch|xhr|document)$/i.test(resource);
    if (asks && REFUSALS.has(status ?? 0) && !(status === 400 && method === "GET" && !outcome))
        return false;
    // A look-up of what was just entered may rightly find nothing.
    const entered = outcome?.action.verb === "set" || outcome?.action.verb === "type";
    return !(status === 404 && entered && asks);
}
function severityOf({ url, resource, status, method }, step) {
    const page = step.before.url ?? "";
    const own = isLoopback(url) || (URL.canParse(url) && URL.canParse(page) && new URL(url).host === new URL(page).host);
    if (/^document$/i.test(resource))
        return own && status !== 404 && status !== 410 ? "high" : "medium";
    if (!/^(fetch|xhr|script|stylesheet)$/i.test(resource))
        return "low";
    const serverFault = status === undefined || status >= 500 || method !== "GET";
    return !own ? "low" : serverFault && trigger(step) ? "high" : "medium";
}
export function failedRequest(step) {
    const page = step.after.url ?? step.before.url;
    return step.events
        .filter(isFailedRequest)
        .filter((request) => isFault(request, step))
        .map((request) => {
        const { method, url, status, failure, resource } = request;
        const what = `${oneLine(method, 10)} ${quote(shortAddress(url, page), 100)}`;
        const result = failure ? `fails (${oneLine(failure, 60)})` : `answers ${status}`;
        const isPage = /^document$/i.test(resource);
        // What a new page goes on to load is that page's doing, not the link's.
        const cause = isPage || !step.events.some(({ type }) => type === "navigation") ? trigger(step) : undefined;
        return sightingOf(cause ? step : { ...step, outcome: undefined }, {
            kind: "failed-request",
            severity: severityOf(request, cause ? step : { ...step, outcome: undefined }),
            summary: cause ? `${cause} leads to ${what}, which ${result}.` : `The request ${what} ${result}.`,
            measured: `${what} (${oneLine(resource.toLowerCase(), 20)}) ${result}`,
            expected: "a reply with a status below 400",
            key: keyOf(method, url, page),
            harm: cause ? 0.8 : 0.45,
        });
    });
}
