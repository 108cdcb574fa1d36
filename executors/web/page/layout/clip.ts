import type { Part } from "../../../../src/core/layout-facts.js";
import type { ScrollPosition } from "../../../../src/core/observation.js";
import { hasFade } from "./pseudo.js";

/** `overflow` means nothing on these. */
const UNCLIPPED = /^(inline|table-(row|header|footer).*)$/;

/** Measured from the left and the top, even where the content starts at the other end. */
export function scrollOf(element: Element, style: CSSStyleDeclaration, across: boolean, down: boolean): ScrollPosition {
  const maxX = across ? Math.max(0, element.scrollWidth - element.clientWidth) : 0;
  const maxY = down ? Math.max(0, element.scrollHeight - element.clientHeight) : 0;
  const backwards = style.direction === "rtl" || style.writingMode.endsWith("-rl");
  const x = element.scrollLeft + (backwards ? maxX : 0);
  const y = element.scrollTop + (element.scrollTop < 0 ? maxY : 0);
  return { x, y, maxX, maxY };
}

function truncation(style: CSSStyleDeclaration, display: string): Part["truncates"] {
  if (/\d/.test(style.webkitLineClamp) || /\(/.test(style.maskImage || style.webkitMaskImage)) return "block";
  // An ellipsis is drawn only by a block of text; on a flex or grid container the property does nothing.
  return style.textOverflow !== "clip" && !/flex|grid/.test(display) ? "line" : undefined;
}

/** Adds what an element cuts off and how far it scrolls. */
export function readClip(part: Part, element: Element, style: CSSStyleDeclaration, display: string): void {
  const { box } = part;
  const outOfFlow = part.position === "absolute" || part.position === "fixed";
  const shape = style.clipPath !== "none" ? style.clipPath : outOfFlow ? style.clip : "auto";
  if (shape !== "auto") {
    const nothing = /^(inset\((50|100)%|circle\(0|rect\(([01]px,? ?){4}\))/.test(shape);
    part.clip = { box: nothing ? { ...box, width: 0, height: 0 } : box, x: true, y: true };
    part.truncates = "block";
    return;
  }
  if (style.overflow === "visible" || UNCLIPPED.test(display) || part.is === "media" || part.is === "field") return;
  const { overflowX, overflowY } = style;
  const scale = element instanceof HTMLElement && element.offsetWidth ? box.width / element.offsetWidth : 1;
  const inner = {
    x: box.x + element.clientLeft * scale,
    y: box.y + element.clientTop * scale,
    width: element.clientWidth * scale,
    height: element.clientHeight * scale,
  };
  part.clip = { box: inner, x: overflowX !== "visible", y: overflowY !== "visible" };
  // What a script has scrolled can be scrolled, whatever its `overflow` says.
  const scrolls = (overflow: string, moved: number) => /auto|scroll/.test(overflow) || moved !== 0;
  const scroll = scrollOf(
    element,
    style,
    scrolls(overflowX, element.scrollLeft),
    scrolls(overflowY, element.scrollTop),
  );
  if (scroll.maxX > 0 || scroll.maxY > 0) part.scroll = scroll;
  if (element instanceof HTMLElement && element.isContentEditable) part.editable = true;
  if (/grab|move|all-scroll/.test(style.cursor) || /none|pan-/.test(style.touchAction)) part.draggable = true;
  part.truncates = truncation(style, display);
  if (!part.truncates && part.position && hasFade(element)) part.truncates = "block";
}
