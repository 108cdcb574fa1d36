import type { Report } from "../../core/report.js";
import * as text from "../cases.js";
import { fit, paragraphs, section, tableRow } from "./blocks.js";
import { code, prose } from "./escape.js";

/** The user wrote every row, so these tables may take the report past its usual length. */
const TABLE_ROOM = 12_000;

function table(title: string | undefined, head: string[], rows: string[][], noun: string): string {
  if (!title || rows.length === 0) return "";
  return section(title, `${tableRow(head)}\n|---|---|---|\n${fit(rows.map(tableRow), TABLE_ROOM, noun)}`);
}

export function casesSections(report: Report): string {
  const requirements = text.sortedRequirements(report).map(({ id, text: wording, result, cases }) => {
    const names = cases.map((name) => code(name, 60)).join(", ");
    return [text.REQUIREMENT_RESULTS[result], prose(id ? `${id}: ${wording}` : wording, 200), names];
  });
  const cases = text.sortedCases(report).map((each) => {
    const details = [prose(text.caseDetails(each), 400), each.finding && code(each.finding)];
    return [text.CASE_RESULTS[each.result], code(each.name, 100), details.filter(Boolean).join(" ")];
  });
  return paragraphs(
    table(text.requirementsText(report), ["Result", "Requirement", "Cases"], requirements, "requirement"),
    table(text.casesText(report), ["Result", "Case", "Details"], cases, "case"),
  );
}
