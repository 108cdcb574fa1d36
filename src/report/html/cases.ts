import type { Report } from "../../core/report.js";
import * as text from "../cases.js";
import { html, type Markup, sentence, slug } from "./markup.js";

const TONES = { failed: "high", "not tested": "medium", passed: "ok" } as const;

const row = (result: keyof typeof TONES, what: Markup, details: Markup): Markup =>
  html`<li><span class="badge ${TONES[result]}">${result}</span><span>${what}</span><span class="quiet">${details}</span></li>`;

const list = (title: string | undefined, rows: Markup[]): Markup | false =>
  rows.length > 0 && html`<section><h2>${title}</h2><ul class="overview cases">${rows}</ul></section>`;

export function casesHtml(report: Report): Markup {
  const linked = (name: string): Markup => {
    const finding = report.cases?.find((each) => each.name === name)?.finding;
    return finding ? html`<a href="#${slug(finding)}">${name}</a>` : html`${name}`;
  };
  const requirements = text.sortedRequirements(report).map(({ id, text: wording, result, cases }) => {
    const names = cases.map((name, index) => html`${index > 0 && "; "}${linked(name)}`);
    return row(text.REQUIREMENT_RESULTS[result], html`${id && html`<b>${id}</b> `}${wording}`, html`${names}`);
  });
  const cases = text
    .sortedCases(report)
    .map((each) => row(text.CASE_RESULTS[each.result], linked(each.name), sentence(text.caseDetails(each))));
  return html`${list(text.requirementsText(report), requirements)}${list(text.casesText(report), cases)}`;
}
