import { type Box, bottom, right } from "../../../core/geometry.js";
import type { DocumentLayout, LayoutPart, Side } from "../../../core/layout-facts.js";

/** Where content is cut off on one side, and by what. Without `by`, it is the viewport. */
export interface ClipLimit {
  at: number;
  by?: Item;
}
export type ClipLimits = Record<Side, ClipLimit>;

/** A part, with what follows from its ancestors. */
export interface Item extends Omit<LayoutPart, "parent"> {
  index: number;
  /** The index of its last descendant, or its own. */
  last: number;
  parent?: Item;
  children: Item[];
  /** What cuts it off for good. Whatever scrolling would show is within the limits. */
  limits: ClipLimits;
  /** The scroller or the fixed or sticky element that it moves with. Absent for the page. */
  plane?: Item;
  /** The nearest menu, dialog or the like around it, which is meant to lie over other things. */
  popup?: Item;
  /** The nearest control around it, or itself. */
  control?: Item;
  /** The part of its box that is within its limits. Absent where a user can never see it. */
  seen?: Box;
}

export interface Layout extends Omit<DocumentLayout, "parts"> {
  items: Item[];
  /** The items that draw something which a user can come to see, and that stand still. */
  shown: Item[];
  /** It is the page itself and not a frame. */
  main: boolean;
}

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

export function within(box: Box, limits: ClipLimits): Box | undefined {
  const x = Math.max(box.x, limits.left.at);
  const y = Math.max(box.y, limits.top.at);
  const width = Math.min(right(box), limits.right.at) - x;
  const height = Math.min(bottom(box), limits.bottom.at) - y;
  return width > 1.5 && height > 1.5 ? { x, y, width, height } : undefined;
}

/** Several checks ask for the same thing, which is worked out once. */
export function oncePerLayout<T>(work: (layout: Layout) => T): (layout: Layout) => T {
  const known = new WeakMap<Layout, T>();
  return (layout) => {
    const result = known.get(layout) ?? work(layout);
    known.set(layout, result);
    return result;
  };
}
