// biome-ignore-all lint/performance/useDomNodeTextContent: only what is drawn counts
import type { Locator } from "@playwright/test";
import { wording } from "./wording.js";

/** A field's value, an element's text, or the value beside a bare caption such as "Total". */
export function readingOf(element: Locator, label = "") {
  return element.evaluate(
    (own: HTMLElement, caption) => {
      const read = (at: Element) => {
        if (at instanceof HTMLSelectElement) return [...at.selectedOptions].map((option) => option.label).join(", ");
        if (at instanceof HTMLInputElement || at instanceof HTMLTextAreaElement) return at.value;
        return (
          at.getAttribute("aria-valuetext") ?? at.getAttribute("aria-valuenow") ?? (at as HTMLElement).innerText ?? ""
        );
      };
      if (own.closest("a, button, input, select, textarea") || !caption.test(read(own))) return read(own);
      const pieces = [...document.body.querySelectorAll("*")].filter(
        (at) =>
          at.checkVisibility() &&
          !own.contains(at) &&
          (at.matches("input, select") || [...at.childNodes].some((it) => it instanceof Text && it.data.trim())),
      );
      const next = pieces.find(
        (at) => at.contains(own) || own.compareDocumentPosition(at) & Node.DOCUMENT_POSITION_FOLLOWING,
      );
      if (next && (next.contains(own) || read(own).trim().endsWith(":"))) return read(next);
      const previous = pieces.findLast((at) => own.compareDocumentPosition(at) === Node.DOCUMENT_POSITION_PRECEDING);
      const box = own.getBoundingClientRect();
      const neighbours = [next, previous].flatMap((at) => {
        const other = at?.getBoundingClientRect();
        if (!at || !other) return [];
        const across = Math.max(other.left - box.right, box.left - other.right);
        const down = Math.max(other.top - box.bottom, box.top - other.bottom);
        return down < 0 || across < 0
          ? [{ at, stacked: Number(down >= 0), gap: Math.round(down < 0 ? across : down) }]
          : [];
      });
      return read(neighbours.sort((a, b) => a.stacked - b.stacked || a.gap - b.gap)[0]?.at ?? own);
    },
    label ? wording(label, "whole") : /(?!)/,
  );
}
