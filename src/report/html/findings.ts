import type { Finding } from "../../core/finding.js";
import type { AbsentFinding, Report } from "../../core/report.js";
import { count, oneLine } from "../../core/text.js";
import { prompt } from "../../models/prompt.js";
import { relativeUrl } from "../markdown/escape.js";
import { findingMarkdown } from "../markdown/finding.js";
import * as text from "../plain-text.js";
import { foldByKind, sharedSteps, triage } from "../triage.js";
import { filterAttributes, filtersHtml } from "./filters.js";
import { facts, html, type Markup, sentence, slug } from "./markup.js";
import { picturesHtml } from "./pictures.js";

const badge = ({ severity }: AbsentFinding): Markup => html`<span class="badge ${slug(severity)}">${severity}</span>`;
const stepList = (steps: string[]): Markup => html`<ol>${steps.map((step) => html`<li>${sentence(step)}</li>`)}</ol>`;

/** What a coding agent is asked. The app's text cannot close the tag that marks it as data. */
export const agentPrompt = (finding: Finding): string =>
  prompt("fix-finding", {
    finding: text.findingText(finding).replace(/<(?=\s*\/?\s*finding)/gi, "&lt;"),
    id: slug(finding.id),
  });

const copyButtons = (finding: Finding, report: Report): Markup =>
  html`<div class="buttons" hidden><button type="button" data-copy="issue">Copy as an issue</button><button type="button" data-copy="prompt">Copy as a prompt</button><output class="copied quiet"></output></div>
<textarea class="issue" aria-label="The issue" readonly hidden>${findingMarkdown(report, finding)}</textarea>
<textarea class="prompt" aria-label="The prompt" readonly hidden>${agentPrompt(finding)}</textarea>`;

function card(finding: Finding, report: Report, setUpSteps = 0): Markup {
  const { id, kind, summary, elements, url, cause, repro, measured, expected, thirdParty } =
    text.withoutServedLine(finding);
  const [first] = elements;
  const number = report.findings.indexOf(finding) + 1;
  const steps = finding.steps.slice(setUpSteps);
  const afterSetUp = setUpSteps > 0 && html`<a href="#set-up">The set-up</a>${steps.length > 0 && ", then:"}`;
  return html`<article class="finding" id="${slug(id)}"${filterAttributes(finding)}>
<h4>${number > 0 && `${number}. `}${sentence(summary)}</h4>
<header>${badge(finding)}<span class="quiet">${kind}, ${text.confidenceText(finding)}</span></header>
<div class="split">${picturesHtml(finding, report)}
<div class="facts">${facts([
    ["Source", finding.code && html`<code>${text.codeText(finding)}</code>`],
    ["Third party", thirdParty && html`<code>${thirdParty}</code>`],
    [
      "Element",
      first &&
        html`${sentence(text.elementText(first))} ${text.selectorOf(first) && html`<code>${first.selector}</code>`}`,
    ],
    ["Where", html`${url && html`<code>${url}</code> at `}${text.shownAt(finding)}`],
    ["Seen in", text.spreadText(finding)],
    ["Required", finding.requirement],
    ["Noted", finding.noted && sentence(finding.noted)],
    ["Assertion", finding.assertion && sentence(finding.assertion)],
    ["Measured", measured && html`<samp>${measured}</samp>`],
    ["Expected", expected && html`<samp>${expected}</samp>`],
    ["Cause", cause && html`<code>${cause.rule}</code>${cause.source && html` at <code>${cause.source}</code>`}`],
    ["Steps", finding.steps.length > 0 && html`${afterSetUp}${steps.length > 0 && stepList(steps)}`],
    ["Replay", html`<a href="${relativeUrl(repro)}">${id}</a>`],
  ])}${copyButtons(finding, report)}</div></div></article>`;
}

function overviewRow(finding: Finding): Markup {
  const where = oneLine(text.locationText(finding) ?? "", 80);
  return html`<li${filterAttributes(finding)}>${badge(finding)}<a href="#${slug(finding.id)}">${sentence(oneLine(finding.summary, 160))}</a><span class="quiet"><samp>${where}</samp></span></li>`;
}

function currentFindings(report: Report): Markup {
  const { main, folded, unconfirmed, thirdParty, known } = triage(report.findings);
  const shared = sharedSteps(report.findings);
  const cards = (findings: Finding[]): Markup[] => findings.map((finding) => card(finding, report, shared.length));
  const open = (title: string, findings: Finding[]): Markup | false =>
    findings.length > 0 && html`<div class="group"><h3>${title}</h3>${cards(findings)}</div>`;
  const closed = (title: string, findings: Finding[]): Markup | false =>
    findings.length > 0 &&
    html`<details class="group"><summary><h3>${title}: ${count(findings.length, "finding")}</h3></summary>${cards(findings)}</details>`;
  return html`${filtersHtml(report.findings)}
${main.length > 1 && html`<ul class="overview">${main.map(overviewRow)}</ul>`}
${shared.length > 0 && html`<div id="set-up"><h3>Set-up, which each finding begins with</h3>${stepList(shared)}</div>`}
${open(report.baseline ? "New" : "To fix", main)}
${foldByKind(folded).map(({ title, lines }) => closed(title, lines.flat()))}
${open("Unconfirmed", unconfirmed)}${closed("Third-party widgets", thirdParty)}${closed("Known from the baseline", known)}`;
}

const setApart = (title: string, lead: string, items: Markup[]): Markup | false =>
  items.length > 0 && html`<section><h3>${title}</h3><p class="quiet">${lead}</p>${items}</section>`;

const line = (finding: AbsentFinding, more = ""): Markup =>
  html`<p>${badge(finding)} <b>${finding.kind}</b> ${sentence(finding.summary)} ${more}</p>`;

export function findingsHtml(report: Report): Markup {
  const { findings, seenOnce, ignored, baseline } = report;
  const seenOnceCards = seenOnce.map((finding) => card(finding, report));
  const ignoredLines = ignored.map((finding) => line(finding, `Reason: ${finding.reason}`));
  return html`<section id="findings"><h2>Findings</h2>
${findings.length > 0 ? currentFindings(report) : html`<p>None. <a href="#coverage">Coverage</a> says what was not looked at.</p>`}</section>
${setApart("Seen once", "These did not come back on a replay from a fresh start.", seenOnceCards)}
${setApart("Ignored", "The config ignores these.", ignoredLines)}
${setApart("Gone", "The baseline has these, and their screens no longer do.", baseline?.gone.map((finding) => line(finding)) ?? [])}
${setApart("Not reached", "The baseline has these, and this run did not get to them, or no replay had confirmed them.", baseline?.notReached.map((finding) => line(finding)) ?? [])}`;
}
