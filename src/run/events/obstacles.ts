// What keeps a replay from proving anything, though all its steps were made.
import { addressPattern, shortAddress } from "../../checks/keys.js";
import { type AppEvent, isFailedRequest } from "../../core/events.js";
import { isLoopback } from "../../core/target.js";
import { oneLine, quote } from "../../core/text.js";

export type RequestEvent = Extract<AppEvent, { type: "request" }>;

/** The server, or a gateway before it, could not answer just then. */
const BUSY = new Set([408, 429, 502, 503, 504]);

export const requestText = ({ method, url, status, failure }: RequestEvent, page: string | undefined): string =>
  `${oneLine(method, 10)} ${quote(shortAddress(url, page), 100)} ${failure ? `fails (${oneLine(failure, 60)})` : `answers ${status}`}`;

const isOwn = (url: string, page: string | undefined): boolean =>
  isLoopback(url) || (URL.canParse(url) && URL.canParse(page ?? "") && new URL(url).host === new URL(page ?? "").host);

const isBusy = ({ status, failure }: RequestEvent): boolean => failure !== undefined || BUSY.has(status ?? 0);

/** A request to the app that met a rate limit, a gateway's error or a dropped connection. Another try may get through. */
export function obstacleIn(events: readonly AppEvent[], page: string | undefined): string | undefined {
  const met = events.filter(isFailedRequest).find((request) => isBusy(request) && isOwn(request.url, page));
  return met && requestText(met, page);
}

/** A write that was held, or a request that was refused or failed, where the walk had met with no such thing. */
export function newObstacleIn(events: readonly AppEvent[], walked: readonly AppEvent[], page: string | undefined) {
  const keyOf = (event: AppEvent): string | undefined => {
    if (event.type === "held") return `held ${event.method} ${addressPattern(event.url, page)}`;
    const stopped = isFailedRequest(event) && /^(document|fetch|xhr|script|stylesheet)$/i.test(event.resource);
    return stopped ? `${event.status} ${event.method} ${addressPattern(event.url, page)}` : undefined;
  };
  const known = new Set([undefined, ...walked.map(keyOf)]);
  const met = events.find((event) => !known.has(keyOf(event)));
  if (met?.type !== "held") return met?.type === "request" ? requestText(met, page) : undefined;
  return `${oneLine(met.method, 10)} ${quote(shortAddress(met.url, page), 100)} was held back`;
}
