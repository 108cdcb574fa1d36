import type { AppEvent } from "../core/events.js";
import { DRAWN, LOOKS_ONLY, MEASURES_VISITS, WIDGET } from "../heuristics/request-words.js";

export type HeldEvent = Extract<AppEvent, { type: "held" }>;

export const WAITS_FOR_HELD = "a screen may be waiting for a request that was held back";

export const isHeld = (event: AppEvent): event is HeldEvent => event.type === "held";

/** Whether the app may have needed this code or data in order to work, as it does not need a font or a counter. */
const mayBeNeeded = ({ url, resource = "" }: HeldEvent): boolean =>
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
