// What a case that did not pass adds to its one line: enough to mend the script, or to trust the failure, with no other look.
import { FRAME, fieldName } from "../../agents/plan/screen-parts.js";
import { onlyLooks } from "../../core/action.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import { oneLine, quote } from "../../core/text.js";
import { addressOf } from "../../snapshot/address.js";
import { takesValue } from "../../snapshot/label.js";
import { eventText } from "../../snapshot/outcome-text.js";
import { treeOf } from "../../snapshot/tree.js";

const LONGEST = { hint: 260, list: 260, name: 50 };

/** Refs mean nothing once the case's page is closed. */
export const withoutRefs = (text: string): string =>
  text.replace(/(?<=^|[:;] |or |mean )e\d+ (?=[a-z]+ ["(]|[a-z]+ (?:by|at) )/g, "");

/** What the last input brought onto the screen. */
function lastChange(outcomes: readonly Outcome[]): string | undefined {
  const last = outcomes.findLast(({ diff, verdict }) => diff || verdict === "no_effect");
  if (last?.verdict === "no_effect") return "The last input changed nothing.";
  if (last?.events.some(({ type }) => type === "navigation")) return undefined;
  const own = (line: string): boolean => last?.action.verb === "set" && line.startsWith(`+ ${last.element?.ref} `);
  if (last?.diff?.added && last.diff.lines.every((line) => !line.startsWith("+") || own(line)))
    return "The last input only filled its field. If Enter or a button sends it, add that step.";
  const came = (last?.diff?.lines ?? [])
    .filter((line) => line.startsWith("+"))
    .flatMap((line) => /"(?:[^"\\]|\\.)*"/.exec(line)?.[0] ?? []);
  return came.length > 0 ? `The last change brought ${oneLine([...new Set(came)].join(" "), LONGEST.list)}` : undefined;
}

/** What the step might have meant: fields, or else controls and headings. The header and the menus come last. */
function offered(screen: Observation, { action }: Outcome): string {
  const tree = treeOf(screen);
  const wantsField = action.verb === "set";
  const usable = screen.nodes.filter(({ visibility }) => visibility !== "hidden" && visibility !== "blocked");
  const fitting = usable.filter((node) =>
    wantsField
      ? takesValue(node)
      : (node.actionable && !node.editable) || (node.role === "heading" && onlyLooks(action)),
  );
  const inFrame = (node: UiNode): number => Number(tree.ancestors(node).some(({ role }) => FRAME.test(role)));
  const names = fitting
    .toSorted((a, b) => inFrame(a) - inFrame(b))
    .map((node) => (takesValue(node) ? fieldName(node, tree) : node.name || node.description || ""))
    .flatMap((name) => (name && name.length <= LONGEST.name ? quote(name) : []));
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
  const last = outcomes.at(-1);
  const isMissing = last?.verdict === "not_found";
  // A form's verdict has said what came of it, and one match too many has nothing to do with the last change.
  const isTold = last?.verdict === "ambiguous" || (last?.action.verb === "expect-form" && stop.failed);
  const change = !isTold && (stop.failed || !isMissing) ? lastChange(outcomes) : undefined;
  const listsAll = isMissing && !near?.startsWith("It holds") && !/^The last (change|input only)/.test(change ?? "");
  const there = listsAll ? `${page}: ${offered(screen, last)}` : undefined;
  return [near?.replace("by its ref, ", ""), change, there].filter(Boolean).join(" ");
}

/** The first uncaught error of a case, which its assertions may well have missed. */
export function errorIn(outcomes: readonly Outcome[]): string | undefined {
  const error = outcomes.flatMap(({ events }) => events).find(({ type }) => type === "page-error");
  return error && oneLine(eventText(error), 160);
}

/** Why the last form was refused. It may be for another reason than the one that the case is about. */
export function refusalIn(outcomes: readonly Outcome[]): string | undefined {
  const last = outcomes.findLast(({ action }) => action.verb === "expect-form");
  const wasRefused = last?.action.verb === "expect-form" && last.action.result === "refused";
  return wasRefused ? oneLine(last.summary.replace(/^it was /, ""), 120) : undefined;
}
