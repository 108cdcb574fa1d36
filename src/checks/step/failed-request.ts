import { type AppEvent, isFailedRequest } from "../../core/events.js";
import type { Severity, Sighting } from "../../core/finding.js";
import { groupBy } from "../../core/group-by.js";
import { isLoopback } from "../../core/target.js";
import { oneLine, quote } from "../../core/text.js";
import { addressPattern, findingId, shortAddress } from "../keys.js";
import { type Step, sightingOf, trigger } from "./facts.js";

type Request = Extract<AppEvent, { type: "request" }>;

/** What a browser asks for on its own account. */
const UNASKED = /\/(favicon[\w.-]*|apple-touch-icon[\w.-]*)$|\.map$|\/\.well-known\//;
const GIVEN_UP = /abort|cancel|blocked_by_client/i;
/** With these a sound server turns down a visitor, or what was entered. */
const REFUSALS = new Set([400, 401, 402, 403, 409, 412, 422, 423, 428, 429]);
const FONT = /\.(woff2?|ttf|otf|eot)$/;
const MANY = 3;

const resultOf = ({ failure, status }: Request): string =>
  failure ? `fails (${oneLine(failure, 60)})` : `answers ${status}`;

/** A font is tried in one format after another. */
const keyOf = (method: string, url: string, page: string | undefined): string =>
  `${method} ${addressPattern(url, page).replace(FONT, "")}`;

export const failedRequestId = (method: string, url: string, page: string | undefined): string =>
  findingId({ kind: "failed-request", key: keyOf(method, url, page) });

function isFault({ url, method, status, failure, resource }: Request, { held, outcome }: Step): boolean {
  if (UNASKED.test(url.replace(/[?#].*/s, "")) || GIVEN_UP.test(failure ?? "")) return false;
  if (held.some((event) => event.url === url)) return false;
  const asks = /^(fetch|xhr|document)$/i.test(resource);
  if (asks && REFUSALS.has(status ?? 0) && !(status === 400 && method === "GET" && !outcome)) return false;
  // A look-up of what was just entered may rightly find nothing.
  const entered = outcome?.action.verb === "set" || outcome?.action.verb === "type";
  return !(status === 404 && entered && asks);
}

function severityOf({ url, resource, status, method }: Request, step: Step): Severity {
  const page = step.before.url ?? "";
  const own = isLoopback(url) || (URL.canParse(url) && URL.canParse(page) && new URL(url).host === new URL(page).host);
  if (/^document$/i.test(resource)) return own && status !== 404 && status !== 410 ? "high" : "medium";
  if (!/^(fetch|xhr|script|stylesheet)$/i.test(resource)) return "low";
  const serverFault = status === undefined || status >= 500 || method !== "GET";
  return !own ? "low" : serverFault && trigger(step) ? "high" : "medium";
}

function single(request: Request, step: Step, page: string | undefined): Sighting {
  const { method, url, resource } = request;
  const what = `${oneLine(method, 10)} ${quote(shortAddress(url, page), 100)}`;
  const result = resultOf(request);
  const isPage = /^document$/i.test(resource);
  // What a new page goes on to load is that page's doing, not the link's.
  const cause = isPage || !step.events.some(({ type }) => type === "navigation") ? trigger(step) : undefined;
  const own = cause ? step : { ...step, outcome: undefined };
  return sightingOf(own, {
    kind: "failed-request",
    severity: severityOf(request, own),
    summary: cause ? `${cause} leads to ${what}, which ${result}.` : `The request ${what} ${result}.`,
    measured: `${what} (${oneLine(resource.toLowerCase(), 20)}) ${result}`,
    expected: "a reply with a status below 400",
    key: keyOf(method, url, page),
    harm: cause ? 0.8 : 0.45,
  });
}

/** Many files that fail alike have one cause, such as a wrong base address or a folder that was not deployed. */
function batch(first: Request, all: Request[], step: Step, page: string | undefined): Sighting {
  const paths = all.map(({ url }) => shortAddress(url, page).replace(/[?#].*/s, ""));
  let folder = paths[0] ?? "";
  while (!paths.every((path) => path.startsWith(folder)) || /[^/]$/.test(folder)) folder = folder.slice(0, -1);
  const names = paths.map((path) => quote(path.slice(folder.length), 60));
  return {
    ...single(first, step, page),
    summary: `Each of ${all.length} scripts and style sheets under ${quote(folder || "/", 100)} ${resultOf(first)}.`,
    measured: oneLine(names.join(", "), 600),
    key: `files ${addressPattern(folder, page)}`,
    harm: 0.8,
    more: all.length,
  };
}

export function failedRequest(step: Step): Sighting[] {
  const page = step.after.url ?? step.before.url;
  const faults = step.events.filter(isFailedRequest).filter((request) => isFault(request, step));
  const alike = (request: Request): string =>
    /^(script|stylesheet)$/i.test(request.resource) && URL.canParse(request.url)
      ? `${new URL(request.url).host} ${resultOf(request)}`
      : request.url;
  return groupBy(faults, alike).flatMap((group) => {
    const distinct = [...new Map(group.map((request) => [request.url, request])).values()];
    return distinct[0] && distinct.length >= MANY
      ? batch(distinct[0], distinct, step, page)
      : group.map((request) => single(request, step, page));
  });
}
