import { createHash } from "node:crypto";
import type { Report } from "../../core/report.js";
import * as text from "../plain-text.js";
import { casesHtml } from "./cases.js";
import { filterRules } from "./filters.js";
import { findingsHtml } from "./findings.js";
import { facts, html, type Markup, sentence, trusted } from "./markup.js";
import { SCRIPT } from "./script.js";
import { filmstripHtml, mapHtml } from "./steps-and-screens.js";
import { STYLE } from "./style.js";

/** The page runs no script but ours, which is named by its hash, and loads nothing but the pictures beside it. */
const POLICY = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`,
  "require-trusted-types-for 'script'",
  "img-src 'self' file: data:",
  "style-src 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

function coverageHtml(report: Report): Markup {
  const { untried, notes } = report.coverage;
  const list = (items: (Markup | string)[]): Markup | false =>
    items.length > 0 &&
    html`<ul>${items.slice(0, 200).map((item) => html`<li>${item}</li>`)}${items.length > 200 && html`<li>and ${items.length - 200} more</li>`}</ul>`;
  const { held, sent } = text.requestLists(report);
  const requestLine = ([request, remark]: [string, string]): Markup => html`<code>${request}</code>: ${remark}`;
  const reachLine = ({ done, rest }: { done: string; rest: string[] }): Markup =>
    html`${done}${rest.length > 0 && html`; not <samp>${rest.join(", ")}</samp>`}`;
  return html`<section id="coverage"><h2>Coverage</h2>${report.planner === "scout" && html`<p>${text.SCOUT_NOTE}</p>`}
${facts([
  ["Reached", list(text.reachOf(report).map(reachLine))],
  ["Vision critic", text.criticText(report)],
  ["Left untried", list(text.untriedGroups(untried).map(({ because, controls }) => `${because}: ${controls.length}`))],
  ["Could not run", list(text.skippedGroups(report).map(({ kinds, why }) => `${kinds.join(", ")}: ${why}`))],
  ["Suppressed", list(text.suppressedLines(report))],
  ["Writes sent", list(sent.map(requestLine))],
  ["Held back", list(held.map(requestLine))],
  ["Notes", list(notes.map(sentence))],
])}</section>
<section id="environment"><h2>Environment</h2>${facts(text.environmentOf(report))}</section>`;
}

export function reportHtml(report: Report): string {
  const { status, reason, target, mission } = report;
  const [headline, claim] = [text.headline(report), text.claimText(report)];
  const changed = text.changedText(report);
  const tone = status === "completed" ? "ok" : status === "step_limit" ? "low" : "high";
  const themes = ["auto", "light", "dark"].map(
    (theme) =>
      html`<label><input type="radio" name="theme" id="theme-${theme}"${theme === "auto" && html` checked`}> ${theme}</label>`,
  );
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><link rel="icon" href="data:,">
<title>proofwalk: ${headline}</title><style>${trusted(STYLE + filterRules(report))}</style></head>
<body><header class="top"><b class="brand">proofwalk</b>
<nav aria-label="Sections"><a href="#findings">Findings</a><a href="#steps">Steps</a><a href="#screens">Screens</a><a href="#coverage">Coverage</a></nav>
<div class="themes" role="radiogroup" aria-label="Theme">${themes}</div></header>
<main><h1>${headline}</h1>
${facts([
  ["Status", html`<span class="badge ${tone}">${status}</span> ${sentence(reason)}`],
  ["Target", html`<code>${target}</code>`],
  ["Mission", mission],
  ["Walked", text.extentText(report)],
  ["Changed files", changed && sentence(changed)],
  ["Data", text.writesText(report)],
  ["Baseline", text.baselineText(report)],
  ["The model said", claim && sentence(claim)],
])}
${casesHtml(report)}
${findingsHtml(report)}
${filmstripHtml(report)}
${mapHtml(report)}
${coverageHtml(report)}
</main><script>${trusted(SCRIPT)}</script></body></html>
`.source;
}
