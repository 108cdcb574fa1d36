// report.md, and the body of an issue: the same text, without links into the run folder.

import type { CodeLocation, Finding } from "../../core/finding.js";
import type { Report, ReportStep } from "../../core/report.js";
import { count } from "../../core/text.js";
import * as text from "../plain-text.js";
import { foldByKind, type Sections, sharedSteps, triage } from "../triage.js";
import { facts, fit, numbered, paragraphs, section, tableRow } from "./blocks.js";
import { casesSections } from "./cases.js";
import { coverageSection, dataSection } from "./coverage.js";
import { code, link, prose, shortenStart } from "./escape.js";
import { environmentSection, findingDetails, findingInBrief, findingLine, foldedLine } from "./finding.js";

/** Details and steps fill a report up to this length. Only many cases, or very long texts, take it further. */
const USUAL_LENGTH = 7_800;
/** What someone saw cannot be replayed from a journey, so the report of a mission has room for the steps of each. */
const MISSION_LENGTH = 24_000;
const CASES_COUNTED = 1_500;
const TABLE_ROOM = 3_400;
const FOLDED_ROOM = 2_400;
/** For a section's title, and the line that counts what is left out. */
const HEADING_ROOM = 70;
/** The closing lists shrink to these shares of their room, until the findings have `FINDINGS_ROOM` or all they need. */
const LIST_SHARES = [1, 0.6, 0.35, 0.15];
const FINDINGS_ROOM = 2_400;

/** The address at which a line of source can be read. */
export type SourceUrl = (code: CodeLocation) => string;

/** A finding's number is its place in report.json, by which commands take it. */
const numberOf = ({ findings }: Report, finding: Finding): number => findings.indexOf(finding) + 1;

function table(report: Report, { main, folded, unconfirmed }: Sections, sourceUrl?: SourceUrl): string {
  const row = (finding: Finding): string => {
    const place = text.locationText(finding);
    const where = place ? code(shortenStart(place, 70)) : "";
    const isOpinion = finding.source === "model" && finding.confirmation !== "confirmed";
    const isUnproven = unconfirmed.includes(finding) || finding.notReplayed;
    const doubt = isOpinion ? "Judged by eye: " : isUnproven ? "Unconfirmed: " : "";
    const title = doubt + prose(finding.summary, 170);
    const cell = finding.code && sourceUrl ? `[${where}](${sourceUrl(finding.code)})` : where;
    return tableRow([`${numberOf(report, finding)}`, prose(finding.severity), title, cell]);
  };
  const foldedRows = foldByKind(folded).map(({ title, findings }) => {
    const worst = text.WORST_FIRST.find((severity) => findings.some((each) => each.severity === severity));
    return tableRow(["", worst ?? "", `${title}: ${count(findings.length, "finding")}`, "listed below"]);
  });
  const rows = [...main.map(row), ...foldedRows, ...unconfirmed.map(row)];
  if (rows.length === 0)
    return report.baseline && report.screens.length > 0 ? "Nothing new was found in the app's own code." : "";
  const head = tableRow(["No.", "Severity", report.baseline ? "What is new" : "What is wrong", "Where"]);
  // A link's address takes no room on the page.
  return `${head}\n|---|---|---|---|\n${fit(rows, sourceUrl ? 2 * TABLE_ROOM : TABLE_ROOM, "finding")}`;
}

function runFacts(report: Report): string {
  const claim = text.claimText(report);
  return facts([
    ["Status", `${code(report.status)}. ${prose(report.reason, 600)}`],
    ["Target", code(report.target)],
    ["Mission", report.mission && code(report.mission, 400)],
    ["Walked", text.extentText(report)],
    ["Changed", prose(text.changedText(report) ?? "", 1500)],
    ["Data", prose(text.writesText(report) ?? "")],
    ["Baseline", text.baselineText(report)],
    ["The model said", claim && prose(claim, 1000)],
    ["Vision critic", prose(text.criticText(report), 700)],
  ]);
}

function detailsSection(report: Report, findings: Finding[], linked: boolean, room: number): string {
  const shared = sharedSteps(findings).slice(0, 25);
  const steps = shared.map((step) => prose(step, 200));
  const setUp = shared.length > 0 ? paragraphs("Set-up, which each of these begins with:", numbered(steps)) : "";
  const blocks = findings.map((finding) =>
    paragraphs(
      `### ${numberOf(report, finding)}. ${prose(finding.summary, 300)}`,
      findingDetails(finding, { linked, setUpSteps: shared.length }),
    ),
  );
  const briefs = findings.map((finding) => findingInBrief(finding, numberOf(report, finding), linked));
  // The first are told in full, as many as leave room for a line on each of the others. These get half at most.
  const left = room - setUp.length - HEADING_ROOM;
  const fits = (full: number): boolean =>
    paragraphs(...blocks.slice(0, full)).length + Math.min(left / 2, briefs.slice(full).join("\n").length) <= left;
  let full = 1;
  while (full < blocks.length && fits(full + 1)) full++;
  const told = paragraphs(...blocks.slice(0, full));
  const rest = full < blocks.length && fit(briefs.slice(full), left - told.length, "finding");
  return section("Findings", setUp, told, rest && "### The rest in brief, with their steps in report.html", rest);
}

function foldedSections(folded: Finding[], linked: boolean, room: number): string[] {
  const kinds = foldByKind(folded);
  let left = room;
  return kinds.map(({ title, lines }, done) => {
    const rendered = lines.map((line) => foldedLine(line, linked));
    const written = section(title, fit(rendered, left / (kinds.length - done) - HEADING_ROOM, "line"));
    left -= written.length;
    return written;
  });
}

function setApart(report: Report, { thirdParty, known }: Sections, linked: boolean, share: number): string[] {
  const { seenOnce, ignored, baseline } = report;
  const list = (title: string, lead: string, lines: string[]): string =>
    lines.length > 0 ? section(title, lead, fit(lines, 450 * share, "finding")) : "";
  const pictured = (finding: Finding): string =>
    `${findingLine(finding)}${linked && finding.evidence ? ` ${link("picture", finding.evidence)}` : ""}`;
  return [
    list(
      "Third-party widgets",
      "These are in code that the app embeds.",
      thirdParty.map((each) => `${findingLine(each)} in ${code(each.thirdParty ?? "", 60)}`),
    ),
    list("Known", "The baseline has these too.", known.map(findingLine)),
    list("Seen once", "These did not come back on a replay from a fresh start.", seenOnce.map(pictured)),
    list(
      "Ignored",
      "The config ignores these.",
      ignored.map((each) => `${findingLine(each)} Reason: ${prose(each.reason, 160)}`),
    ),
    list("Gone", "The baseline has these, and their screens no longer do.", baseline?.gone.map(findingLine) ?? []),
    list(
      "Not reached",
      "The baseline has these, and this run did not get to them, or no replay had confirmed them.",
      baseline?.notReached.map(findingLine) ?? [],
    ),
  ];
}

function stepLine({ index, text: action, verdict, summary, rawPoint, intent }: ReportStep): string {
  const raw = rawPoint ? ` (a raw point${intent ? `, meant for: ${prose(intent, 80)}` : ""})` : "";
  return `${index}. ${prose(action, 140)}${raw}: **${prose(verdict)}**${verdict === "changed" ? "" : `, ${prose(summary, 160)}`}`;
}

/** A short run, such as a session by hand, is told step by step. */
function stepsSection(report: Report, room: number): string {
  if (report.steps.length === 0) return "";
  const all = report.steps.length <= 30 ? report.steps.map(stepLine).join("\n") : "";
  const isListed = all !== "" && all.length < room;
  const counts = `${prose(text.verdictCounts(report))}.`;
  return section("Steps", isListed ? paragraphs(counts, all) : `${counts} report.html and report.json list them.`);
}

/** `linked` adds links to the files beside report.md. */
export function runMarkdown(report: Report, linked: boolean, sourceUrl?: SourceUrl): string {
  const sections = triage(report.findings);
  const cases = casesSections(report);
  const overview = (url?: SourceUrl): string => paragraphs(cases, cases && "## Summary", table(report, sections, url));
  // How a run failed matters more than what it found until then.
  const failed = report.status === "error" || report.status === "app_left_foreground";
  const head = (url?: SourceUrl): string =>
    paragraphs(
      `# proofwalk: ${text.headline(report)}`,
      ...(failed ? [runFacts(report), overview(url)] : [overview(url), runFacts(report)]),
    );
  const environment = environmentSection(report);
  const fixed =
    paragraphs(head(), environment, stepsSection(report, 0)).length - Math.max(0, cases.length - CASES_COUNTED);
  const length = report.planner === "caller" ? MISSION_LENGTH : USUAL_LENGTH;
  const roomAfter = (...parts: string[]): number => length - fixed - paragraphs(...parts).length - 100;
  const detailed = [...sections.main, ...sections.unconfirmed];
  const findingsIn = (room: number): string => {
    const foldedRoom = detailed.length > 0 ? Math.min(FOLDED_ROOM, room / 3) : room;
    const foldedIn = (length: number): string => paragraphs(...foldedSections(sections.folded, linked, length));
    const details = detailsSection(report, detailed, linked, room - foldedIn(foldedRoom).length);
    const folded = foldedIn(Math.max(foldedRoom, room - details.length));
    return paragraphs(...(sections.main.length > 0 ? [details, folded] : [folded, details]));
  };
  const wanted = findingsIn(FINDINGS_ROOM).length;
  const tails = LIST_SHARES.map((share) =>
    paragraphs(
      ...setApart(report, sections, linked, share),
      dataSection(report, Math.sqrt(share)),
      coverageSection(report, share),
    ),
  );
  const tail = tails.find((each) => roomAfter(each) >= wanted) ?? tails.at(-1) ?? "";
  const findings = findingsIn(roomAfter(tail));
  return `${paragraphs(head(sourceUrl), findings, tail, stepsSection(report, roomAfter(tail, findings)), environment)}\n`;
}
