import { blend } from "../../../../src/core/colour.js";
import { type Box, intersect, union } from "../../../../src/core/geometry.js";
import type { SurveyedText, TextPaint } from "../../../../src/core/paint-facts.js";
import { childrenOf, closest, isElement, isText, parentOf } from "../dom/flat-tree.js";
import { handleOf } from "../dom/handles.js";
import { tidy } from "../dom/name.js";
import { idOf } from "../dom/unshadowed.js";
import { canvasBrush, tintOf } from "./colour.js";
import { boxOfRect, contentBox, isDrawn, type Setting, sightOf } from "./setting.js";
import { shapeOf } from "./shape.js";

const LINES_KEPT = 3;
const LONGEST = 1000;
const ICON_FONT = /^[^,]*(icons|(?<!sil|lex|rub)icon|symbols|awesome|glyph)/i;
const CODE_FONT = /^[^,]*(mono(?!type|ton)|courier|consolas|menlo|monaco)|monospace$/i;
const SHOWS_ITS_VALUE = /^(text|search|email|url|tel|number|submit|button|reset)$/;

let range: Range | undefined;

export const textNodesOf = (children: readonly Node[]): Text[] =>
  children.filter((child): child is Text => isText(child) && /\S/.test(child.data));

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

function paintOf(setting: Setting, style: CSSStyleDeclaration, lines: Box[]): TextPaint | undefined {
  const tint = tintOf(style.webkitTextFillColor || style.color);
  const alpha = tint.alpha * (style === setting.style ? 1 : Number(style.opacity));
  // Transparent text is hidden on purpose or filled by its background; outlined text is read by its outline.
  if (alpha < 0.02 || Number.parseFloat(style.webkitTextStrokeWidth) > 0) return undefined;
  const { backdrop, span, opacity, filtered, unspoken } = setting;
  return {
    lines: lines.slice(0, LINES_KEPT),
    size: Number.parseFloat(style.fontSize),
    bold: Number(style.fontWeight) >= 700 || undefined,
    struck: style.textDecorationLine.includes("line-through") || undefined,
    colour: tint.rgb,
    alpha,
    opacity,
    ink: blend(setting.onScreen(tint.rgb), backdrop, alpha),
    backdrop,
    span,
    filtered,
    sample: setting.literal === "sample" || undefined,
    unspoken,
  };
}

interface Run {
  text: string;
  lines: Box[];
  style: CSSStyleDeclaration;
  field?: SurveyedText["field"];
}

function ownRun(children: readonly Node[], { style }: Setting): Run | undefined {
  const nodes = textNodesOf(children);
  if (nodes.length === 0) return undefined;
  range ??= document.createRange();
  const lines: Box[] = [];
  for (const node of nodes) {
    range.selectNodeContents(node);
    for (const rect of range.getClientRects()) if (rect.width > 1 && rect.height > 3) lines.push(boxOfRect(rect));
  }
  const between = children.slice(children.indexOf(nodes[0] as Text), children.lastIndexOf(nodes.at(-1) as Text) + 1);
  const gap = (child: Node): string => (!isElement(child) ? "" : /\S/.test(child.textContent ?? "") ? " … " : " ");
  const parts = between.map((child) => (isText(child) ? child.data : gap(child)));
  return { text: parts.join(""), lines, style };
}

/** A field's text has no node to measure, so its first line is worked out from its font. */
function fieldRun(field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement, own: Setting): Run | undefined {
  const isSelect = field instanceof HTMLSelectElement;
  if (isSelect ? field.multiple || field.size > 1 : !SHOWS_ITS_VALUE.test(field.type) && field.type !== "textarea") {
    return undefined;
  }
  const value = isSelect ? field.selectedOptions[0]?.label : field.value;
  const text = value || (isSelect ? "" : field.placeholder);
  const brush = canvasBrush();
  if (!text || !brush) return undefined;
  const style = value ? own.style : getComputedStyle(field, "::placeholder");
  const within = contentBox(field, own.style);
  brush.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const width = Math.min(within.width, brush.measureText(text.slice(0, 200).split("\n")[0] ?? "").width);
  const height = Math.min(within.height, Number.parseFloat(style.fontSize) * 1.2);
  const { textAlign, direction } = own.style;
  const atRight = textAlign === "right" || textAlign === (direction === "rtl" ? "start" : "end");
  const x = within.x + (within.width - width) * (textAlign === "center" ? 0.5 : atRight ? 1 : 0);
  const y = within.y + (field.type === "textarea" ? 0 : (within.height - height) / 2);
  return { text, lines: [{ x, y, width, height }], style, field: value ? "value" : "placeholder" };
}

function sentenceAround(element: Element, text: string, { style }: Setting): string | undefined {
  const parent = text.length < 60 && style.display === "inline" && parentOf(element);
  if (!parent || parent.childElementCount > 30 || textNodesOf(childrenOf(parent)).length === 0) return undefined;
  return tidy(parent.textContent ?? "").slice(0, LONGEST);
}

export const isField = (element: Element): element is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement;

/** The text that an element draws itself, if anyone can see it. */
export function surveyText(
  element: Element,
  children: readonly Node[],
  setting: Setting,
  labelIds: ReadonlySet<string> | undefined,
): SurveyedText | undefined {
  const run = isField(element) ? fieldRun(element, setting) : ownRun(children, setting);
  if (!run || !isDrawn(setting)) return undefined;
  const { style, field } = run;
  const clip = field ? setting.own : setting.inner;
  const reachable = run.lines.filter((line) => sightOf(line, clip));
  const shown = reachable.filter((line) => sightOf(line, clip) === "shown");
  const within = shown.length > 0 ? clip.now : clip.ever;
  const lines = (shown.length > 0 ? shown : reachable).flatMap((line) => (within && intersect(line, within)) ?? []);
  const text = tidy(run.text.slice(0, 4 * LONGEST)).slice(0, LONGEST);
  const { fontFamily } = style;
  if (lines.length === 0 || !text || ICON_FONT.test(fontFamily)) return undefined;
  const exempt =
    setting.disabled ||
    setting.inert ||
    setting.logo ||
    setting.changing ||
    element instanceof SVGElement ||
    style.cursor === "not-allowed" ||
    isSymbol(element, text) ||
    (labelIds && labelsDisabled(element, labelIds));
  return {
    handle: handleOf(element),
    role: "text",
    name: text,
    box: lines.reduce(union),
    shape: shapeOf(element),
    tucked: shown.length === 0 || undefined,
    sentence: sentenceAround(element, text, setting),
    literal: (setting.literal && field !== "placeholder") || CODE_FONT.test(fontFamily) || undefined,
    field,
    paint: exempt ? undefined : paintOf(setting, style, lines),
  };
}
