import type { Sighting } from "../../core/finding.js";
import { oneLine, quote } from "../../core/text.js";
import { addressPattern, shortAddress, textPattern } from "../keys.js";
import { type Step, sightingOf, trigger } from "./facts.js";
import { followsFromHeld } from "./follows-from-held.js";

/** Notices that browsers raise as errors, and requests that the page itself gave up. */
const HARMLESS =
  /ResizeObserver loop|^Script error\.?$|\bAbortError\b|play\(\) (request was interrupted|failed because)/;

export function pageError(step: Step): Sighting[] {
  const page = step.after.url;
  // An error while a new page loads is that page's doing, not the link's.
  const loaded = step.events.some((event) => event.type === "navigation" && event.status !== undefined);
  const own = loaded ? { ...step, outcome: undefined } : step;
  const cause = trigger(own);
  return step.events.flatMap((event) => {
    if (event.type !== "page-error" || /^[\w-]+-extension:/.test(event.source ?? "")) return [];
    const message = event.message.replace(/^Uncaught (\(in promise\) )?/, "").split("\n")[0] ?? "";
    if (HARMLESS.test(message) || followsFromHeld(message, event, step)) return [];
    const file = event.source?.replace(/(:\d+){1,2}$/, "") ?? "";
    const inScript = /\.[cm]?[jt]sx?([?#]|$)/.test(file);
    const source = event.source && oneLine(shortAddress(event.source, page));
    const fatal = cause !== undefined && step.outcome?.verdict === "no_effect";
    return sightingOf(own, {
      kind: "page-error",
      severity: fatal ? "high" : "medium",
      summary: `${cause ?? "The page"} throws ${quote(message, 140)}${fatal ? ", and nothing else happens" : ""}.`,
      measured: `an uncaught error${source ? ` at ${source}` : ""}`,
      expected: "no uncaught error",
      cause: source ? { rule: oneLine(message), source } : undefined,
      // A script within a page is on every page that shares its template, so only a file of its own tells errors apart.
      key: `${textPattern(message)} ${inScript ? addressPattern(file, page).replace(/.*\//, "") : ""}`,
      harm: cause ? 0.8 : 0.5,
    });
  });
}
