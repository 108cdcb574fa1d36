import { type Box, bottom, encloses, right } from "../../../core/geometry.js";
import type { Part, Scene, Side } from "../../../core/layout-facts.js";
import { floats } from "./intent.js";
import { isAbove } from "./stacking.js";

/** Where content is cut off on one side, and by what. Without `by`, it is the viewport. */
export interface Limit {
  at: number;
  by?: Item;
}
export type Limits = Record<Side, Limit>;

/** A part, with what follows from its ancestors. */
export interface Item extends Omit<Part, "parent"> {
  index: number;
  /** The index of its last descendant, or its own. */
  last: number;
  parent?: Item;
  children: Item[];
  /** What cuts it off for good. Whatever scrolling would show is within the limits. */
  limits: Limits;
  /** The scroller or the fixed or sticky element that it moves with. Absent for the page. */
  plane?: Item;
  /** The nearest menu, dialog or the like around it, which is meant to lie over other things. */
  popup?: Item;
  /** The nearest control around it, or itself. */
  control?: Item;
  /** The part of its box that is within its limits. Absent where a user can never see it. */
  seen?: Box;
}

export interface Layout extends Omit<Scene, "parts"> {
  items: Item[];
  /** The items that draw something which a user can come to see, and that stand still. */
  shown: Item[];
  /** It is the page itself and not a frame. */
  main: boolean;
}

const FAR = Number.POSITIVE_INFINITY;

export const holds = (outer: Item, inner: Item): boolean => inner.index >= outer.index && inner.index <= outer.last;
export const related = (a: Item, b: Item): boolean => holds(a, b) || holds(b, a);
export const isText = (item: Item): boolean => item.text !== undefined && item.is !== "icon";
export const isControl = (item: Item): boolean => item.is === "control" || item.is === "field";
export const isOutOfFlow = (item: Item): boolean => item.position === "absolute" || item.position === "fixed";

/** The item and its ancestors, nearest first, up to and without `until`. */
export function lineage(item: Item | undefined, until?: Item): Item[] {
  const chain: Item[] = [];
  for (let at = item; at && at !== until; at = at.parent) chain.push(at);
  return chain;
}

/** The lineages of two unrelated items, each up to and without the ancestor that they share. */
export function branches(a: Item, b: Item): [Item[], Item[]] {
  const common = lineage(a).find((ancestor) => holds(ancestor, b));
  return [lineage(a, common), lineage(b, common)];
}

export const descendants = (layout: Layout, item: Item): Item[] => layout.items.slice(item.index + 1, item.last + 1);

export function within(box: Box, limits: Limits): Box | undefined {
  const x = Math.max(box.x, limits.left.at);
  const y = Math.max(box.y, limits.top.at);
  const width = Math.min(right(box), limits.right.at) - x;
  const height = Math.min(bottom(box), limits.bottom.at) - y;
  return width > 1.5 && height > 1.5 ? { x, y, width, height } : undefined;
}

function viewportLimits({ view, scroll }: Scene, fixed: boolean): Limits {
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
function limitsInside(item: Item): Limits {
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
function backdropOf(items: Item[], view: Box): Item | undefined {
  const sheets = items.filter(
    (item) =>
      item.position === "fixed" &&
      !item.ghost &&
      (item.tag === "dialog" || ((item.fill ?? 0) > 0.1 && !item.untouchable && encloses(item.box, view, 20))),
  );
  return sheets.reduce<Item | undefined>((top, sheet) => (top && isAbove(top, sheet) ? top : sheet), undefined);
}

/** Every field is spelled out so that all items share one shape, which makes a large page several times quicker. */
function itemOf(part: Part, index: number, parent: Item | undefined, limits: Limits): Item {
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
    turned: part.turned,
    anchors: part.anchors,
    z: part.z,
    fill: part.fill,
    fades: part.fades,
    borders: part.borders,
    shadow: part.shadow,
    clip: part.clip,
    scroll: part.scroll,
    truncates: part.truncates,
    ghost: part.ghost,
    untouchable: part.untouchable,
    moving: part.moving,
    disabled: part.disabled,
    expanded: part.expanded,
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

export function readLayout(scene: Scene, main: boolean): Layout {
  const items: Item[] = [];
  const insides: Limits[] = [];
  const [page, viewport] = [viewportLimits(scene, false), viewportLimits(scene, true)];
  for (const [index, part] of scene.parts.entries()) {
    const parent = items[part.parent];
    const item = itemOf(part, index, parent, page);
    const block = containingBlock(item);
    const pinned = !block && item.position === "fixed";
    item.limits = (block && insides[block.index]) ?? (pinned ? viewport : page);
    item.plane = pinned || item.position === "sticky" ? item : block?.scroll ? block : block?.plane;
    item.seen = item.clip?.box.width === 0 ? undefined : within(item.box, item.limits);
    item.popup = floats(item, scene.view) ? item : parent?.popup;
    item.control = isControl(item) ? item : parent?.control;
    item.moving ||= parent?.moving;
    item.turned ||= parent?.turned;
    parent?.children.push(item);
    items.push(item);
    insides.push(limitsInside(item));
  }
  for (const item of items.toReversed()) if (item.parent) item.parent.last = Math.max(item.parent.last, item.last);

  const backdrop = backdropOf(items, scene.view);
  const buried = (item: Item) => backdrop && !related(backdrop, item) && isAbove(backdrop, item);
  const shown = items.filter((item) => item.seen && !item.ghost && !item.moving && !buried(item));
  return { view: scene.view, scroll: scene.scroll, cut: scene.cut, items, shown, main };
}
