// The filters above the findings. They work by style rules alone, so also where no script runs.
import type { Finding } from "../../core/finding.js";
import type { Report } from "../../core/report.js";
import { WORST_FIRST } from "../plain-text.js";
import { html, type Markup, slug } from "./markup.js";

const LEGENDS = { baseline: "Against the baseline", severity: "Severity", kind: "Kind" } as const;
type Facet = keyof typeof LEGENDS;
const FACETS = Object.keys(LEGENDS) as Facet[];

function valuesOf(findings: Finding[], facet: Facet): string[] {
  const present = new Set<string | undefined>(findings.map((finding) => finding[facet]));
  const order = facet === "severity" ? WORST_FIRST : facet === "baseline" ? ["new", "known"] : [...present];
  return order.flatMap((value) => (value && present.has(value) ? value : []));
}

/** The attributes by which a filter knows an element that stands for this finding. */
export const filterAttributes = (finding: Finding): Markup =>
  html`${FACETS.map((facet) => html` data-${facet}="${slug(finding[facet] ?? "")}"`)}`;

export function filtersHtml(findings: Finding[]): Markup {
  const fieldsets = FACETS.map((facet) => {
    const choice = (value: string, amount: number): Markup =>
      html`<label><input type="radio" name="${facet}" id="${facet}-${slug(value)}"${value === "all" && html` checked`}> ${value} <span class="quiet">${amount}</span></label>`;
    const choices = valuesOf(findings, facet).map((value) =>
      choice(value, findings.filter((each) => each[facet] === value).length),
    );
    return (
      choices.length > 0 &&
      html`<fieldset><legend>${LEGENDS[facet]}</legend>${choice("all", findings.length)}${choices}</fieldset>`
    );
  });
  return html`<div class="filters">${fieldsets}</div><p class="no-match" hidden>No finding matches these filters.</p>`;
}

export function filterRules({ findings }: Report): string {
  const rules = FACETS.flatMap((facet) =>
    valuesOf(findings, facet).map(
      (value) =>
        `#findings:has(#${facet}-${slug(value)}:checked) [data-${facet}]:not([data-${facet}="${slug(value)}"]){display:none}`,
    ),
  );
  return rules.join("\n");
}
