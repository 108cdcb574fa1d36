// Scrolling that is put back afterwards.

import type { Point } from "../../../../src/core/geometry.js";
import type { LayoutQueries } from "../../../../src/core/layout-facts.js";
import { FAR } from "../dom/clip.js";
import { allRoots, closest, elementAt, isWithin } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { pageScroller, scrollersAround } from "../dom/scroll.js";
import { TemporaryChanges } from "../dom/temporary.js";
import { nodeOfPart } from "./aspects.js";
import { boxAround } from "./boxes.js";

const ORIGIN = { x: 0, y: 0 };
/** A page in a background tab draws no frames. */
const FRAME_WAIT_MS = 250;

const towardPart = new TemporaryChanges();
const beforeResize = new TemporaryChanges();

/** Before a resize, which loses the positions of whatever gets shorter. */
export function rememberScroll(): void {
  beforeResize.forget();
  beforeResize.keepScroll(pageScroller());
  for (const root of allRoots())
    for (const element of root.querySelectorAll("*"))
      if (element.scrollTop || element.scrollLeft) beforeResize.keepScroll(element);
}

/** May be asked again, once scripts have given the page its first height back. */
export const restoreScroll = (): void => beforeResize.restore();
export const scrollBack = (): void => towardPart.undo();

/** Something fixed or sticky lies over a point of the node, given from its corner. */
function isUnderBar(node: Node, offset: Point): boolean {
  const box = boxAround(node, ORIGIN);
  const top = box && elementAt(box.x + offset.x, box.y + offset.y);
  const bar = top && closest(top, (element) => /fixed|sticky/.test(getComputedStyle(element).position));
  return Boolean(bar && !isWithin(node, bar));
}

/** Brings such a point to the middle of each scroller, unless it is within `slack` of the scroller's length from there. */
function centre(node: Node, offset: Point, scrollers: Element[], changes: TemporaryChanges, slack = 0.4): void {
  for (const scroller of scrollers) {
    const box = boxAround(node, ORIGIN);
    if (!box) return;
    const view = scroller === pageScroller() ? ORIGIN : scroller.getBoundingClientRect();
    const away = (at: number, length: number, near: number) => (Math.abs(at) < length * near ? 0 : at);
    const { clientWidth, clientHeight } = scroller;
    const left = away(box.x + offset.x - view.x - clientWidth / 2, clientWidth, slack || Number.POSITIVE_INFINITY);
    const top = away(box.y + offset.y - view.y - clientHeight / 2, clientHeight, slack);
    if (left || top) changes.scrollBy(scroller, left, top);
  }
}

export function scrollToPart({
  handle,
  vantage,
  page,
  origin,
}: LayoutQueries["scrollToPart"]["ask"] & { origin: Point }): Point {
  const node = nodeOfPart(handle);
  const before = node && boxAround(node, origin);
  if (!before) return ORIGIN;
  const scrollers = scrollersAround(node);
  if (vantage.to === "point") {
    const offset = { x: vantage.point.x - before.x, y: vantage.point.y - before.y };
    // No capture reaches beyond the viewport of a frame.
    if (page || window !== window.top) scrollers.push(pageScroller());
    centre(node, offset, scrollers, towardPart);
    if (isUnderBar(node, offset)) centre(node, offset, [...scrollers, pageScroller()], towardPart, 0);
  } else {
    for (const scroller of [...scrollers, pageScroller()])
      towardPart.scrollBy(scroller, 0, vantage.to === "end" ? FAR : -FAR);
  }
  const after = boxAround(node, origin) ?? before;
  return { x: after.x - before.x, y: after.y - before.y };
}

export function intercepted(handles: { control: string; cover: string }): number {
  const [control, cover] = [elementOf(handles.control), elementOf(handles.cover)];
  if (!control || !cover) return 0;
  const changes = new TemporaryChanges();
  const { width, height, top, bottom } = control.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) centre(control, { x: width / 2, y: height / 2 }, [pageScroller()], changes);
  // A link around a block has empty boxes before and after it.
  const rects = [...control.getClientRects()].filter((rect) => rect.width > 0 && rect.height > 0);
  const shares = [0.15, 0.5, 0.85];
  const hits = rects.flatMap((rect) =>
    shares.flatMap((x) => shares.map((y) => elementAt(rect.x + rect.width * x, rect.y + rect.height * y))),
  );
  changes.undo();
  return hits.filter((hit) => hit && isWithin(hit, cover) && !isWithin(hit, control)).length / Math.max(1, hits.length);
}

/** Lets the page answer a resize, and skips to the end of the transitions that it starts. */
export async function settle(): Promise<void> {
  await new Promise((drawn) => {
    requestAnimationFrame(() => setTimeout(drawn));
    setTimeout(drawn, FRAME_WAIT_MS);
  });
  for (const root of allRoots())
    for (const animation of root.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
}
