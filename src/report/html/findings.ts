import type { Finding } from "../../core/finding.js";
import { type Box, intersect } from "../../core/geometry.js";
import type { AbsentFinding, Report } from "../../core/report.js";
import { relativeUrl } from "../inert-markdown.js";
import { elementText, shownAt, spreadText, standingText, WORST_FIRST } from "../words.js";
import { facts, html, type Markup, sentence } from "./markup.js";

const slug = (text: string): string => text.replace(/[^\w-]/g, "");
const badge = ({ severity }: AbsentFinding): Markup => html`<span class="badge ${slug(severity)}">${severity}</span>`;

function placeOn(frame: Box, box: Box): string | undefined {
  const part = intersect(box, frame);
  const share = (length: number, whole: number): string => `${((100 * length) / whole).toFixed(2)}%`;
  if (!part) return undefined;
  return `left:${share(part.x - frame.x, frame.width)};top:${share(part.y - frame.y, frame.height)};width:${share(part.width, frame.width)};height:${share(part.height, frame.height)}`;
}

function wholeScreen({ picture }: Finding): Markup | undefined {
  if (!picture) return undefined;
  const { file, box, marked } = picture;
  const boxes = marked.flatMap((each) => placeOn(box, each) ?? []).map((style) => html`<i style="${style}"></i>`);
  return html`<details><summary>Show it on the whole screen</summary>
<div class="boxed" style="max-width:${Math.round(box.width)}px"><img loading="lazy" width="${Math.round(box.width)}" height="${Math.round(box.height)}" src="${relativeUrl(file)}" alt="The whole screen, with the finding boxed">${boxes}</div></details>`;
}

function card(finding: Finding, number?: number): Markup {
  const { id, kind, severity, summary, elements, url, cause, steps, evidence, repro, measured, expected } = finding;
  const [first] = elements;
  return html`<article class="finding" id="${slug(id)}" data-severity="${slug(severity)}" data-kind="${slug(kind)}">
<header>${badge(finding)}<h3>${number && `${number}. `}${kind}</h3><span class="quiet">${standingText(finding)}</span></header>
<p class="lead">${sentence(summary)}</p>
<div class="split">${evidence ? html`<a class="evidence" href="${relativeUrl(evidence)}"><img loading="lazy" src="${relativeUrl(evidence)}" alt="Evidence of ${id}"></a>` : html`<p class="quiet">No picture could be taken.</p>`}
<div>${facts([
    ["Element", first && html`${sentence(elementText(first))} <code>${first.selector}</code>`],
    ["Where", html`${url && html`<code>${url}</code> at `}${shownAt(finding)}`],
    ["Seen in", spreadText(finding)],
    ["Measured", measured && html`<samp>${measured}</samp>`],
    ["Expected", expected && html`<samp>${expected}</samp>`],
    ["Cause", cause && html`<code>${cause.rule}</code>${cause.source && html` at <code>${cause.source}</code>`}`],
    ["Steps", steps.length > 0 && html`<ol>${steps.map((step) => html`<li>${sentence(step)}</li>`)}</ol>`],
    ["Replay", html`<a href="${relativeUrl(repro)}">${id}</a>`],
  ])}</div></div>
${wholeScreen(finding)}</article>`;
}

type Facet = "severity" | "kind";

const valuesOf = (findings: Finding[], facet: Facet): string[] =>
  (facet === "severity" ? WORST_FIRST : [...new Set(findings.map(({ kind }) => kind))]).filter((value) =>
    findings.some((finding) => finding[facet] === value),
  );

function filter(findings: Finding[], facet: Facet, legend: string): Markup {
  const choice = (value: string, amount: number): Markup =>
    html`<label><input type="radio" name="${facet}" id="${facet}-${slug(value)}"${value === "all" && html` checked`}> ${value} <span class="quiet">${amount}</span></label>`;
  const choices = valuesOf(findings, facet).map((value) =>
    choice(value, findings.filter((each) => each[facet] === value).length),
  );
  return html`<fieldset><legend>${legend}</legend>${choice("all", findings.length)}${choices}</fieldset>`;
}

/** The filters work by style rules alone, so the page needs no script. */
export function filterRules({ findings }: Report): string {
  const on = (facet: Facet, value: string): string => `:has(#${facet}-${slug(value)}:checked)`;
  const hiding = (["severity", "kind"] as const).flatMap((facet) =>
    valuesOf(findings, facet).map(
      (value) => `#findings${on(facet, value)} .finding:not([data-${facet}="${slug(value)}"]){display:none}`,
    ),
  );
  const empty = valuesOf(findings, "severity").flatMap((severity) =>
    valuesOf(findings, "kind")
      .filter((kind) => !findings.some((each) => each.severity === severity && each.kind === kind))
      .map((kind) => `#findings${on("severity", severity)}${on("kind", kind)} .no-match{display:block}`),
  );
  return [...hiding, ...empty].join("\n");
}

function aside(title: string, lead: string, items: Markup[]): Markup | false {
  return items.length > 0 && html`<section><h2>${title}</h2><p class="quiet">${lead}</p>${items}</section>`;
}

const line = (finding: AbsentFinding, more = ""): Markup =>
  html`<p>${badge(finding)} <b>${finding.kind}</b> ${sentence(finding.summary)} ${more}</p>`;

export function findingsHtml({ findings, seenOnce, ignored, baseline }: Report): Markup {
  const filters = html`<div class="filters">${filter(findings, "severity", "Severity")}${filter(findings, "kind", "Kind")}</div>`;
  return html`<section id="findings"><h2>Findings</h2>
${findings.length > 0 ? filters : html`<p>None. <a href="#coverage">Coverage</a> says what was not looked at.</p>`}
<p class="no-match">No finding is of both this severity and this kind.</p>
${findings.map((finding, index) => card(finding, index + 1))}</section>
${aside(
  "Seen once",
  "These did not come back on a replay from a fresh start.",
  seenOnce.map((finding) => card(finding)),
)}
${aside(
  "Ignored",
  "The config ignores these.",
  ignored.map((finding) => line(finding, `Reason: ${finding.reason}`)),
)}
${aside("Gone", "The baseline has these, and their screens no longer do.", baseline?.gone.map((finding) => line(finding)) ?? [])}
${aside("Not reached", "The baseline has these, and this run did not get to them, or no replay had confirmed them.", baseline?.notReached.map((finding) => line(finding)) ?? [])}`;
}
