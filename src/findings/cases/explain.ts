// What a case that did not pass adds to its one line: enough to mend the script, or to trust the failure, with no other look.
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import { oneLine, quote } from "../../core/text.js";
import { addressOf } from "../../snapshot/address.js";
import { eventText } from "../../snapshot/outcome-text.js";

const LONGEST = { hint: 260, list: 320, name: 50 };

/** Refs mean nothing once the case's page is closed. */
export const withoutRefs = (text: string): string =>
  text.replace(/(?<=^|[:;] |or |mean )e\d+ (?=[a-z]+ ["(]|[a-z]+ (?:by|at) )/g, "");

/** What the last input brought onto the screen. */
function lastChange(outcomes: readonly Outcome[]): string | undefined {
  const last = outcomes.findLast(({ diff, verdict }) => diff || verdict === "no_effect");
  if (last?.verdict === "no_effect") return "The last input changed nothing.";
  if (last?.events.some(({ type }) => type === "navigation")) return undefined;
  const came = (last?.diff?.lines ?? [])
    .filter((line) => line.startsWith("+"))
    .flatMap((line) => /"(?:[^"\\]|\\.)*"/.exec(line)?.[0] ?? []);
  return came.length > 0 ? `The last change brought ${oneLine([...new Set(came)].join(" "), LONGEST.list)}` : undefined;
}

function offered({ nodes }: Observation, controls: boolean): string {
  const usable = nodes.filter(({ visibility }) => visibility !== "hidden" && visibility !== "blocked");
  const names = usable.flatMap((node) => {
    const name = controls
      ? node.actionable && (node.name || node.value || node.description)
      : node.role === "heading" && node.name;
    return name && name.length <= LONGEST.name ? [quote(name)] : [];
  });
  return oneLine([...new Set(names)].join(" "), LONGEST.list);
}

export function hintFor(
  stop: { failed: boolean; hint?: string },
  outcomes: readonly Outcome[],
  screen: Observation,
  startUrl?: string,
): string {
  const near =
    stop.hint && /^(Did you mean|It holds|Name )|option/i.test(stop.hint)
      ? oneLine(withoutRefs(stop.hint), LONGEST.hint)
      : undefined;
  const page = screen.url ? `On ${quote(addressOf(screen.url, startUrl), 80)}` : "On the screen";
  const isMissing = outcomes.at(-1)?.verdict === "not_found";
  const change = stop.failed || !isMissing ? lastChange(outcomes) : undefined;
  const there = isMissing && !change ? `${page}: ${offered(screen, !stop.failed)}` : undefined;
  return [near?.replace("by its ref, ", ""), change, there].filter(Boolean).join(" ");
}

/** The first uncaught error of a case, which its assertions may well have missed. */
export function errorIn(outcomes: readonly Outcome[]): string | undefined {
  const error = outcomes.flatMap(({ events }) => events).find(({ type }) => type === "page-error");
  return error && oneLine(eventText(error), 160);
}
