// Turns a native tree into the nodes of an observation: names controls, drops wrappers, works out what shows.
import {
  area,
  type Box,
  bottom,
  boxOf,
  encloses,
  type Insets,
  inset,
  intersect,
  type Size,
} from "../../../src/core/geometry.js";
import type { UiNode, Visibility } from "../../../src/core/observation.js";
import { type NativeElement, type NativeTree, within, withoutDefaults } from "./element.js";

/** A bar covers a scroller's edge if it spans this share of its width. */
const SPANS = 0.8;

interface Flattened {
  /** A node's handle is its index. */
  nodes: UiNode[];
  /** By index: the part of the node that is not scrolled away or beneath a bar. */
  showing: (Box | undefined)[];
}

/** A finger needs this many points of a control. */
const SLIVER = 8;

const isWords = (element: NativeElement): boolean =>
  element.name !== "" && !element.actionable && !element.unseen && /^(text|heading|generic|img)$/.test(element.role);

/** The text in an element, except that of other controls. Text comes before the labels of images. */
function wordsIn(element: NativeElement): NativeElement[] {
  const own = (each: NativeElement): NativeElement[] => (each.actionable ? [] : [each, ...each.children.flatMap(own)]);
  const words = element.children
    .flatMap(own)
    .filter((each) => isWords({ ...each, unseen: each.unseen && !element.unseen }));
  return [...words.filter((each) => each.role !== "img"), ...words.filter((each) => each.role === "img")];
}

/** Drops empty wrappers and repeats of a parent's name, and names an unnamed control after the text on it. */
function simplify(element: NativeElement, holder?: NativeElement): NativeElement[] {
  const self = { ...element };
  const row = self.actionable || self.role === "listitem";
  if (row && !self.editable && !self.name) self.name = wordsIn(self)[0]?.name ?? "";
  if (self.checked !== undefined && !self.name && holder?.role !== "list") self.name = holder?.name ?? "";
  if (self.role === "generic" && self.name && self.children.length === 0 && !self.scrollable) self.role = "text";

  const repeats = !self.actionable && self.name === holder?.name && /^(text|generic|img)$/.test(self.role);
  const silent = self.role === "generic" && !self.name && !self.scrollable;
  const ornament = holder?.actionable && !self.actionable && self.role === "img" && !self.name;
  const chevron = holder?.role === "listitem" && self.role === "button" && self.disabled && self.unseen;
  const kept = !(repeats || silent || ornament || chevron) || self.scrollable;
  self.children = self.children.flatMap((child) => simplify(child, kept ? self : holder));
  if (!kept) return self.children;

  const [only] = self.children;
  // A clickable frame round a switch is the switch.
  if (self.role === "button" && self.children.length === 1 && only?.checked !== undefined) {
    return [{ ...only, name: only.name || self.name || (holder?.name ?? ""), box: self.box }];
  }
  if (self.children.some((child) => child.name === self.value)) self.value = undefined;
  // An unnamed frame round other controls is usually clickable only to keep touches from passing through it.
  const backdrop = self.role === "button" && !self.name && self.children.some((child) => child.actionable);
  if (self.role === "generic" || backdrop) self.role = "group";
  return [self];
}

/** What is left of a scroller's box between the bars that lie across it. */
function between(box: Box, bars: readonly NativeElement[]): Box | undefined {
  let [top, end] = [box.y, bottom(box)];
  for (const { box: bar } of bars.filter((each) => (intersect(each.box, box)?.width ?? 0) > box.width * SPANS)) {
    if (bar.y + bar.height / 2 < box.y + box.height / 2) top = Math.max(top, bottom(bar));
    else end = Math.min(end, bar.y);
  }
  return end > top ? { ...box, y: top, height: end - top } : undefined;
}

/** A control that is scrolled so far off that a finger has no room on what is left of it. */
function isSliver({ box, actionable }: NativeElement, view: Box, safe: Box): boolean {
  const crosses = (y: number) => box.y <= y && bottom(box) >= y;
  const atEdge = [view.y, bottom(view), safe.y, bottom(safe)].some(crosses);
  const top = Math.max(box.y, view.y, safe.y);
  return actionable === true && atEdge && Math.min(bottom(box), bottom(view), bottom(safe)) - top < SLIVER;
}

/** Hidden nodes are included. */
export function flatten(tree: NativeTree, viewport: Size, insets?: Insets): Flattened {
  const safe = insets ? inset(boxOf(viewport), insets) : boxOf(viewport);
  const elements = tree.elements.flatMap((element) => simplify(element));
  const shown = within(elements).filter((each) => !each.unseen);
  const modal = shown.findLast((each) => each.modal);
  const inModal = new Set(modal && within([modal]));
  const flat: Flattened = { nodes: [], showing: [] };

  const visibilityOf = (element: NativeElement, part: Box | undefined, scrolls: boolean): Visibility => {
    if (area(element.box) === 0) return "hidden";
    if (modal && !inModal.has(element) && !within(element.children).includes(modal)) return "blocked";
    if (!part) return scrolls || !element.unseen ? "offscreen" : "hidden";
    if (tree.keyboard && encloses(tree.keyboard, part)) return "covered";
    if (!element.unseen || within(element.children).some((each) => !each.unseen)) return "visible";
    // XCUITest calls an element invisible when its middle is, although an edge may show.
    return scrolls && (tree.keyboard || !encloses(part, element.box, 1)) ? "offscreen" : "hidden";
  };

  const add = (element: NativeElement, view: Box | undefined, scrolls: boolean, parent?: UiNode): void => {
    const { children, unseen, clips, bar, ...facts } = element;
    let part = view && intersect(view, element.box);
    if (clips && part) {
      const inside = new Set(within(children));
      const over = shown.filter((each) => each.bar && !inside.has(each) && inModal.has(each) === inModal.has(element));
      part = between(part, over) ?? part;
    }
    const gone = scrolls && view && isSliver(element, view, safe);
    const visibility = visibilityOf(element, gone ? undefined : part, scrolls);
    const node = withoutDefaults<UiNode>({
      ...facts,
      handle: String(flat.nodes.length),
      parent: parent?.handle,
      visibility,
    });
    flat.nodes.push(node);
    flat.showing.push(part);
    const listed = visibility === "hidden" ? parent : node;
    for (const child of children)
      add(child, clips ? part : view, scrolls || (clips === true && visibility !== "hidden"), listed);
  };
  for (const element of elements) add(element, boxOf(viewport), false);
  return flat;
}
