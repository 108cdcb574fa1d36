// A finding's pictures: the screens by which the walk came to it, the whole screen with its box, and the crop.
import type { Finding } from "../../core/finding.js";
import { type Box, intersect } from "../../core/geometry.js";
import type { Report } from "../../core/report.js";
import { oneLine } from "../../core/text.js";
import { relativeUrl } from "../markdown/escape.js";
import { html, type Markup, sentence } from "./markup.js";
import { firstMoves } from "./steps-and-screens.js";

const MOST_EARLIER_SCREENS = 6;

function placeOn(frame: Box, box: Box): string | undefined {
  const part = intersect(box, frame);
  const share = (length: number, whole: number): string => `${((100 * length) / whole).toFixed(2)}%`;
  if (!part) return undefined;
  return `left:${share(part.x - frame.x, frame.width)};top:${share(part.y - frame.y, frame.height)};width:${share(part.width, frame.width)};height:${share(part.height, frame.height)}`;
}

function wholeScreen({ picture }: Finding): Markup[] {
  if (!picture) return [];
  const { file, box, marked } = picture;
  const boxes = marked.flatMap((each) => placeOn(box, each) ?? []).map((style) => html`<i style="${style}"></i>`);
  return [
    html`<figure><div class="boxed" style="max-width:${Math.round(box.width)}px"><img loading="lazy" width="${Math.round(box.width)}" height="${Math.round(box.height)}" src="${relativeUrl(file)}" alt="The whole screen, with the finding boxed">${boxes}</div><figcaption>The whole screen</figcaption></figure>`,
  ];
}

const figure = (file: string, alt: string, caption: Markup | string): Markup =>
  html`<figure><a class="evidence" href="${relativeUrl(file)}"><img loading="lazy" src="${relativeUrl(file)}" alt="${alt}"></a><figcaption>${caption}</figcaption></figure>`;

function earlierScreens(finding: Finding, report: Report): Markup[] {
  const moves = firstMoves(report);
  const figures: Markup[] = [];
  let move = moves.get(finding.screen);
  while (move && figures.length < MOST_EARLIER_SCREENS) {
    const { from, text, index } = move;
    const screen = report.screens.find(({ id }) => id === from);
    const caption = html`Before step ${index} of the walk: ${sentence(oneLine(text, 100))}`;
    if (screen) figures.unshift(figure(screen.image, `Screen ${screen.id}`, caption));
    const earlier = moves.get(from);
    move = earlier && earlier.index < index ? earlier : undefined;
  }
  return figures;
}

export function picturesHtml(finding: Finding, report: Report): Markup {
  const { id, evidence } = finding;
  if (!evidence) return html`<p class="quiet">No picture could be taken.</p>`;
  const figures = [
    ...earlierScreens(finding, report),
    ...wholeScreen(finding),
    figure(evidence, `Evidence of ${id}`, "The finding, boxed"),
  ];
  const buttons = html`<div class="buttons" hidden><button type="button" value="-1">Previous picture</button><button type="button" value="1">Next picture</button><output class="quiet"></output></div>`;
  return html`<div class="pictures">${figures.length > 1 && buttons}${figures}</div>`;
}
