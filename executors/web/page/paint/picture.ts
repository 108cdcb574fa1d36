// Sets the page up for one picture.

import type { Ask } from "../../../../src/core/queries.js";
import { rectOf, viewportBox } from "../dom/boxes.js";
import { childrenOf, isWords } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { pageScroller, scrollersAround } from "../dom/scroll.js";
import { rangeIn, TemporaryChanges } from "../dom/temporary.js";

const changes = new TemporaryChanges();

function scrollToShow(element: Element, scroller: Element): void {
  const view = scroller === pageScroller() ? viewportBox() : rectOf(scroller);
  const box = rectOf(element);
  const away = (start: number, size: number, from: number, room: number): number =>
    start >= from && start + size <= from + room ? 0 : start - from - Math.max(0, (room - size) / 2);
  changes.scrollBy(scroller, away(box.x, box.width, view.x, view.width), away(box.y, box.height, view.y, view.height));
}

/** A highlight is painted with its text, so opacity, filters and whatever lies on top act on both alike. */
function drawBlocks(blocks: NonNullable<Ask<"preparePicture">["blocks"]>): void {
  const rangesByStyle = new Map<string, StaticRange[]>();
  for (const { handle, colour } of blocks) {
    const element = elementOf(handle);
    if (!element) continue;
    const fill = colour ? `rgb(${colour.join()})` : getComputedStyle(element).webkitTextFillColor;
    const style = `background-color:${fill};color:transparent;text-shadow:none`;
    const ranges = rangesByStyle.get(style) ?? [];
    rangesByStyle.set(style, ranges);
    for (const text of childrenOf(element).filter(isWords)) ranges.push(rangeIn(text));
  }
  changes.highlight(rangesByStyle);
}

export function preparePicture({ reveal, page, blocks }: Ask<"preparePicture">): void {
  const element = reveal && elementOf(reveal);
  if (element) {
    for (const scroller of scrollersAround(element)) scrollToShow(element, scroller);
    if (page || window !== top) scrollToShow(element, pageScroller());
  }
  if (blocks) drawBlocks(blocks);
}

export const restorePicture = (): void => changes.undo();
