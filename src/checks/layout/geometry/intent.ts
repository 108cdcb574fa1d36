// Signs that an author meant it: by role, by name, or by how the thing is built.

import { area, type Box, bottom, encloses, grow, intersect, overlapArea, right } from "../../../core/geometry.js";
import { groupsByKey } from "../../../core/group-by.js";
import { TOP_LAYER } from "../../../core/layout-facts.js";
import { BAR, LARGEST_ROUND, POPUP, ROW, SHARE, STACKED } from "../../../heuristics/layout-limits.js";
import { ARROW, NAMES, NOTICE } from "../../../heuristics/layout-words.js";
import { descendants, type Item, isOutOfFlow, isText, type Layout, oncePerLayout } from "./layout.js";
import { namedAs } from "./names.js";

const isNamedPopup = namedAs(...NAMES.popup);
/** A toast has one of these roles. So has a label in the corner of a card, which is not fixed. */
const isLive = namedAs(...NAMES.live);
/** What libraries put in a placed wrapper that has no name. */
const isNamedWrapped = namedAs(...NAMES.wrappedPopup);
const MAX_FIELDS = 100;
const CODE = /^(pre|code|samp)$/;

const isNamedDialog = namedAs(...NAMES.dialog);
const isNamedLocked = namedAs(...NAMES.locked);
const isNamedNavigation = namedAs(...NAMES.navigation);
const isCarousel = namedAs(...NAMES.carousel);
const isNamedMoving = namedAs(...NAMES.moving);
const isScroller = namedAs(...NAMES.scroller);
const isNamedCanvas = namedAs(...NAMES.canvas);

/** A script moves content by a transform or an offset, so what it moves has one. */
const isPlaced = (item: Item): boolean => Boolean(item.anchors || item.shifted) || isOutOfFlow(item);
const holdsPlaced = ({ children }: Item): boolean =>
  children.some((child) => isPlaced(child) || child.children.some(isPlaced));
/** Several elements of one sort, of which a show has one in view. */
const holdsSlides = ({ children: [first, second] }: Item): boolean =>
  Boolean(first && second && first.tag === second.tag && !isText(first) && first.flow !== "inline");

export const isMenu = namedAs(...NAMES.menu);
export const isWaiting = namedAs(...NAMES.loading);
export const isLocked = (item: Item): boolean => item.disabled || isNamedLocked(item);
export const isDialog = (item: Item): boolean => item.tag === "dialog" || isNamedDialog(item);
export const isCode = (item: Item): boolean => CODE.test(item.tag);
export const isChip = namedAs(...NAMES.chip);
export const isSliding = (item: Item): boolean =>
  item.tag === "marquee" ||
  isCarousel(item) ||
  (isNamedMoving(item) && (isPlaced(item) || holdsPlaced(item) || [item, ...item.children].some(holdsSlides)));
/** A user or a script scrolls or drags its content. */
export const isPanned = (item: Item): boolean =>
  item.editable || isScroller(item) || ((item.draggable || isNamedCanvas(item)) && holdsPlaced(item));

/** A sheet over the whole viewport may leave out a scroll bar. */
export const coversView = (box: Box, view: Box): boolean => encloses(box, view, 20);

/** It lies along the top or bottom of the viewport. */
export function isBar({ box }: Item, view: Box): boolean {
  const atTop = box.y <= view.y + BAR.fromTop;
  const header = atTop && box.width >= view.width * SHARE.nearlyAll;
  const docked = atTop || bottom(box) >= bottom(view) - BAR.fromBottom;
  return docked && box.height <= Math.max(BAR.height, view.height * (header ? BAR.headerShare : BAR.share));
}

/** Suggestions start just below their field, and are about as wide. */
function hangsFrom({ box }: Item, { box: field }: Item): boolean {
  const gap = box.y - bottom(field);
  const wide = box.width >= field.width * SHARE.wide && box.width <= field.width * 2;
  const near = gap >= -2 && gap <= POPUP.belowField && Math.abs(box.x - field.x) <= POPUP.besideField;
  return near && wide && box.height >= POPUP.suggestionsHeight;
}

function isWrapped(item: Item, view: Box): boolean {
  const { parent, box } = item;
  if (!parent || parent.popup || !isOutOfFlow(parent) || !isNamedWrapped(item)) return false;
  return !parent.fill && encloses(box, parent.box, 16) && box.width < view.width * SHARE.nearlyAll;
}

/** A card with a shadow that is fixed over a part of the page, by itself or in a clear list of them, as a toast is. */
function isToast(item: Item, view: Box): boolean {
  const { parent, box, tag } = item;
  const listed = parent?.position === "fixed" && !parent.fill && !isOutOfFlow(item);
  if (!(listed || item.position === "fixed") || !item.shadow || !item.fill || item.is) return false;
  if (/^(nav|header|footer)$/.test(tag) || isNamedNavigation(item)) return false;
  const isNarrow = box.width < view.width * SHARE.most || (listed && tag === "li");
  return isNarrow && isCard(box) && box.height < view.height / 2 && Math.max(box.width, box.height) > LARGEST_ROUND;
}

const isCard = ({ width, height }: Box): boolean => width >= POPUP.card.width && height >= POPUP.card.height;

/** Whether an item is a menu, a dialog or the like. Its ancestors and earlier siblings, and the `fields` before it, are known. */
export function floats(item: Item, view: Box, fields: readonly Item[]): boolean {
  if (isToast(item, view)) return true;
  if (!isOutOfFlow(item)) return isWrapped(item, view);
  if (item.tag === "dialog" || item.z === TOP_LAYER) return true;
  // A bar of navigation is often called a menu.
  const navigation = item.position === "fixed" && isBar(item, view) && item.box.y <= view.y && isNamedNavigation(item);
  if (navigation) return false;
  if (isLive(item) && (item.position === "fixed" || item.shadow || item.box.height >= POPUP.toastHeight)) return true;
  if (isNamedPopup(item) || item.expanded || item.parent?.expanded || item.parent?.tag === "details") return true;
  if (item.parent?.children.slice(-3).some((sibling) => sibling.expanded)) return true;
  if (item.z && fields.slice(-MAX_FIELDS).some((field) => hangsFrom(item, field))) return true;
  if (/^(ul|ol|menu)$/.test(item.tag) && item.parent?.tag === "li") return true;
  return item.position === "absolute" && Boolean(item.shadow) && isCard(item.box);
}

/** A control beside it, or around it, says that it has opened it. */
export const isOpened = ({ parent }: Item): boolean =>
  Boolean(parent?.expanded || parent?.children.some((sibling) => sibling.expanded));

/** Two boxes laid over each other on purpose, as the slides of a show or the sides of a card are. */
export const coincide = (a: Box, b: Box): boolean => encloses(a, b, 4) && encloses(b, a, 4);

/** Whether these are panels side by side, of which a window shows some at a time. */
export function isTrack({ children }: Item, window: Box): boolean {
  const panels = children.filter((child) => child.text === undefined && child.box.height >= STACKED.panel);
  const [first] = panels;
  if (!first || panels.length < 2) return false;
  const alike = panels.every(({ box }) => Math.abs(box.width - first.box.width) < 2 && box.y < bottom(first.box));
  return alike && panels.some(({ box }) => box.x >= right(window) - 1 || right(box) <= window.x + 1);
}

/** A bar that goes away once it is answered. */
export const isNotice = (layout: Layout, bar: Item): boolean =>
  descendants(layout, bar).some((item) => item.seen && NOTICE.test(item.text ?? ""));

const arrowsOf = oncePerLayout(({ shown }) =>
  shown.filter((item) => item.arrow || (item.control && ARROW.test(item.text ?? ""))),
);

/** Arrows beside a window move the row in it. `line` leads from what is cut off up to the window. */
export function hasArrows(layout: Layout, line: Item[], window: Item): boolean {
  if (!line.some(({ flow, parent }) => flow && flow !== "inline" && (parent?.children.length ?? 0) >= ROW.leastItems))
    return false;
  return arrowsOf(layout).some(({ box }) => intersect(box, grow(window.box, STACKED.arrowReach)));
}

/** Cards of one sort, placed nearly on top of each other. */
export function isPile(lower: Item, upper: Item): boolean {
  const alike = lower.tag === upper.tag && [lower, upper].every((card) => isOutOfFlow(card) && card.fill);
  const shared = overlapArea(lower.box, upper.box);
  return alike && upper.box.height >= STACKED.card && shared >= Math.max(area(lower.box), area(upper.box)) * SHARE.most;
}

const textsOf = oncePerLayout(({ shown }) => groupsByKey(shown.filter(isText), ({ text = "" }) => text));

/** A second copy of a text in the same place, as for stars filled in part or a label in two colours. */
export function twinOf(layout: Layout, text: Item): Item | undefined {
  return textsOf(layout)
    .get(text.text ?? "")
    ?.find((other) => other !== text && coincide(other.box, text.box));
}
