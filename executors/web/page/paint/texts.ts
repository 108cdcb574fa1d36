import { blend } from "../../../../src/core/colour.js";
import { firstThatHolds } from "../../../../src/core/first-that-holds.js";
import { type Box, intersect, union } from "../../../../src/core/geometry.js";
import type { SurveyedText, TextPaint } from "../../../../src/core/paint-facts.js";
import { shorten } from "../../../../src/core/text.js";
import { textLines } from "../dom/boxes.js";
import { colourOf } from "../dom/colour.js";
import type { FieldElement } from "../dom/field-text.js";
import { fieldText, isField } from "../dom/field-text.js";
import { childrenOf, closest, isElement, isText, isWords, parentOf } from "../dom/flat-tree.js";
import { handleOf } from "../dom/handles.js";
import { tidy } from "../dom/name.js";
import { idOf } from "../dom/unshadowed.js";
import type { StyledElement } from "../dom/walk.js";
import { isDrawn, MIN_ALPHA, type PaintContext, sightOf } from "./context.js";
import { shapeOf } from "./shape.js";

const LINES_KEPT = 3;
const LONGEST = 1000;
const ICON_FONT = /^[^,]*(icons|(?<!sil|lex|rub)icon|symbols|awesome|glyph)/i;
const CODE_FONT = /^[^,]*(mono(?!type|ton)|courier|consolas|menlo|monaco)|monospace$/i;
const OTHER_MONTH =
  /outside|day-other|(other|prev(ious)?|next|adjacent)[-_]?month|\bday (old|new)\b|\b(old|new) day\b/i;
/** A line that is no larger than this cannot be read. */
const SPECK = { width: 1, height: 3 };

/** The label of a disabled control is greyed out with it. */
function labelsDisabled(element: Element, labelIds: ReadonlySet<string>): boolean {
  const isLabel = (at: Element): boolean =>
    labelIds.has(idOf(at)) ||
    (at instanceof HTMLLabelElement && !!at.control?.matches(":disabled,[aria-disabled=true]"));
  return !!closest(element, isLabel);
}

/** The ids of the elements that name a disabled control. Undefined on a page that has no disabled control. */
export function disabledLabelIds(): Set<string> | undefined {
  const disabled = [...document.querySelectorAll(":disabled,[aria-disabled=true]")];
  const ids = disabled.flatMap((control) => control.getAttribute("aria-labelledby")?.match(/\S+/g) ?? []);
  return disabled.length > 0 ? new Set(ids) : undefined;
}

/** Signs with no word among them, or a lone letter that stands for a name given elsewhere, such as the X of "Close". */
function isSymbol(element: Element, text: string): boolean {
  if (/[\p{L}\p{N}]{2}/u.test(text)) return false;
  if ((text.match(/[\p{L}\p{N}]/gu)?.length ?? 0) < 0.2 * text.replaceAll(" ", "").length) return true;
  if (!/^\p{L}$/u.test(text)) return false;
  const name = element.closest("[aria-label]")?.getAttribute("aria-label");
  return !!name && name.trim() !== text;
}

/** A calendar fills its first and last weeks with days of the months around it. */
function isOutsideDay(element: Element): boolean {
  const cell =
    element.childElementCount === 0 &&
    /^\s*\d\d?\s*$/.test(element.textContent ?? "") &&
    element.closest("td,[role=gridcell]");
  return Boolean(
    cell &&
      [element, cell].some((at) => at.hasAttribute("data-outside") || OTHER_MONTH.test(at.getAttribute("class") ?? "")),
  );
}

function paintOf(context: PaintContext, style: CSSStyleDeclaration, lines: Box[]): TextPaint | undefined {
  const colour = colourOf(style.webkitTextFillColor || style.color);
  const alpha = colour.alpha * (style === context.style ? 1 : Number(style.opacity));
  // Transparent text is hidden on purpose or filled by its background; outlined text is read by its outline.
  if (alpha < MIN_ALPHA || Number.parseFloat(style.webkitTextStrokeWidth) > 0) return undefined;
  const { backdrop, span, opacity, filtered, unspoken } = context;
  return {
    lines: lines.slice(0, LINES_KEPT),
    size: Number.parseFloat(style.fontSize),
    bold: Number(style.fontWeight) >= 700 || undefined,
    recedes: style.textDecorationLine.includes("line-through") || isOutsideDay(context.at.element) || undefined,
    colour: colour.rgb,
    alpha,
    opacity,
    ink: blend(context.onScreen(colour.rgb), backdrop, alpha),
    backdrop,
    span,
    filtered,
    sample: context.literal === "sample" || undefined,
    unspoken,
  };
}

interface TextRun {
  text: string;
  lines: Box[];
  style: CSSStyleDeclaration;
  field?: SurveyedText["field"];
}

function ownRun(at: StyledElement): TextRun | undefined {
  const { children, style } = at;
  const nodes = children.filter(isWords).filter((node) => !at.collapses(node) && !at.skipsContent);
  if (nodes.length === 0) return undefined;
  const lines = nodes
    .flatMap((node) => textLines(node))
    .filter(({ width, height }) => width > SPECK.width && height > SPECK.height);
  const between = children.slice(children.indexOf(nodes[0] as Text), children.lastIndexOf(nodes.at(-1) as Text) + 1);
  const gap = (child: Node): string => (!isElement(child) ? "" : /\S/.test(child.textContent ?? "") ? " … " : " ");
  const parts = between.map((child) => (isText(child) ? child.data : gap(child)));
  return { text: parts.join(""), lines, style };
}

function fieldRun(field: FieldElement, own: CSSStyleDeclaration): TextRun | undefined {
  const shown = fieldText(field, own);
  const line = shown && intersect(shown.line, shown.room);
  if (!shown || !line) return undefined;
  return { text: shown.text, lines: [line], style: shown.style, field: shown.isPlaceholder ? "placeholder" : "value" };
}

function sentenceAround(element: Element, text: string, { style }: PaintContext): string | undefined {
  const parent = text.length < 60 && style.display === "inline" && parentOf(element);
  if (!parent || parent.childElementCount > 30 || !childrenOf(parent).some(isWords)) return undefined;
  return shorten(tidy(parent.textContent ?? ""), LONGEST);
}

/** The text that an element draws itself, if anyone can see it. */
export function surveyText(
  element: Element,
  context: PaintContext,
  labelIds: ReadonlySet<string> | undefined,
): SurveyedText | undefined {
  const run = isField(element) ? fieldRun(element, context.style) : ownRun(context.at);
  if (!run || !isDrawn(context)) return undefined;
  const { style, field } = run;
  const clip = field ? context.at.region : context.at.clips.flow;
  const reachable = run.lines.filter((line) => sightOf(line, clip));
  const shown = reachable.filter((line) => sightOf(line, clip) === "shown");
  const within = shown.length > 0 ? clip.shown : clip.reach;
  const lines = (shown.length > 0 ? shown : reachable).flatMap((line) => (within && intersect(line, within)) ?? []);
  const text = shorten(tidy(shorten(run.text, 4 * LONGEST)), LONGEST);
  const { fontFamily } = style;
  if (lines.length === 0 || !text || ICON_FONT.test(fontFamily)) return undefined;
  const exempt = firstThatHolds({
    disabled:
      context.disabled ||
      context.inert ||
      style.cursor === "not-allowed" ||
      (labelIds && labelsDisabled(element, labelIds)),
    logo: context.logo,
    fading: context.changing,
    symbol: element instanceof SVGElement || isSymbol(element, text),
  });
  return {
    handle: handleOf(element),
    role: "text",
    name: text,
    box: lines.reduce(union),
    shape: shapeOf(element),
    tucked: shown.length === 0 || undefined,
    sentence: sentenceAround(element, text, context),
    literal: (context.literal && field !== "placeholder") || CODE_FONT.test(fontFamily) || undefined,
    field,
    exempt,
    paint: paintOf(context, style, lines),
  };
}
