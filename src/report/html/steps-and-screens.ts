// The filmstrip of steps and the map of screens.
import { succeeded } from "../../core/outcome.js";
import type { Report, ReportScreen, ReportStep } from "../../core/report.js";
import { count, oneLine } from "../../core/text.js";
import { relativeUrl } from "../markdown/escape.js";
import { conditionsText, pathOf, untriedGroups, verdictCounts } from "../plain-text.js";
import { html, type Markup, sentence } from "./markup.js";

const MOST_FRAMES = 2000;
const CONTROLS_SHOWN = 40;

const anchor = (screen: string): string => `screen-${screen.replace(/[^\w-]/g, "")}`;

const thumbnail = ({ id, image }: ReportScreen, href: string): Markup =>
  html`<a class="thumb" href="${href}"><img loading="lazy" src="${relativeUrl(image)}" alt="Screen ${id}"></a>`;

export function filmstripHtml(report: Report): Markup {
  const { steps } = report;
  const screens = new Map(report.screens.map((screen) => [screen.id, screen]));
  const frame = ({ index, text, verdict, summary, intent, to, from, rawPoint }: ReportStep): Markup => {
    const screen = screens.get(to ?? from ?? "");
    return html`<li>${screen && thumbnail(screen, `#${anchor(screen.id)}`)}
<p><b>${index}.</b> <span class="badge ${succeeded(verdict) ? "ok" : "medium"}">${verdict}</span></p>
<p>${sentence(oneLine(text, 140))}${rawPoint && " (a raw point)"}</p><p class="quiet">${sentence(oneLine(summary, 160))}</p>
${intent && html`<p class="quiet">Why: ${sentence(oneLine(intent, 160))}</p>`}</li>`;
  };
  const cut = steps.length > MOST_FRAMES && ` The first ${MOST_FRAMES} are shown, and report.json has all.`;
  const strip = html`<p class="quiet">${verdictCounts(report)}.${cut}</p>
<div class="strip" tabindex="0" role="region" aria-label="Steps, in order"><ol>${steps.slice(0, MOST_FRAMES).map(frame)}</ol></div>`;
  return html`<section id="steps"><h2>Steps</h2>${steps.length > 0 ? strip : html`<p>No step was taken.</p>`}</section>`;
}

interface MapPlace {
  screen: ReportScreen;
  /** The step that first led to it. */
  by?: ReportStep;
}

/** For each screen, the step that first led to it. */
export function firstMoves({ steps, screens }: Report): Map<string | undefined, ReportStep> {
  const moves = steps.filter(({ from, to, action }) => from && from !== to && action.verb !== "restart");
  return new Map(moves.toReversed().flatMap((step) => (step.to === screens[0]?.id ? [] : [[step.to, step] as const])));
}

/** The screens by page: on the web by address less its query, and elsewhere by title. */
function pagesOf(report: Report): Map<string, MapPlace[]> {
  const moves = firstMoves(report);
  const pages = new Map<string, MapPlace[]>();
  for (const screen of report.screens) {
    const page = screen.url ? pathOf(screen.url).replace(/\?[^#]*/, "") : screen.title;
    pages.set(page, [...(pages.get(page) ?? []), { screen, by: moves.get(screen.id) }]);
  }
  return pages;
}

function place({ screen, by }: MapPlace, { findings, coverage }: Report): Markup {
  const { id, title, url, image, viewport, conditions } = screen;
  const found = findings.filter((finding) => finding.screens.includes(id)).length;
  const untried = untriedGroups(coverage.untried.filter((each) => each.screen === id));
  const amount = untried.reduce((sum, { controls }) => sum + controls.length, 0);
  const list = untried.map(({ because, controls }) => {
    const more = controls.length > CONTROLS_SHOWN && html`<li>and ${controls.length - CONTROLS_SHOWN} more</li>`;
    return html`<p class="quiet">${because}:</p><ul>${controls.slice(0, CONTROLS_SHOWN).map((control) => html`<li>${sentence(control)}</li>`)}${more}</ul>`;
  });
  return html`<li id="${anchor(id)}">${thumbnail(screen, relativeUrl(image))}
<p><b>${id}</b> <samp>${oneLine(title, 60)}</samp> ${found > 0 && html`<span class="badge high">${count(found, "finding")}</span>`}</p>
<p class="quiet">${url && html`<code>${oneLine(pathOf(url), 80)}</code> `}${[`${viewport.width}x${viewport.height}`, ...conditionsText(conditions)].join(", ")}</p>
${by?.from && html`<p>From <a href="#${anchor(by.from)}">${by.from}</a>: ${sentence(oneLine(by.text, 80))}</p>`}
${amount > 0 && html`<details><summary>${amount} untried</summary>${list}</details>`}</li>`;
}

export function mapHtml(report: Report): Markup {
  const pages = [...pagesOf(report)].map(
    ([page, places]) =>
      html`<div class="page"><h3><samp>${oneLine(page, 80) || "Untitled"}</samp></h3><ul class="places">${places.map((each) => place(each, report))}</ul></div>`,
  );
  return html`<section id="screens"><h2>Map of screens</h2>${pages.length > 0 ? pages : html`<p>No screen was seen.</p>`}</section>`;
}
