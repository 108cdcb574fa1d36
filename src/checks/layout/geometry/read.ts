// From the parts of a layout to items that know what cuts them off, what they move with and whether they can be seen.

import { bottom, right } from "../../../core/geometry.js";
import type { DocumentLayout, LayoutPart, Side } from "../../../core/layout-facts.js";
import { FILL } from "../../../heuristics/layout-limits.js";
import { coversView, floats } from "./intent.js";
import { type ClipLimits, type Item, isControl, isOutOfFlow, type Layout, lineage, related, within } from "./layout.js";
import { isAbove } from "./stacking.js";

const FAR = Number.POSITIVE_INFINITY;

function viewportLimits({ view, scroll }: DocumentLayout, fixed: boolean): ClipLimits {
  const { x, y, maxX } = fixed ? { x: 0, y: 0, maxX: 0 } : scroll;
  return {
    left: { at: view.x - x },
    right: { at: right(view) - x + maxX },
    top: { at: view.y - y },
    // A page that does not scroll may only be locked for now, or be moved by a script.
    bottom: { at: fixed ? bottom(view) : FAR },
  };
}

/** The limits of what is laid out in an item. */
function limitsInside(item: Item): ClipLimits {
  const { clip, scroll, limits } = item;
  if (!clip || (scroll && !item.seen)) return clip ? { ...limits, right: { at: -FAR, by: item } } : limits;
  const inside = { ...limits };
  const narrow = (start: Side, end: Side, from: number, to: number, scrolls: boolean): void => {
    if (scrolls || from >= limits[start].at) inside[start] = { at: scrolls ? -FAR : from, by: item };
    if (scrolls || to <= limits[end].at) inside[end] = { at: scrolls ? FAR : to, by: item };
  };
  if (clip.x) narrow("left", "right", clip.box.x, right(clip.box), Boolean(scroll?.maxX));
  if (clip.y) narrow("top", "bottom", clip.box.y, bottom(clip.box), Boolean(scroll?.maxY));
  return inside;
}

/** The ancestor that an item is laid out in, which is the nearest that can cut it off or scroll it. */
function containingBlock(item: Item): Item | undefined {
  if (!isOutOfFlow(item)) return item.parent;
  return lineage(item.parent).find((at) => at.anchors || (at.position && item.position === "absolute"));
}

/** The topmost sheet over the whole viewport, such as a dialog's backdrop. What is under it is out of use. */
function backdropOf(items: Item[], { view, scroll }: DocumentLayout): Item | undefined {
  // On a page that does not scroll, a shade need not be fixed. An opaque box there is the app itself.
  const bearsPopup = (sheet: Item): boolean =>
    scroll.maxY === 0 && items.some((item) => item.popup === item && item.seen && !item.ghost && isAbove(item, sheet));
  const isSheet = (item: Item): boolean => {
    const { fill = 0, position, box, limits } = item;
    const reached = item.spotlight && within(view, limits);
    if (reached) return coversView(reached, view);
    if (item.tag === "dialog") return position === "fixed";
    if (fill <= FILL.tint || item.untouchable || !coversView(box, view)) return false;
    return position === "fixed" || (position === "absolute" && fill < 1 && bearsPopup(item));
  };
  const sheets = items.filter((item) => !item.ghost && isSheet(item));
  return sheets.reduce<Item | undefined>((top, sheet) => (top && isAbove(top, sheet) ? top : sheet), undefined);
}

/** Every field is spelled out so that all items share one shape, which makes a large page several times quicker. */
function itemOf(part: LayoutPart, index: number, parent: Item | undefined, limits: ClipLimits): Item {
  const item: Record<keyof Item, unknown> & Item = {
    handle: part.handle,
    tag: part.tag,
    box: part.box,
    label: part.label,
    words: part.words,
    text: part.text,
    lines: part.lines,
    fontSize: part.fontSize,
    is: part.is,
    flow: part.flow,
    position: part.position,
    shifted: part.shifted,
    rigid: part.rigid,
    turned: part.turned,
    anchors: part.anchors,
    z: part.z,
    fill: part.fill,
    fades: part.fades,
    borders: part.borders,
    shadow: part.shadow,
    spotlight: part.spotlight,
    clip: part.clip,
    scroll: part.scroll,
    truncates: part.truncates,
    ghost: part.ghost,
    untouchable: part.untouchable,
    moving: part.moving,
    editable: part.editable,
    draggable: part.draggable,
    disabled: part.disabled,
    expanded: part.expanded,
    arrow: part.arrow,
    index,
    last: index,
    parent,
    children: [],
    limits,
    plane: undefined,
    popup: undefined,
    control: undefined,
    seen: undefined,
  };
  return item;
}

export function readLayout(layout: DocumentLayout, main: boolean): Layout {
  const items: Item[] = [];
  const fields: Item[] = [];
  const insides: ClipLimits[] = [];
  const [page, viewport] = [viewportLimits(layout, false), viewportLimits(layout, true)];
  for (const [index, part] of layout.parts.entries()) {
    const parent = items[part.parent];
    const item = itemOf(part, index, parent, page);
    const block = containingBlock(item);
    const pinned = !block && item.position === "fixed";
    item.limits = (block && insides[block.index]) ?? (pinned ? viewport : page);
    item.plane = pinned || item.position === "sticky" ? item : block?.scroll ? block : block?.plane;
    item.seen = item.clip?.box.width === 0 ? undefined : within(item.box, item.limits);
    item.popup = floats(item, layout.view, fields) ? item : parent?.popup;
    item.control = isControl(item) ? item : parent?.control;
    item.moving ||= parent?.moving;
    item.turned ||= parent?.turned;
    parent?.children.push(item);
    items.push(item);
    if (item.is === "field") fields.push(item);
    insides.push(limitsInside(item));
  }
  for (const item of items.toReversed()) if (item.parent) item.parent.last = Math.max(item.parent.last, item.last);

  const backdrop = backdropOf(items, layout);
  const buried = (item: Item) => backdrop && !related(backdrop, item) && isAbove(backdrop, item);
  const shown = items.filter((item) => item.seen && !item.ghost && !item.moving && !buried(item));
  return { view: layout.view, scroll: layout.scroll, cut: layout.cut, items, shown, main };
}
