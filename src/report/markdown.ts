// report.md, and the body of an issue: the same text, without links into the run folder.
import type { Finding } from "../core/finding.js";
import type { AbsentFinding, Report, ReportStep } from "../core/report.js";
import { count } from "../core/text.js";
import { briefLines } from "./brief-lines.js";
import { code, link, prose } from "./inert-markdown.js";
import * as words from "./words.js";

/** GitHub takes 65,536 characters in an issue. */
export const MARKDOWN_LIMIT = 60_000;
const STEPS_SHOWN = 25;
/** Further findings get a line each, unless they are high or new. */
const IN_FULL = 20;

/** As many blocks as fit, then a line that says how many did not. */
function fit(blocks: string[], room: number, noun: string, separator = "\n"): string {
  let left = room - 80;
  const cut = blocks.findIndex((block) => {
    left -= block.length + separator.length;
    return left < 0;
  });
  if (cut < 0) return blocks.join(separator);
  return `${blocks.slice(0, cut).join(separator)}\n\n${count(blocks.length - cut, `more ${noun}`)} in report.json.`.trimStart();
}

const section = (title: string, ...blocks: (string | false | undefined)[]): string =>
  blocks.some(Boolean) ? [`## ${title}`, ...blocks.filter(Boolean)].join("\n\n") : "";

const fact = (name: string, text: string | false | undefined): string[] => (text ? [`- **${name}:** ${text}`] : []);

function findingBody(finding: Finding, linked: boolean): string {
  const { elements, cause, steps, url, measured, expected } = finding;
  const [first, ...others] = elements;
  const where = [
    first && `${prose(words.elementText(first))} (${code(first.selector, 160)})`,
    url && `on ${code(url)}`,
  ];
  const files = Object.entries({ "boxed picture": finding.evidence, "journey to replay": finding.repro }).filter(
    ([, file]) => file,
  );
  const proof = linked
    ? files.map(([label, file]) => link(label, file)).join(", ")
    : `${files.map(([, file]) => code(file)).join(" and ")} in the run folder`;
  const facts = [
    ...fact("Where", [...where, `at ${prose(words.shownAt(finding))}`].filter(Boolean).join(" ")),
    ...fact(
      "Also involved",
      others
        .slice(0, 3)
        .map((other) => prose(words.elementText(other)))
        .join(", "),
    ),
    ...fact("Seen in", words.spreadText(finding)),
    ...fact("Measured", measured && prose(measured, 400)),
    ...fact("Expected", expected && prose(expected, 200)),
    ...fact("Cause", cause && `${code(cause.rule)}${cause.source ? ` at ${code(cause.source)}` : ""}`),
    ...fact("Proof", `${proof}; ${prose(words.standingText(finding))}`),
    ...fact("Id", code(finding.id)),
  ];
  const numbered = steps.slice(0, STEPS_SHOWN).map((step, index) => `${index + 1}. ${prose(step, 200)}`);
  if (steps.length > STEPS_SHOWN)
    numbered.push(`${STEPS_SHOWN + 1}. The journey has ${count(steps.length - STEPS_SHOWN, "more step")}.`);
  return [prose(finding.summary), facts.join("\n"), ...(steps.length > 0 ? ["Steps:", numbered.join("\n")] : [])].join(
    "\n\n",
  );
}

const titleOf = ({ severity, kind }: AbsentFinding): string => `${prose(kind)} (${prose(severity)})`;
const brief = (finding: AbsentFinding): string =>
  `- ${titleOf(finding)}: ${prose(finding.summary, 200)} ${code(finding.id)}`;

function findingsSection(findings: Finding[], linked: boolean): string {
  const whole: string[] = [];
  const rest: Finding[] = [];
  let room = 27_000;
  for (const [index, finding] of findings.entries()) {
    const wanted = index < IN_FULL || finding.severity === "high" || finding.baseline === "new";
    const block = wanted ? `### ${index + 1}. ${titleOf(finding)}\n\n${findingBody(finding, linked)}` : "";
    if (block) room -= block.length + 2;
    if (block && room >= 0) whole.push(block);
    else rest.push(finding);
  }
  const briefly = fit(briefLines(rest, linked), 12_000 + Math.max(0, room), "finding");
  return section("Findings", ...whole, rest.length > 0 && `### The rest, in brief\n\n${briefly}`);
}

function resultSection(report: Report): string {
  const claim = words.claimText(report);
  const facts = [
    ...fact("Status", `${code(report.status)}. ${prose(report.reason, 600)}`),
    ...fact("Target", code(report.target)),
    ...fact("Mission", report.mission && code(report.mission, 400)),
    ...fact("Walked", words.extentText(report)),
    ...fact("Data", prose(words.writesText(report) ?? "")),
    ...fact("Baseline", words.baselineText(report)),
    ...fact("The model said", claim && prose(claim, 1000)),
    ...fact("Vision critic", prose(words.criticText(report), 700)),
  ];
  return `# proofwalk: ${words.headline(report)}\n\n${facts.join("\n")}`;
}

function coverageSection(report: Report, linked: boolean): string {
  const { untried, notes } = report.coverage;
  const screens = report.screens.map(({ id, image, title, url }) => {
    const name = linked ? link(code(id), image) : code(id);
    return `- ${name} ${code(title, 60)}${url ? ` ${code(url.replace(/^\w+:\/\/[^/]+/, ""), 80)}` : ""}`;
  });
  const left = words.untriedGroups(untried).map(({ because, controls }) => {
    const more = controls.length > 6 ? `, and ${controls.length - 6} more` : "";
    return `- ${prose(because)}: ${controls
      .slice(0, 6)
      .map((control) => prose(control, 60))
      .join(", ")}${more}`;
  });
  const skipped = words
    .skippedGroups(report)
    .map(({ kinds, why }) => `- ${prose(kinds.join(", "))}: ${prose(why, 200)}`);
  const { held, sent } = words.requestLists(report);
  const requestLine = ([request, remark]: [string, string]): string => `- ${code(request, 140)}: ${prose(remark, 160)}`;
  const list = (title: string, lines: string[], room: number, noun: string): string | false =>
    lines.length > 0 && `${title}\n\n${fit(lines, room, noun)}`;
  return section(
    "Coverage",
    report.planner === "scout" && words.SCOUT_NOTE,
    list("Left untried:", left, 3000, "reason"),
    list("Checks that could not run:", skipped, 1500, "reason"),
    list("What this run changed, replays included:", sent.map(requestLine), 2000, "write"),
    list(
      "Requests that proofwalk held back, for which the app is not to blame:",
      held.map(requestLine),
      2000,
      "request",
    ),
    list(
      "Notes:",
      notes.map((note) => `- ${prose(note, 300)}`),
      1500,
      "note",
    ),
    list("Screens:", screens, 2500, "screen"),
  );
}

function stepLine({ index, text, verdict, summary, rawPoint, to, from }: ReportStep): string {
  const raw = rawPoint ? " (a raw point, with no control under it)" : "";
  const result = verdict === "changed" ? (to && to !== from ? `, to ${code(to)}` : "") : `, ${prose(summary, 160)}`;
  return `${index}. ${prose(text, 140)}${raw}: **${prose(verdict)}**${result}`;
}

function environmentLines(report: Report): string {
  const lines = words.environmentOf(report).map(([name, value]) => `- ${prose(name, 40)}: ${code(value, 160)}`);
  return fit(lines, 1500, "fact");
}

/** `linked` adds links to the files beside report.md. */
export function runMarkdown(report: Report, linked: boolean): string {
  const { seenOnce, ignored, baseline, steps } = report;
  const aside = (title: string, lead: string, lines: string[]): string =>
    lines.length > 0 ? section(title, lead, fit(lines, 1200, "finding")) : "";
  const pictured = (finding: Finding): string =>
    `${brief(finding)}${linked ? ` ${link("picture", finding.evidence)}` : ""}`;
  const body = [
    resultSection(report),
    findingsSection(report.findings, linked),
    aside("Seen once", "These did not come back on a replay from a fresh start.", seenOnce.map(pictured)),
    aside(
      "Ignored",
      "The config ignores these.",
      ignored.map((each) => `${brief(each)} Reason: ${prose(each.reason, 160)}`),
    ),
    aside("Gone", "The baseline has these, and their screens no longer do.", baseline?.gone.map(brief) ?? []),
    aside(
      "Not reached",
      "The baseline has these, and this run did not get to them, or no replay had confirmed them.",
      baseline?.notReached.map(brief) ?? [],
    ),
    coverageSection(report, linked),
    section("Environment", environmentLines(report)),
  ]
    .filter(Boolean)
    .join("\n\n");
  const room = MARKDOWN_LIMIT - body.length - 400;
  const journal =
    steps.length > 0 &&
    section("Journal", `${prose(words.verdictCounts(report))}.`, fit(steps.map(stepLine), room, "step"));
  return `${journal ? `${body}\n\n${journal}` : body}\n`;
}

export function findingMarkdown(report: Report, finding: Finding): string {
  const found = `Found by proofwalk in ${code(report.target)}.`;
  return `${[`## ${titleOf(finding)}`, findingBody(finding, false), section("Environment", found, environmentLines(report))].join("\n\n")}\n`;
}
