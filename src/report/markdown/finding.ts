// One finding in Markdown: in full, or on one line.
import type { Finding } from "../../core/finding.js";
import type { AbsentFinding, Report } from "../../core/report.js";
import { count } from "../../core/text.js";
import * as text from "../plain-text.js";
import { facts, fit, numbered, paragraphs, section } from "./blocks.js";
import { code, link, prose, shortenStart } from "./escape.js";

const STEPS_SHOWN = 25;
/** A step that is cut short cannot be followed, so there is room for a paragraph of typed text. */
const STEP_LENGTH = 600;

interface FindingOptions {
  /** Link to the files beside report.md. */
  linked: boolean;
  /** How many of its first steps are told elsewhere, as the set-up. */
  setUpSteps?: number;
}

function stepsText({ steps }: Finding, told = 0): string {
  const own = steps.slice(told);
  const shown = own.slice(0, STEPS_SHOWN).map((step) => prose(step, STEP_LENGTH));
  if (own.length > STEPS_SHOWN) shown.push(`The journey has ${count(own.length - STEPS_SHOWN, "more step")}.`);
  if (shown.length === 0) return told > 0 ? "It shows after the set-up." : "";
  return paragraphs(told > 0 ? "Steps, after the set-up:" : "Steps:", numbered(shown));
}

export function findingDetails(finding: Finding, { linked, setUpSteps }: FindingOptions): string {
  const { id, elements, cause, url, measured, expected, thirdParty } = text.withoutServedLine(finding);
  const [first] = elements;
  const [source, spread] = [text.codeText(finding), text.spreadText(finding)];
  const where = [
    first && prose(text.elementText(first)),
    first && text.selectorOf(first) && `(${code(first.selector, 160)})`,
    url && `on ${code(linked ? text.pathOf(url) : url)}`,
    `at ${prose(text.shownAt(finding))}${spread ? `; ${spread}` : ""}`,
  ];
  const files = Object.entries({ "boxed picture": finding.evidence, "journey to replay": finding.repro });
  const proof = files.flatMap(([label, file]) => (linked && file ? link(label, file) : []));
  return paragraphs(
    facts([
      ["Source", source && code(source)],
      ["Third party", thirdParty && code(thirdParty)],
      ["Where", where.filter(Boolean).join(" ")],
      ["Noted", finding.noted && prose(finding.noted, 400)],
      ["Requirement", finding.requirement && prose(finding.requirement, 300)],
      ["Assertion", finding.assertion && prose(finding.assertion, 200)],
      ["Measured", measured && prose(measured, 400)],
      ["Expected", expected && prose(expected, 200)],
      ["Cause", cause && `${code(cause.rule)}${cause.source ? ` at ${code(cause.source)}` : ""}`],
      ["Proof", [code(id), ...proof, prose(text.confidenceText(finding))].join(", ")],
    ]),
    stepsText(finding, setUpSteps),
  );
}

const pictureLink = ({ id, evidence }: Finding, linked: boolean): string =>
  linked && evidence ? link(code(id), evidence) : code(id);

/** What the table does not say of a finding, on one line. */
export function findingInBrief(finding: Finding, number: number, linked: boolean): string {
  const { measured, summary } = text.withoutServedLine(finding);
  return `- No. ${number}, ${pictureLink(finding, linked)}: ${prose(measured ?? summary, 140)}`;
}

export const findingLine = ({ id, severity, summary }: AbsentFinding): string =>
  `- ${prose(severity)}: ${prose(summary, 160)} ${code(id)}`;

/** One line for findings that share a pair of colours or a component. */
export function foldedLine(findings: readonly Finding[], linked: boolean): string {
  const [first] = findings;
  if (!first) return "";
  const [element] = first.elements;
  const places = findings.reduce((sum, each) => sum + each.places, 0);
  // The summary of a control with no name tells it by its icon.
  const called = /^The (.+) has no name, /.exec(first.summary)?.[1];
  const labelled = element && (element.name || element.text) && text.elementText(element);
  const example = called || labelled ? prose(called || labelled || "", 60) : code(element?.selector ?? "", 60);
  const ratio = /^[\d.]+:1/.exec(first.measured ?? "")?.[0];
  const colours = first.akin && `${code(first.akin, 60)}${ratio ? ` (${ratio})` : ""}, as in `;
  const what = first.kind === "a11y" || !element ? prose(first.summary, 120) : `${colours ?? ""}${example}`;
  const where = text.locationText(first);
  const rule = !first.code && first.cause?.rule.replace(/ \{.*/s, "");
  const ids = findings.slice(0, 3).map((each) => pictureLink(each, linked));
  const parts = [
    what,
    where && code(shortenStart(where, 70)),
    rule && `by ${code(rule, 50)}`,
    places > 1 && count(places, "place"),
    `${ids.join(" ")}${findings.length > 3 ? ` and ${findings.length - 3} more` : ""}`,
  ];
  return `- ${parts.filter(Boolean).join(", ")}`;
}

export function environmentSection(report: Report, lead?: string): string {
  const lines = text.environmentOf(report).map(([name, value]) => `- ${prose(name, 40)}: ${code(value, 160)}`);
  return section("Environment", lead, fit(lines, 600, "fact"));
}

/** The body of an issue about one finding. */
export function findingMarkdown(report: Report, finding: Finding): string {
  const { summary, kind, severity, evidence, repro } = finding;
  const files = [evidence, repro].flatMap((file) => (file ? code(file) : []));
  return `${paragraphs(
    `## ${prose(summary)}`,
    `${prose(kind)} (${prose(severity)})`,
    findingDetails(finding, { linked: false }),
    environmentSection(
      report,
      `Found by proofwalk in ${code(report.target)}. The run folder has ${files.join(" and ")}.`,
    ),
  )}\n`;
}
