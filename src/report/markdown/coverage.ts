// What a run did to the app's data, and what it did not look at.

import { groupBy } from "../../core/group-by.js";
import type { Report } from "../../core/report.js";
import { count } from "../../core/text.js";
import * as text from "../plain-text.js";
import { fit, paragraphs, section } from "./blocks.js";
import { code, prose } from "./escape.js";

const list = (title: string, lines: string[], room: number, noun: string): string | false =>
  lines.length > 0 && paragraphs(title, fit(lines, room, noun));

const firstOf = (items: string[], most: number): string =>
  `${items.slice(0, most).join(", ")}${items.length > most ? `, and ${items.length - most} more` : ""}`;

export function dataSection(report: Report): string {
  const { held, sent } = text.requestLists(report);
  const origin = /^https?:\/\/[^/]+/.exec(report.screens[0]?.url ?? "")?.[0];
  const request = (line: string): string => code(origin ? line.replace(` ${origin}/`, " /") : line, 100);
  const heldLines = groupBy(held, ([, why]) => why).map((same) => {
    const requests = same.map(([line]) => request(line));
    return `- ${firstOf(requests, 8)}: ${prose(same[0]?.[1] ?? "", 160)}`;
  });
  const sentLines = sent.map(([line, remark]) => `- ${request(line)}: ${prose(remark, 160)}`);
  return section(
    "Data",
    list("What this run changed, replays included:", sentLines, 1200, "write"),
    list("Requests that proofwalk held back, for which the app is not to blame:", heldLines, 4000, "reason"),
  );
}

function reachLines({ coverage: { routes = [], forms = [] } }: Report): string {
  const line = (done: string, total: number, noun: string, rest: string[]): string[] =>
    total === 0
      ? []
      : [
          `- ${done} ${total - rest.length} of ${count(total, noun)}${rest.length > 0 ? `; not ${firstOf(rest, 4)}` : ""}`,
        ];
  const unvisited = routes.flatMap(({ route, visited }) => (visited ? [] : code(route, 50)));
  const unfinished = forms.flatMap(({ form, completed }) => (completed ? [] : prose(form, 50)));
  return [
    ...line("Visited", routes.length, "known route", unvisited),
    ...line("Completed", forms.length, "form", unfinished),
  ].join("\n");
}

export function coverageSection(report: Report): string {
  const { untried, notes } = report.coverage;
  const untriedLines = text.untriedGroups(untried).map(({ because, controls }) => {
    const names = controls.map((control) => prose(control, 40));
    return `- ${prose(because)}: ${firstOf(names, 2)}`;
  });
  const skipped = text
    .skippedGroups(report)
    .map(({ kinds, why }) => `- ${prose(kinds.join(", "))}: ${prose(why, 200)}`);
  const suppressed = text.suppressedLines(report).map((line) => `- ${prose(line, 160)}`);
  const noteLines = notes.map((note) => `- ${prose(note, 300)}`);
  return section(
    "Coverage",
    report.planner === "scout" && report.mission !== "" && text.SCOUT_NOTE,
    reachLines(report),
    list("Left untried:", untriedLines, 1500, "reason"),
    list("Checks that could not run:", skipped, 700, "reason"),
    list("Suppressed by an exemption:", suppressed, 400, "kind"),
    list("Notes:", noteLines, 1200, "note"),
  );
}
