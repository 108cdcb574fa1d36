// Which items meet, and which of them are meant to. Shared by the checks of overlap and of obscured controls.

import { area, type Box, bottom, encloses, intersect, right, shift } from "../../../core/geometry.js";
import type { Vantage } from "../../../core/layout-facts.js";
import { FILL, LARGEST_ROUND, POPUP, SHARE, SIDE_BAR, STACKED } from "../../../heuristics/layout-limits.js";
import { cancels } from "../../../heuristics/scenario-words.js";
import type { Exemption } from "../../check.js";
import { coincide, isBar, isNotice, isOpened, isPile, isSliding, isWaiting } from "./intent.js";
import {
  branches,
  type Item,
  isControl,
  isOutOfFlow,
  isText,
  type Layout,
  lineage,
  oncePerLayout,
  related,
} from "./layout.js";
import { inkBoxes, Neighbours } from "./neighbours.js";
import { isAbove } from "./stacking.js";

export interface Collision {
  under: Item;
  over: Item;
  /** The lineage of each, up to the ancestor that they share. */
  underLine: Item[];
  overLine: Item[];
  /** Where they meet, in the present place of `under`. */
  pieces: Box[];
  /** Set when `over` is in a fixed bar, from under which `under` cannot be scrolled. */
  vantage?: Vantage;
  exemption?: string;
}

const MIN_DEPTH = 2;

/** A button that stands by itself in a corner of the viewport, such as one that leads back to the top. */
export const isFloating = ({ position, box }: Item): boolean =>
  position === "fixed" && Math.max(box.width, box.height) <= LARGEST_ROUND;
export const isPinned = (item: Item): boolean => lineage(item).some((at) => at.plane === at && at.position === "fixed");

const isOpaque = (item: Item): boolean => (item.fill ?? 0) >= FILL.solid && !item.fades;
const isContent = (item: Item): boolean => item.text !== undefined || item.is !== undefined;
const draws = (item: Item): boolean => isContent(item) || (item.fill ?? 0) >= FILL.solid;

function scrollsAtRest(layout: Layout, plane: Item): boolean {
  const scrollers = lineage(plane.parent).flatMap((item) => item.scroll ?? []);
  return [layout.scroll, ...scrollers].every(({ x, y }) => x === 0 && y === 0);
}

/** It may be held at the far end of its scroller, as a last column or a row of buttons is. */
function sticksAtEnd({ view }: Layout, { box, parent }: Item): boolean {
  const scroller = lineage(parent).find((item) => item.scroll);
  const port = scroller?.box ?? view;
  const across = scroller?.scroll?.maxX && box.width < port.width * SHARE.most;
  return Boolean(across) || box.y >= port.y + port.height / 2;
}

/** A sticky element that nothing has scrolled past stands where the flow put it, unless it sticks to the far end. */
function planeOf(layout: Layout, { plane }: Item): Item | undefined {
  const resting = plane?.position === "sticky" && !sticksAtEnd(layout, plane) && scrollsAtRest(layout, plane);
  return resting && plane.parent && !plane.scroll ? planeOf(layout, plane.parent) : plane;
}

/** A popup may lie over anything, if it has a panel to stand on. A page may lie over one that is closed. */
function floatsAbove({ under, over, overLine, underLine, vantage }: Collision): boolean {
  if (under.popup === over.popup) return false;
  if (vantage) return true;
  const bare = (line: Item[]) => line.every((item) => !item.fill && !item.shadow);
  if (over.popup) return !bare(overLine) || !isText(over);
  const menu = under.popup as Item;
  if (bare(underLine)) return !isText(over) && over.is !== "media";
  const patch = over.position === "absolute" && area(over.box) < area(menu.box) / 2;
  return !(isOpened(menu) || patch) || overLine.some((item) => item.fill && encloses(item.box, menu.box, 4));
}

/** Portraits or cards of one size, each pulled over the one before. */
function isFan(lower: Item, upper: Item): boolean {
  const { width, height } = upper.box;
  const same = lower.tag === upper.tag && Math.abs(lower.box.width - width) + Math.abs(lower.box.height - height) < 2;
  return (
    same && Boolean(upper.shifted || lower.shifted) && Math.abs(width - height) <= width / 4 && width <= LARGEST_ROUND
  );
}

const hasField = (item: Item): boolean => item.is === "field" || item.children.some(hasField);

/** A form that opens over all of a bar and takes its place, as a search does. Bare text would mix with the bar's. */
const takesOver = ({ over, overLine }: Collision, bar: Item): boolean =>
  !isText(over) &&
  overLine.some(
    (form) => form.position === "absolute" && encloses(form.box, bar.box, 4) && form.children.some(hasField),
  );

const saysCancel = (item: Item): boolean => cancels(item.text ?? "") || item.children.some(saysCancel);

/** A placed panel with a form that can be cancelled is a dialog, whatever it is called. */
const isUnderForm = ({ overLine, vantage }: Collision): boolean =>
  !vantage &&
  overLine.some(
    (panel) =>
      isOutOfFlow(panel) &&
      isOpaque(panel) &&
      panel.box.height >= POPUP.formHeight &&
      hasField(panel) &&
      saysCancel(panel),
  );

export const COLLISION_EXEMPTIONS: Exemption[] = [
  { name: "popup", means: "A menu, a dialog or the like lies over the page." },
  { name: "loading", means: "One of them is a loading indicator." },
  { name: "carousel", means: "They are slides, or the sides of a card." },
  { name: "pile", means: "They are portraits or cards that are stacked on purpose." },
];

function exemptionOfCollision(collision: Collision): string | undefined {
  if (floatsAbove(collision) || isUnderForm(collision)) return "popup";
  const { underLine, overLine } = collision;
  const both = [...underLine, ...overLine];
  if (both.some(isWaiting)) return "loading";
  if (both.some((item) => isOutOfFlow(item) && isSliding(item))) return "carousel";
  const [lower, upper] = [underLine.at(-1), overLine.at(-1)];
  const common = upper?.parent;
  if (!lower || !upper || !common) return undefined;
  if (isFan(lower, upper) || isPile(lower, upper)) return "pile";
  if (takesOver(collision, common)) return "popup";
  if (isSliding(common) && [lower, upper].some((item) => isOutOfFlow(item) || item.shifted)) return "carousel";
  // Two boxes of one size, both with content.
  const filled = [lower, upper].every((item) => item.children.length > 0) && upper.box.height >= STACKED.layer;
  return filled && coincide(lower.box, upper.box) && isContentful(upper) ? "carousel" : undefined;
}

const isContentful = (item: Item): boolean => isContent(item) || item.children.some(isContentful);

function collide(a: Item, b: Item, pieces: Box[], vantage?: Vantage): Collision[] {
  const deep = pieces.filter(({ width, height }) => width >= MIN_DEPTH && height >= MIN_DEPTH);
  if (deep.length === 0) return [];
  const [under, over] = isAbove(a, b) ? [b, a] : [a, b];
  if (vantage && under !== a) return [];
  const [underLine, overLine] = branches(under, over);
  const collision = { under, over, underLine, overLine, pieces: deep, vantage };
  return [{ ...collision, exemption: exemptionOfCollision(collision) }];
}

/** What stays under a fixed bar when everything is scrolled as far from it as it goes. */
function underBars(layout: Layout, content: Item[], drawn: Item[]): Collision[] {
  const { view, scroll } = layout;
  const inBar = ({ plane, popup }: Item) => plane?.position === "fixed" && !popup && isBar(plane, view);
  const fixed = drawn.filter(inBar);
  const notices = [...new Set(fixed.flatMap(({ plane }) => plane ?? []))].filter((bar) => isNotice(layout, bar));
  const bars = fixed.filter(({ plane }) => plane && !notices.includes(plane));
  if (bars.length === 0) return [];
  const neighbours = new Neighbours(bars);
  const atTop = ({ plane }: Item) => plane !== undefined && bottom(plane.box) < view.y + view.height / 2;
  return content.flatMap((item) => {
    const planes = item.plane ? lineage(item).filter((at) => at.scroll || at.plane === at) : [];
    if (planes.some((plane) => plane.position === "sticky" || !plane.scroll)) return [];
    const scrolls = [
      ...planes.flatMap((plane) => plane.scroll ?? []),
      ...(planes.at(-1)?.position === "fixed" ? [] : [scroll]),
    ];
    const up = scrolls.reduce((sum, { y }) => sum + y, 0);
    const down = scrolls.reduce((sum, { y, maxY }) => sum + maxY - y, 0);
    // A locked page says nothing of how far it would scroll.
    const locked = down + up === 0 && bottom(layout.items[0]?.box ?? view) > bottom(view) + 2;
    return (locked ? (["start"] as const) : (["start", "end"] as const)).flatMap((to) => {
      const dy = to === "start" ? up : -down;
      if (item.box.y + dy > bottom(view) || bottom(item.box) + dy < view.y) return [];
      const boxes = inkBoxes(item).map((box) => shift(box, 0, dy));
      const met = neighbours.meeting(boxes, (bar) => atTop(bar) === (to === "start") && !related(bar, item));
      return [...met].flatMap(([bar, pieces]) =>
        collide(
          item,
          bar,
          pieces.map((piece) => shift(piece, 0, -dy)),
          { to },
        ),
      );
    });
  });
}

/** A floating button lies on a fixed control, or a small placed box does before anything has been scrolled. */
function landsOnFixed({ scroll, view }: Layout, box: Item, control: Item): boolean {
  if (!isControl(control)) return false;
  const placed = !box.plane && scroll.y === 0 && box.position === "absolute" && area(box.box) < area(view) / 5;
  const floating = box.plane && isFloating(box.plane) && control.plane && !isFloating(control.plane);
  return Boolean(placed || floating) && isPinned(control) && isAbove(box, control);
}

/** A fixed side bar lies on a column that makes room for most of it. An open drawer is given no room, or little. */
function outgrowsGutter({ view }: Layout, bar: Item, content: Item): boolean {
  const gaps = (box: Box) => [box.x - view.x, right(view) - right(box)];
  const side = gaps(bar.box).findIndex((gap) => Math.abs(gap) < SIDE_BAR.fromSide);
  if (side < 0 || bar.box.width > view.width * SIDE_BAR.share || isPinned(content) || !isAbove(bar, content))
    return false;
  return lineage(content).some(({ box }) => {
    const [near = 0, far = 0] = side === 0 ? gaps(box) : gaps(box).reverse();
    return far < SIDE_BAR.gutter && near >= Math.max(far + SIDE_BAR.gutter, bar.box.width / 2) && near < bar.box.width;
  });
}

function underSideBars(layout: Layout, content: Item[], drawn: Item[]): Collision[] {
  const bars = drawn.filter((item) => item.position === "fixed" && item.box.height >= layout.view.height * SHARE.tall);
  return bars.flatMap((over) =>
    content.flatMap((under) => {
      if (!intersect(under.box, over.box) || !isText(under) || !outgrowsGutter(layout, over, under)) return [];
      const pieces = inkBoxes(under).flatMap((box) => intersect(box, over.box) ?? []);
      const [underLine, overLine] = branches(under, over);
      return pieces.length > 0 ? { under, over, underLine, overLine, pieces } : [];
    }),
  );
}

function findCollisions(layout: Layout): Collision[] {
  const drawn = layout.shown.filter(draws);
  const content = drawn.filter(isContent);
  // The box of an inline element spans all its lines, and says little of where it draws.
  const solid = drawn.filter((item) => item.flow !== "inline" || !wraps(item));
  const neighbours = new Neighbours(solid);
  const direct = solid.filter(isContent).flatMap((item) => {
    const plane = planeOf(layout, item);
    const met = neighbours.meeting(
      inkBoxes(item),
      (other) =>
        (!isContent(other) || other.index > item.index) &&
        !related(item, other) &&
        (planeOf(layout, other) === plane || landsOnFixed(layout, other, item) || landsOnFixed(layout, item, other)),
    );
    return [...met].flatMap(([other, pieces]) => collide(item, other, pieces));
  });
  return [...direct, ...underBars(layout, content, solid), ...underSideBars(layout, content, solid)];
}

export function wraps(item: Item): boolean {
  if (item.lines) return item.lines.some((line) => line.y >= (item.lines?.[0]?.y ?? 0) + line.height / 2);
  const texts = item.children.filter(isText);
  const tallest = Math.max(...item.children.map(({ box }) => box.height));
  return (
    item.children.some((child) => (child.flow === "inline" || texts.includes(child)) && wraps(child)) ||
    (item.children.length > 1 && item.box.height > tallest * 1.7)
  );
}

export const collisionsOf = oncePerLayout(findCollisions);

/** The outermost opaque box of a lineage that lies behind all of the pieces. */
export const backing = (line: Item[], pieces: Box[]): Item | undefined =>
  line.findLast((item) => isOpaque(item) && pieces.every((piece) => encloses(item.box, piece, 1)));
