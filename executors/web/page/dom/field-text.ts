// The words in a field have no node and no box, so the place of their first line is worked out from the field's style.
import type { Box } from "../../../../src/core/geometry.js";
import { contentBox } from "./boxes.js";
import { alphaOf, scratchCanvas } from "./colour.js";

export type FieldElement = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

interface FieldText {
  text: string;
  isPlaceholder: boolean;
  /** Of the placeholder, where that is what shows. */
  style: CSSStyleDeclaration;
  /** The room that the field has for it. */
  room: Box;
  /** It may reach past that room. */
  line: Box;
}

const SHOWS_ITS_VALUE = /^(text|textarea|search|email|url|tel|number|button|submit|reset|select-one)$/;
const MEASURED_LENGTH = 200;
const LINE_HEIGHT = 1.2;

export const isField = (element: Element): element is FieldElement =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement;

export function fieldText(field: FieldElement, own: CSSStyleDeclaration): FieldText | undefined {
  const isSelect = field instanceof HTMLSelectElement;
  if (!SHOWS_ITS_VALUE.test(field.type) || (isSelect && field.size > 1)) return undefined;
  const value = isSelect ? field.selectedOptions[0]?.label : field.value;
  const text = (value || (isSelect ? "" : field.placeholder)).trim();
  const canvas = text && scratchCanvas();
  if (!canvas) return undefined;
  const style = value ? own : getComputedStyle(field, "::placeholder");
  if (!value && alphaOf(style.color) * Number(style.opacity) === 0) return undefined;
  const [first = ""] = text.slice(0, MEASURED_LENGTH).split("\n");
  canvas.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const { width } = canvas.measureText(style.textTransform === "uppercase" ? first.toUpperCase() : first);
  const height = Number.parseFloat(style.fontSize) * LINE_HEIGHT;
  const room = contentBox(field, own);
  const start = own.direction === "rtl" ? 1 : 0;
  const aligned = { left: 0, center: 0.5, right: 1, end: 1 - start }[own.textAlign] ?? start;
  const x = room.x + (room.width - width) * (width > room.width ? start : aligned);
  const y = room.y + (field.type === "textarea" ? 0 : (room.height - height) / 2);
  return { text, isPlaceholder: !value, style, room, line: { x, y, width, height } };
}
