import type { AppEvent } from "../core/events.js";

export type HeldEvent = Extract<AppEvent, { type: "held" }>;

const LOOKS_ONLY = /\.(css|woff2?|ttf|otf|eot|png|jpe?g|gif|webp|avif|svg|ico|mp4|webm)([?#]|$)|\/\/fonts\./i;
const DRAWN = /^(image|font|stylesheet|media|ping|cspviolationreport)$/;
const WIDGET = /\b((live)?chat-?widget|livechat|intercom|crisp|tawk|drift|zdassets|ads|adsbygoogle|pixel|fbevents)\b/i;
const MEASURES_VISITS = /analytics|googletagmanager|doubleclick|plausible|hotjar|sentry|segment\.|matomo/i;

export const isHeld = (event: AppEvent): event is HeldEvent => event.type === "held";

/** Whether the app may have needed this code or data in order to work, as it does not need a font or a counter. */
export const mayBeNeeded = ({ url, resource = "" }: HeldEvent): boolean =>
  !DRAWN.test(resource) && !LOOKS_ONLY.test(url) && !MEASURES_VISITS.test(url);

export const isScript = ({ url, resource }: HeldEvent): boolean => resource === "script" || /\.m?js([?#]|$)/.test(url);

/** Whether the screen may be blank, loading or in error for want of it. */
export const mayBeAwaited = (event: HeldEvent): boolean => mayBeNeeded(event) && !isWidgetScript(event);

/** A request for data, which the page's code makes itself and sees fail. */
export const isForData = (event: HeldEvent): boolean =>
  /^(fetch|xhr)$/.test(event.resource ?? "") ||
  !(isScript(event) || DRAWN.test(event.resource ?? "") || LOOKS_ONLY.test(event.url));

export const isNeededScript = (event: HeldEvent): boolean => mayBeNeeded(event) && isScript(event);

/** A request that the app counted on, and that was held for what it would do, not for where it went. */
export const isHeldWrite = (event: AppEvent): boolean => isHeld(event) && event.why !== "offline" && mayBeNeeded(event);

/** The script of a chat or of advertisements brings controls of its own, and wires up none of the app's. */
export const isWidgetScript = (event: HeldEvent): boolean =>
  isScript(event) && WIDGET.test(event.url.replace(/[?#].*/s, ""));
