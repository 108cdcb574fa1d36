import type { AppEvent } from "../core/events.js";

export type HeldEvent = Extract<AppEvent, { type: "held" }>;

const LOOKS_ONLY = /\.(css|woff2?|ttf|otf|eot|png|jpe?g|gif|webp|avif|svg|ico|mp4|webm)([?#]|$)|\/\/fonts\./i;
const DRAWN = /^(image|font|stylesheet|media)$/;
const MEASURES_VISITS = /analytics|googletagmanager|doubleclick|plausible|hotjar|sentry|segment\.|matomo/i;

export const isHeld = (event: AppEvent): event is HeldEvent => event.type === "held";

/** Whether the app may have needed this code or data in order to work, as it does not need a font or a counter. */
export const mayBeNeeded = ({ url, resource = "" }: HeldEvent): boolean =>
  !DRAWN.test(resource) && !LOOKS_ONLY.test(url) && !MEASURES_VISITS.test(url);

export const isNeededScript = (event: HeldEvent): boolean => mayBeNeeded(event) && /\.m?js([?#]|$)/.test(event.url);
