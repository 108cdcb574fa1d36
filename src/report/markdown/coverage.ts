// What a run did to the app's data, and what it did not look at.

import { groupBy } from "../../core/group-by.js";
import type { Report } from "../../core/report.js";
import * as text from "../plain-text.js";
import { fit, paragraphs, section } from "./blocks.js";
import { code, prose } from "./escape.js";

const list = (title: string, lines: string[], room: number, noun: string): string | false =>
  lines.length > 0 && paragraphs(title, fit(lines, room, noun));

const firstOf = (items: string[], most: number): string =>
  `${items.slice(0, most).join(", ")}${items.length > most ? `, and ${items.length - most} more` : ""}`;

/** `share` is how much of its usual room each list gets. */
export function dataSection(report: Report, share: number): string {
  const { held, sent } = text.requestLists(report);
  const origin = /^https?:\/\/[^/]+/.exec(report.screens[0]?.url ?? "")?.[0];
  const request = (line: string): string => code(origin ? line.replace(` ${origin}/`, " /") : line, 100);
  const heldLines = groupBy(held, ([, why]) => why).map((same) => {
    const requests = same.map(([line]) => request(line));
    return `- ${firstOf(requests, Math.max(3, Math.round(8 * share)))}: ${prose(same[0]?.[1] ?? "", 160)}`;
  });
  const sentLines = sent.map(([line, remark]) => `- ${request(line)}: ${prose(remark, 160)}`);
  return section(
    "Data",
    list("What this run changed, replays included:", sentLines, 1200 * share, "write"),
    list("Requests that proofwalk held back, for which the app is not to blame:", heldLines, 4000 * share, "reason"),
  );
}

export function coverageSection(report: Report, share: number): string {
  const { untried, notes } = report.coverage;
  const untriedLines = text.untriedGroups(untried).map(({ because, controls }) => {
    const names = controls.map((control) => prose(control, 40));
    return `- ${prose(because)}: ${firstOf(names, 2)}`;
  });
  const skipped = text
    .skippedGroups(report)
    .map(({ kinds, why }) => `- ${prose(kinds.join(", "))}: ${prose(why, 200)}`);
  const suppressed = text.suppressedLines(report).map((line) => `- ${prose(line, 160)}`);
  const reach = text.reachOf(report).map(({ done, rest }) => {
    const names = rest.map((name) => prose(name, 50));
    return `- ${done}${rest.length > 0 ? `; not ${firstOf(names, 4)}` : ""}`;
  });
  const noteLines = notes.map((note) => `- ${prose(note, 300)}`);
  return section(
    "Coverage",
    report.planner === "scout" && report.mission !== "" && text.SCOUT_NOTE,
    reach.join("\n"),
    list("Left untried:", untriedLines, 1500 * share, "reason"),
    list("Checks that could not run:", skipped, 700 * share, "reason"),
    list("Suppressed by an exemption:", suppressed, 400 * share, "kind"),
    list("Notes:", noteLines, 1200 * share, "note"),
  );
}
