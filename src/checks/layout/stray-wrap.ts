// stray-wrap: the last item of a row of controls or logos has dropped onto a line of its own.

import { firstThatHolds } from "../../core/first-that-holds.js";
import { type Box, bottom, right, union } from "../../core/geometry.js";
import { OWN_LINE, ROW, SHARE } from "../../heuristics/layout-limits.js";
import { INK } from "../../heuristics/thresholds.js";
import { expectMeasure } from "../assertion.js";
import { blame, NARROWS } from "./blame.js";
import { layoutCheck } from "./check.js";
import type { LayoutCandidate } from "./faults.js";
import { wraps } from "./geometry/collisions.js";
import { isChip } from "./geometry/intent.js";
import { descendants, type Item, isOutOfFlow, isText, type Layout } from "./geometry/layout.js";
import { component } from "./geometry/signature.js";
import { called, px, sentence } from "./wording.js";

/** Taller things are cards, and a grid of cards may end on any count. */
const MAX_ITEM_HEIGHT = 80;
const MAX_LOGO_HEIGHT = 120;
/** Longer rows are clouds and lists, which are meant to wrap. */
const MAX_ITEMS = 14;

interface WrappingRow {
  holder: Item;
  /** Its items, line by line. */
  lines: Item[][];
}

const isSeparator = ({ text }: Item): boolean => text !== undefined && !/[\p{L}\p{N}]/u.test(text);
const level = (a: Box, b: Box): boolean =>
  Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y) > Math.min(a.height, b.height) / 2;

function isLogo(layout: Layout, item: Item): boolean {
  if (item.box.height > MAX_LOGO_HEIGHT || !(item.flow || item.is === "media")) return false;
  const inside = [item, ...descendants(layout, item)];
  return inside.some(({ is }) => is === "media") && !inside.some(isText);
}

function rowOf(layout: Layout, holder: Item): WrappingRow | undefined {
  if (holder.children.length < ROW.leastItems || holder.children.length > MAX_ITEMS * 2) return undefined;
  const items = holder.children.filter((item) => item.seen && !item.ghost && !isOutOfFlow(item) && !isSeparator(item));
  if (items.length < ROW.leastItems || items.length > MAX_ITEMS) return undefined;
  const fits = (item: Item) => item.flow && item.box.height <= MAX_ITEM_HEIGHT;
  // Words between the items make it a sentence, though a row may start with a label.
  const isLabel = (item: Item, index: number) => index === 0 && (item.text?.length ?? Infinity) <= ROW.labelLength;
  if (!items.every((item, index) => fits(item) || isLabel(item, index) || isLogo(layout, item))) return undefined;
  const members = items.filter(
    (item) => item.tag === "li" || [item, ...descendants(layout, item)].some(({ is }) => is),
  );
  if (members.length < Math.max(2, items.length - 1)) return undefined;
  const lines: Item[][] = [];
  for (const item of items) {
    const line = lines.at(-1);
    if (line?.some((other) => level(other.box, item.box))) line.push(item);
    else lines.push([item]);
  }
  return { holder, lines };
}

const rowsOf = (layout: Layout): WrappingRow[] => layout.shown.flatMap((item) => rowOf(layout, item) ?? []);

/** How many items of each row are past its first line. Between a width with none and one with several lies a stray. */
export function wrapCounts(layout: Layout): [handle: string, wrapped: number][] {
  return rowsOf(layout).map(({ holder, lines }) => [holder.handle, lines.slice(1).flat().length]);
}

function isFact(layout: Layout, item: Item): boolean {
  const inside = [item, ...descendants(layout, item)];
  const hasIcon = inside.some(({ is }) => is === "icon" || is === "media");
  return hasIcon && inside.some(isText) && inside.every(({ is }) => is !== "control" && is !== "field");
}

function strayOf(layout: Layout, { holder, lines }: WrappingRow): LayoutCandidate | undefined {
  const [first = [], [stray, another] = []] = lines;
  if (lines.length !== 2 || !stray || another || (stray.flow === "inline" && wraps(stray))) return undefined;
  const listed = stray.tag === "li" || holder.tag === "nav" || first.some((item) => item.is === "field");
  if (first.length < (listed ? 2 : 3)) return undefined;
  const used = first.map((item) => item.box).reduce(union);
  const room = (holder.flow === "inline" ? holder.parent : holder)?.box ?? holder.box;
  const gaps = (used.width - first.reduce((sum, item) => sum + item.box.width, 0)) / (first.length - 1);
  if (stray.box.y < bottom(used) - stray.box.height / 2) return undefined;
  const padding = Math.min(used.x - room.x, right(room) - right(used));
  const spare = room.width - (used.width + gaps + stray.box.width);
  const even = first.every((item) => Math.abs(item.box.width - stray.box.width) < 1);
  const filled = used.width >= room.width - 2 * Math.min(padding, 32) - 2;
  // An automatic margin sets it apart from the row on one line too.
  const isApart =
    stray.flow === "item" &&
    used.x - room.x < OWN_LINE.padding &&
    stray.box.x - room.x > 2 * OWN_LINE.padding &&
    right(room) - right(stray.box) <= used.x - room.x + 1 &&
    right(used) < right(stray.box) - 1;
  const exemption = firstThatHolds({
    chips: [holder, ...lines.flat()].some(isChip),
    facts: lines.flat().every((item) => isFact(layout, item)),
    "own-line":
      isApart ||
      stray.box.width >= room.width * SHARE.wide ||
      spare > OWN_LINE.spare ||
      (spare > 2 * padding + OWN_LINE.beyondPadding && padding < OWN_LINE.padding),
    grid: even && stray.box.width > OWN_LINE.cellWidth && (filled || first.length === 2),
  });
  return {
    kind: "stray-wrap",
    variant: "last",
    key: component(holder),
    size: first.length,
    share: 1 / (first.length + 1),
    exemption,
    subject: stray.handle,
    area: stray.box,
    named: [stray.handle, holder.handle],
    blame: blame(holder, [...NARROWS, "flex-wrap"]),
  };
}

export const strayWrap = layoutCheck({
  kind: "stray-wrap",
  severity: "low",
  means: "The last item of a row has wrapped onto a line of its own.",
  exemptions: [
    { name: "chips", means: "Tags, chips and breadcrumbs are meant to wrap." },
    { name: "facts", means: "Texts that each follow an icon, with no control among them, wrap as words do." },
    { name: "own-line", means: "The item was given a line of its own, or would have fitted and was put there." },
    { name: "grid", means: "Equal cells that are few, or fill the line, are the columns of a grid." },
  ],
  assert: (test) => expectMeasure(test, "wrapsAlone", "toBe(false)", [test.other]),
  propose: (layout) => rowsOf(layout).flatMap((row) => strayOf(layout, row) ?? []),
  isShown: (_fault, { shown }) => shown >= INK.control,

  describe: ({ elements: [stray, row], size }) => ({
    severity: "low",
    summary: sentence(`${called(stray)} wraps onto a line of its own, below the rest of its row`),
    measured: `${size} items on the first line and 1 on the second, in ${px(row?.box.width ?? 0)}`,
    expected: "the row stays on one line, or breaks evenly",
  }),
});
