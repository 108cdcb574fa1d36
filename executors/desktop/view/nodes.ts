// From a window's accessibility tree to the flat list of nodes that an observation holds.
import { type Box, bottom, boxOf, intersect, shift } from "../../../src/core/geometry.js";
import type { UiNode, Visibility } from "../../../src/core/observation.js";
import { NOWHERE, within } from "../../shared/native/element.js";
import type { RawElement } from "../protocol.js";
import { describe, isControl, labelIn, type NodeDescription } from "./describe.js";
import type { WindowPlacement } from "./placement.js";
import { positionOf, type ScrollBars, scrollBarsOf } from "./scrollers.js";

/** A popup's window and its menu differ in width plus height by their borders, at most this much. */
const POPUP_BORDERS = 6;

/** A node with what it was made from. */
export interface NodeEntry {
  node: UiNode;
  element: RawElement;
  tracks?: ScrollBars;
  /** It is the control that opened the menu that is open. */
  opens?: boolean;
  /** It is in a menu that is open. */
  inMenu?: boolean;
}

interface NodeContext {
  parent?: NodeEntry;
  /** The part of the window in which its children can show. */
  clip: Box;
  /** The nearest scroller with more content than it shows, and whether the walk has reached the part that shows. */
  scroller?: { box: Box; reached: boolean };
  hidden: boolean;
  inMenu: boolean;
  toWindow(bounds: Box): Box;
}

interface NodeOptions {
  all?: boolean;
  /** Where the window's popups really are, in points, for a toolkit that misplaces them. */
  popups?: readonly Box[];
}

const isOpenList = (element: RawElement, parent?: RawElement): boolean =>
  element.visible &&
  element.bounds !== undefined &&
  (element.role === "menu" || (element.role === "list" && parent?.role === "combo_box"));

/** In GTK 3 a menu's title holds its items itself. */
const holdsOpenMenu = (element: RawElement): boolean =>
  element.children.some(
    (child) =>
      isOpenList(child, element) || (element.nativeRole === "menu" && element.role === "menu_item" && child.bounds),
  );

export const hasOpenMenu = (top: RawElement): boolean => within(top.children).some((element) => isOpenList(element));

/** GTK 4 wraps the button that opens a menu in another, which has the right size and takes no press. */
function unwrapped(element: RawElement): RawElement {
  const [inner, ...rest] = element.children;
  if (!inner || !isControl(element) || element.actions.length > 0 || inner.role !== "button") return element;
  if (element.role !== "button" && element.role !== "combo_box") return element;
  const { role, bounds, expanded, description = inner.description } = element;
  return { ...inner, role, bounds, expanded, description, children: [...inner.children, ...rest] };
}

function movedToPopup(menu: Box, context: NodeContext, popups: readonly Box[]): NodeContext["toWindow"] {
  const reported = context.toWindow(menu);
  const real = popups.find(
    (popup) => Math.abs(popup.width - reported.width) + Math.abs(popup.height - reported.height) <= POPUP_BORDERS,
  );
  return real
    ? (bounds) => shift(context.toWindow(bounds), real.x - reported.x, real.y - reported.y)
    : context.toWindow;
}

function placeOf(element: RawElement, context: NodeContext): { box: Box; visibility: Visibility } {
  const { scroller, clip } = context;
  if (context.hidden || !element.visible) return { box: NOWHERE, visibility: "hidden" };
  if (element.bounds) {
    const box = context.toWindow(element.bounds);
    if (intersect(box, clip)) return { box, visibility: "visible" };
    return { box, visibility: scroller || context.inMenu ? "offscreen" : "hidden" };
  }
  if (!element.unplaced || !scroller) return { box: NOWHERE, visibility: "hidden" };
  // All that is known is which side of the scroller it is on.
  const y = scroller.reached ? bottom(scroller.box) : scroller.box.y - 1;
  return { box: { ...scroller.box, y, height: 1 }, visibility: "offscreen" };
}

/** Whether the text or image is only the content of the control around it. */
function isControlContent(facts: NodeDescription, element: RawElement, parent?: NodeEntry): boolean {
  if (!parent || !isControl(parent.element) || parent.node.role === "tab" || facts.actionable) return false;
  return (
    facts.role === "img" ||
    facts.role === "group" ||
    labelIn(parent.element)?.id === element.id ||
    facts.name === parent.node.name
  );
}

export function entriesOf(
  top: RawElement,
  placement: WindowPlacement,
  { all, popups = [] }: NodeOptions = {},
): NodeEntry[] {
  const entries: NodeEntry[] = [];
  const viewport = boxOf(placement.viewport);

  const visit = (raw: RawElement, outer: NodeContext, holder?: RawElement): void => {
    const element = unwrapped(raw);
    const context = { ...outer };
    if (element.bounds && isOpenList(element, holder)) {
      Object.assign(context, { inMenu: true, clip: viewport, scroller: undefined });
      context.toWindow = movedToPopup(element.bounds, outer, popups);
    }
    const { box, visibility } = placeOf(element, context);
    const tracks = scrollBarsOf(element, context.toWindow);
    const scroll = tracks && positionOf(tracks);
    const facts = describe(element) ?? (scroll && { role: "group", name: "" });
    if (facts && (all || visibility !== "hidden") && !isControlContent(facts, element, context.parent)) {
      const node: UiNode = { ...facts, handle: String(entries.length), box, visibility };
      if (context.parent) node.parent = context.parent.node.handle;
      if (scroll) node.scroll = scroll;
      const opens = holdsOpenMenu(element) && isControl(element);
      if (opens) node.expanded = true;
      context.parent = { node, element, tracks, opens, inMenu: context.inMenu };
      entries.push(context.parent);
      if (visibility === "visible" && context.scroller && element.children.length === 0)
        context.scroller.reached = true;
    }
    if (tracks) context.clip = intersect(box, context.clip) ?? NOWHERE;
    if (scroll) context.scroller = { box, reached: scroll.y === 0 };
    if (element.nativeRole === "menu" && element.role === "menu_item")
      Object.assign(context, { inMenu: true, clip: viewport });
    // GTK 3 calls the pages of all tabs visible, and the items of a closed list.
    const closed =
      element.role === "tab" ? !element.selected && !element.checked : element.role === "menu" && !element.bounds;
    const list = holder?.role === "combo_box" && element.role === "list" && !element.bounds;
    context.hidden ||= !element.visible || (closed && element.children.some((child) => !child.bounds)) || list;
    for (const child of element.children) visit(child, context, element);
  };

  const context: NodeContext = { clip: viewport, hidden: false, inMenu: false, toWindow: placement.toWindow };
  if (top.modal || top.role === "dialog" || top.role === "alert") {
    const node: UiNode = {
      handle: "top",
      role: "dialog",
      name: top.name,
      box: viewport,
      visibility: "visible",
      modal: top.modal,
    };
    context.parent = { node, element: top };
    entries.push(context.parent);
  }
  for (const child of top.children) visit(child, context);
  return entries;
}
