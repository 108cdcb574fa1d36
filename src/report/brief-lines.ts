import type { Finding } from "../core/finding.js";
import { groupBy } from "../core/group-by.js";
import { count } from "../core/text.js";
import { code, link, prose } from "./inert-markdown.js";

const titleOf = ({ kind, severity }: Finding): string => `${prose(kind)} (${prose(severity)})`;

/** One entry a finding. Those that are akin share a line, on which each is told by its rule. */
export function briefLines(findings: readonly Finding[], linked: boolean): string[] {
  const proof = ({ id, evidence }: Finding): string => (linked && evidence ? link(code(id), evidence) : code(id));
  const told = (finding: Finding): string =>
    `${prose(finding.summary, 200)}${finding.places > 1 ? ` (${count(finding.places, "place")})` : ""} ${proof(finding)}`;
  const byRule = (finding: Finding): string =>
    `${code(finding.cause?.rule.replace(/ \{.*/s, "") ?? finding.elements[0]?.selector ?? "", 80)} ${proof(finding)}`;
  const families = groupBy(findings, (finding) => `${titleOf(finding)} ${finding.akin ?? finding.id}`);
  return families.flatMap(([first, ...others]) => {
    if (!first) return [];
    const lead = `- ${titleOf(first)}: ${told(first)}`;
    const joint = (index: number): string => (index === 0 ? `Also ${prose(first.akin ?? "alike", 60)}: ` : "");
    return [lead, ...others.map((other, index) => `  ${joint(index)}${byRule(other)}`)];
  });
}
