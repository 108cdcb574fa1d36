import type { LayoutPart } from "../../../../src/core/layout-facts.js";
import { clipsOverflow, isClippedAway } from "../dom/clip.js";
import { fromTopLeft, isScrollable, overflowsToViewport, scrollOf } from "../dom/scroll.js";
import type { StyledElement } from "../dom/walk.js";
import { hasFade } from "./pseudo.js";

function truncation(style: CSSStyleDeclaration, display: string): LayoutPart["truncates"] {
  if (/\d/.test(style.webkitLineClamp) || /\(/.test(style.maskImage || style.webkitMaskImage)) return "block";
  // An ellipsis is drawn only by a block of text; on a flex or grid container the property does nothing.
  return style.textOverflow !== "clip" && !/flex|grid/.test(display) ? "line" : undefined;
}

/** Adds what an element cuts off and how far it scrolls. */
export function readClip(part: LayoutPart, at: StyledElement): void {
  const { element, style, display } = at;
  const { box } = part;
  if (overflowsToViewport(element)) return;
  if (style.clipPath !== "none" || (at.isOutOfFlow && style.clip !== "auto")) {
    part.clip = { box: isClippedAway(style) ? { ...box, width: 0, height: 0 } : box, x: true, y: true };
    part.truncates = "block";
    return;
  }
  if (!clipsOverflow(element, at) || part.is === "media" || part.is === "field") return;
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
  const scrolls = (overflow: string, moved: number) => isScrollable(overflow) || moved !== 0;
  const scroll = scrollOf(element, scrolls(overflowX, element.scrollLeft), scrolls(overflowY, element.scrollTop));
  if (scroll.maxX > 0 || scroll.maxY > 0) part.scroll = fromTopLeft(element, scroll);
  if (element instanceof HTMLElement && element.isContentEditable) part.editable = true;
  if (/grab|move|all-scroll/.test(style.cursor) || /none|pan-/.test(style.touchAction)) part.draggable = true;
  part.truncates = truncation(style, display);
  if (!part.truncates && part.position && hasFade(element)) part.truncates = "block";
}
