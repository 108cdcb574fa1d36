// What `::before` and `::after` lay over their element.
import type { LayoutPart } from "../../../../src/core/layout-facts.js";
import { isFade } from "./style.js";

const MIN_SHEET = 16;
/** With no z-index of its own, `::before` is above the flow and below the placed children that follow it. */
const BEFORE_Z = -0.25;

function placed(element: Element): [tag: string, style: CSSStyleDeclaration][] {
  return ["::before", "::after"].flatMap((tag) => {
    const style = getComputedStyle(element, tag);
    return style.content !== "none" && style.position === "absolute" && style.display !== "none" ? [[tag, style]] : [];
  });
}

export const hasFade = (element: Element): boolean => placed(element).some(([, style]) => isFade(style));

/** Those of a positioned element that take presses. They count for nothing else, so they are ghosts. */
export function sheetsOf(element: Element, { handle, box, words, disabled }: LayoutPart, parent: number): LayoutPart[] {
  return placed(element).flatMap(([tag, style]) => {
    const [left = 0, top = 0, width = 0, height = 0] = [style.left, style.top, style.width, style.height].map(
      Number.parseFloat,
    );
    if (style.pointerEvents === "none" || style.visibility !== "visible") return [];
    if (!(Math.min(width, height) >= MIN_SHEET) || Number.isNaN(left + top)) return [];
    const z = style.zIndex === "auto" ? (tag === "::before" ? BEFORE_Z : 0) : Number(style.zIndex);
    const place = { x: box.x + element.clientLeft + left, y: box.y + element.clientTop + top, width, height };
    return [{ handle, parent, tag, box: place, words, disabled, position: "absolute" as const, z, ghost: true }];
  });
}
