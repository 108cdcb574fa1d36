// The words in an `input` have no node and no box, so their place is worked out from the field's style.
import type { Part } from "../../../../src/core/layout-facts.js";
import { alphaOf } from "./style.js";

const WRITTEN = /^(text|search|email|url|tel|number|button|submit|reset)$/;
const MAX_LENGTH = 200;

let ruler: OffscreenCanvasRenderingContext2D | null | undefined;

function shownIn(input: HTMLInputElement): string {
  if (input.value || !input.placeholder) return input.value;
  const { color, opacity } = getComputedStyle(input, "::placeholder");
  return alphaOf(color) * Number(opacity) > 0 ? input.placeholder : "";
}

export function fieldText(
  input: HTMLInputElement,
  { box, is }: Part,
  style: CSSStyleDeclaration,
): Required<Pick<Part, "text" | "box" | "fontSize">> | undefined {
  const text = WRITTEN.test(input.type) ? shownIn(input).trim().slice(0, MAX_LENGTH) : "";
  if (!text || style.textIndent !== "0px" || Math.abs(box.width - input.offsetWidth) > 1) return undefined;
  ruler ??= typeof OffscreenCanvas === "undefined" ? null : new OffscreenCanvas(1, 1).getContext("2d");
  const [top = 0, right = top, bottom = top, left = right] = style.padding.split(" ").map(Number.parseFloat);
  const room = input.clientWidth - left - right;
  const fontSize = Number.parseFloat(style.fontSize);
  if (!ruler || !(room > 0 && fontSize > 0) || text.includes("\n")) return undefined;
  ruler.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const whole = ruler.measureText(style.textTransform === "uppercase" ? text.toUpperCase() : text).width;
  // A field scrolls to the rest of its value. A button cannot.
  const width = is === "field" ? Math.min(whole, room) : whole;
  const backwards = style.direction === "rtl";
  const start = backwards ? 1 : 0;
  const aligned = { left: 0, center: 0.5, right: 1, end: 1 - start }[style.textAlign] ?? start;
  const x = box.x + input.clientLeft + left + (room - width) * (width > room ? start : aligned);
  const middle = box.y + input.clientTop + (input.clientHeight + top - bottom) / 2;
  return { text, fontSize, box: { x, y: middle - fontSize * 0.6, width, height: fontSize * 1.2 } };
}
