// Changes that are made for one picture and then taken back. None of them touches the DOM, so the app sees no mutation.
import type { Ask } from "../../../../src/core/queries.js";
import { childrenOf, parentOf } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { textNodesOf } from "./texts.js";

let undo: (() => void)[] = [];

function scrollToShow(element: Element, scroller: Element): void {
  const { scrollLeft: left, scrollTop: top } = scroller;
  const isPage = scroller === document.scrollingElement;
  const view = isPage ? new DOMRect(0, 0, innerWidth, innerHeight) : scroller.getBoundingClientRect();
  const box = element.getBoundingClientRect();
  const away = (start: number, size: number, from: number, room: number): number =>
    start >= from && start + size <= from + room ? 0 : start - from - Math.max(0, (room - size) / 2);
  scroller.scrollBy({
    left: away(box.x, box.width, view.x, view.width),
    top: away(box.y, box.height, view.y, view.height),
    behavior: "instant",
  });
  undo.push(() => scroller.scrollTo({ left, top, behavior: "instant" }));
}

function reveal(element: Element, page: boolean): void {
  const { scrollingElement } = document;
  for (let at = parentOf(element); at; at = parentOf(at)) {
    if (at !== scrollingElement && /auto|scroll/.test(getComputedStyle(at).overflow)) scrollToShow(element, at);
  }
  if (scrollingElement && (page || window !== top)) scrollToShow(element, scrollingElement);
}

/** A highlight is painted with its text, so opacity, filters and whatever lies on top act on both alike. */
function drawBlocks(blocks: NonNullable<Ask<"preparePicture">["blocks"]>): void {
  if (!("highlights" in CSS)) return;
  const byColour = new Map<string, Highlight>();
  const roots = new Set<Document | ShadowRoot>();
  for (const { handle, colour } of blocks) {
    const element = elementOf(handle);
    if (!element) continue;
    const css = colour ? `rgb(${colour.join()})` : getComputedStyle(element).webkitTextFillColor;
    const highlight = byColour.get(css) ?? new Highlight();
    byColour.set(css, highlight);
    for (const node of textNodesOf(childrenOf(element))) {
      highlight.add(
        new StaticRange({ startContainer: node, startOffset: 0, endContainer: node, endOffset: node.length }),
      );
      for (const each of [node, element]) roots.add(each.getRootNode() as Document | ShadowRoot);
    }
  }
  const sheet = new CSSStyleSheet();
  [...byColour].forEach(([css, highlight], index) => {
    const name = `proofwalk-${index}`;
    sheet.insertRule(`::highlight(${name}){background-color:${css};color:transparent;text-shadow:none}`);
    CSS.highlights.set(name, highlight);
    undo.push(() => CSS.highlights.delete(name));
  });
  for (const root of roots) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    undo.push(() => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
    });
  }
}

export function preparePicture({ reveal: handle, page = false, blocks }: Ask<"preparePicture">): void {
  const element = handle && elementOf(handle);
  if (element) reveal(element, page);
  if (blocks) drawBlocks(blocks);
}

export function restorePicture(): void {
  const steps = undo.reverse();
  undo = [];
  for (const step of steps) step();
}
