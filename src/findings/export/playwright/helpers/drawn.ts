import type { Locator } from "@playwright/test";

/** Where an element draws: its box if it paints one, and its lines of text, whole and as far as they show. */
export function drawn(element: Locator, apartFrom?: Locator) {
  const measure = (root: Element, other: Element | null | undefined) => {
    const edges = ({ left, top, right, bottom }: DOMRect) => ({ left, top, right, bottom });
    const clip = (box: DOMRect, from: Element | null, by: RegExp) => {
      const part = edges(box);
      for (let at = from; at && at !== document.documentElement && at !== document.body; at = at.parentElement) {
        const [style, frame] = [getComputedStyle(at), at.getBoundingClientRect()];
        if (by.test(style.overflowX))
          Object.assign(part, { left: Math.max(part.left, frame.left), right: Math.min(part.right, frame.right) });
        if (by.test(style.overflowY))
          Object.assign(part, { top: Math.max(part.top, frame.top), bottom: Math.min(part.bottom, frame.bottom) });
        if (style.position === "fixed" || (by.source === "hidden|clip" && /auto|scroll/.test(style.overflow))) break;
      }
      return part;
    };
    const lines = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text = walker.nextNode(); text; text = walker.nextNode()) {
      const { parentElement: holder, textContent } = text;
      if (!holder?.checkVisibility({ visibilityProperty: true }) || !textContent?.trim()) continue;
      if (other && !other.contains(root) && other.contains(text)) continue;
      const range = document.createRange();
      range.selectNodeContents(text);
      for (const { x, y, width, height } of range.getClientRects()) {
        // A line's box is higher than its letters.
        const box = new DOMRect(x, y + height * 0.2, width, height * 0.6);
        lines.push({
          whole: edges(box),
          uncut: clip(box, holder, /hidden|clip/),
          seen: clip(box, holder, /hidden|clip|auto|scroll/),
        });
      }
    }
    const { backgroundColor, backgroundImage, borderTopWidth } = getComputedStyle(root);
    const paints = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none" || borderTopWidth !== "0px";
    const box = clip(root.getBoundingClientRect(), root.parentElement, /hidden|clip|auto|scroll/);
    const solid = (paints || lines.length === 0) && !(other && root.contains(other));
    const parts = [...(solid ? [box] : []), ...lines.map(({ seen }) => seen)];
    return { box, lines, parts: parts.filter((part) => part.right > part.left && part.bottom > part.top) };
  };
  return Promise.resolve(apartFrom?.elementHandle()).then((other) => element.evaluate(measure, other));
}
