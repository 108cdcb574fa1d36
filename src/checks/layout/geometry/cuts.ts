// Content that an edge cuts off for good. Shared by the checks of clipped text and of overflow.

import { firstThatHolds } from "../../../core/first-that-holds.js";
import { type Box, bottom, intersect, union } from "../../../core/geometry.js";
import { FONT, MORE_LINK, PUSHED_ASIDE, SHARE, STACKED, TYPE } from "../../../heuristics/layout-limits.js";
import { MORE, MORE_IF_PRESSED } from "../../../heuristics/layout-words.js";
import type { Exemption } from "../../check.js";
import { hasArrows, isCode, isDialog, isPanned, isSliding, isTrack, twinOf } from "./intent.js";
import {
  descendants,
  type Item,
  isControl,
  isOutOfFlow,
  isText,
  type Layout,
  lineage,
  oncePerLayout,
  within,
} from "./layout.js";
import { beyond, type Edge, isAcross, SIDES, sideOf } from "./sides.js";

export interface Cut {
  item: Item;
  edge: Edge;
  /** What cuts it. Absent for the viewport. */
  by?: Item;
  /** The edge is that of the page's viewport, whoever does the cutting. */
  atViewport: boolean;
  /** How far it reaches past the edge, and what share of it is lost. */
  depth: number;
  share: number;
  /** The edge runs through letters, and not between lines. */
  through: boolean;
  /** What is left of it beside the edge. */
  stump: Box;
  exemption?: string;
}

const saysMore = ({ text = "", control }: Item): boolean =>
  MORE.test(text) && Boolean(control || !MORE_IF_PRESSED.test(text));

const MAX_LOGO = 200;

/** From the top of the capitals to the baseline, or to the tails of the letters that have them. */
function letters(line: Box, { fontSize = 16, text = "" }: Item): Box {
  const baseline = line.y + line.height / 2 + fontSize * TYPE.baseline;
  const [top, end] = [
    baseline - fontSize * TYPE.capitals,
    baseline + (/[gjpqy]/.test(text) ? fontSize * TYPE.tails : 0),
  ];
  return intersect(line, { ...line, y: top, height: end - top }) ?? line;
}

/** A way to the rest is offered: a collapsed control or a "more" link close by, or a fade over the last lines. */
function offersMore(layout: Layout, clipper: Item): boolean {
  const around = lineage(clipper).slice(0, 3).at(-1) ?? clipper;
  const end = bottom(clipper.box);
  const near = (item: Item) =>
    item.seen && item.box.y < end + MORE_LINK.below && bottom(item.box) > end - MORE_LINK.above;
  return descendants(layout, around).some(
    (item) =>
      near(item) &&
      (item.expanded === false ||
        (item.fades && isOutOfFlow(item)) ||
        (item.text !== undefined &&
          item.text.length <= MORE_LINK.length &&
          saysMore(item) &&
          item.index > clipper.index)),
  );
}

/** In a show of this height, a whole slide crosses the edge, and not just the caption of one that stands still. */
function slidesPast(line: Item[], height: number, edge: Edge): boolean {
  const least = height * (isAcross(edge.side) ? 0.5 : 0.8);
  return height < STACKED.card || line.some((at) => at.box.height >= least && beyond(at.box, edge) > 1);
}

export const CUT_EXEMPTIONS: Exemption[] = [
  { name: "code-sample", means: "It is in a code sample." },
  { name: "ellipsis", means: "An ellipsis, a clamp or a fade says that there is more." },
  { name: "decoration", means: "It is turned, giant, or a second copy of a text." },
  { name: "carousel", means: "It is in a slide show, a ticker or a row that arrows move." },
  { name: "panned", means: "A user or a script scrolls or drags the content, as in a map or an editor." },
  { name: "drawer", means: "It is in a panel that is parked outside." },
  { name: "show-more", means: "A control close by offers the rest." },
];

export function exemptionOfCut(
  layout: Layout,
  { item, by, edge }: Pick<Cut, "item" | "by" | "edge">,
): string | undefined {
  const across = isAcross(edge.side);
  const line = lineage(item, by?.parent);
  if (line.some(isCode)) return "code-sample";
  if (line.some((at) => at.truncates === "block" || (across && at.truncates === "line"))) return "ellipsis";
  // The box of turned text, as on a ribbon, has empty corners.
  if (item.turned || (item.fontSize ?? 0) >= FONT.giant || twinOf(layout, item)) return "decoration";
  // The page's own wrappers are called all sorts of things.
  const named = [...line, ...lineage(by?.parent).slice(0, 2)].filter(({ tag }) => tag !== "body" && tag !== "html");
  const show = named.find(isSliding);
  if (show && slidesPast(lineage(item, by), Math.min(show.box.height, by?.box.height ?? show.box.height), edge))
    return "carousel";
  if (by && [by, by.parent, by.children[0]].some((at) => at && at.tag !== "body" && isPanned(at))) return "panned";
  if (across)
    return firstThatHolds({
      carousel:
        (by && hasArrows(layout, lineage(item, by), by)) || line.some((at) => isTrack(at, by?.box ?? layout.view)),
      ellipsis: by && fadesAt(layout, by, edge),
      drawer: line.some((at) => isDrawer(at, edge, layout.view)),
    });
  if (by) return offersMore(layout, by) ? "show-more" : undefined;
  // A fixed panel may be parked with only its top showing. A dialog that fills the screen is not.
  const fillsScreen = line.some((at) => isDialog(at) && (at.seen?.height ?? 0) >= layout.view.height * SHARE.tall);
  return !fillsScreen && line.some((at) => at.position === "fixed") ? "drawer" : undefined;
}

const fadesAt = (layout: Layout, clipper: Item, edge: Edge): boolean =>
  descendants(layout, clipper).some((item) => item.fades && isOutOfFlow(item) && Math.abs(beyond(item.box, edge)) < 4);

/** A panel that is parked outside with at most its handle showing, or the page that such a panel has pushed aside. */
function isDrawer(item: Item, edge: Edge, view: Box): boolean {
  const tall = item.box.height >= STACKED.drawer && (isOutOfFlow(item) || Boolean(item.shifted));
  const pushed = item.shifted && item.box.width >= view.width * SHARE.wide && item.box.width <= view.width;
  const parked = item.box.width * SHARE.most;
  return tall && beyond(item.box, edge) >= (pushed ? Math.min(PUSHED_ASIDE, parked) : parked);
}

function cutOf(layout: Layout, item: Item): Cut | undefined {
  const { limits, fontSize = 16 } = item;
  const sides = SIDES.filter((side) => beyond(item.box, { side, at: limits[side].at }) > 1);
  if (sides.length === 0) return undefined;
  const boxes = item.lines?.map((line) => letters(line, item)) ?? [item.box];
  const left = boxes.flatMap((box) => within(box, limits) ?? []);
  if (left.length === 0) return undefined;
  let exempt: Cut | undefined;
  for (const side of sides) {
    const { at, by } = limits[side];
    const edge = { side, at };
    const length = (box: Box) => (isAcross(side) ? box.width : box.height);
    const lost = (box: Box) => Math.min(length(box), Math.max(0, beyond(box, edge)));
    const least = item.lines
      ? isAcross(side)
        ? fontSize * TYPE.leastCutAcross
        : Math.max(2, fontSize * TYPE.leastCutDown)
      : 8;
    const hit = boxes.filter((box) => lost(box) >= Math.min(least, length(box)));
    if (hit.length === 0) continue;
    const split = hit.filter((box) => length(box) - lost(box) >= 2).flatMap((box) => within(box, limits) ?? []);
    const share = boxes.reduce((sum, box) => sum + lost(box) / length(box), 0) / boxes.length;
    const depth = Math.max(...hit.map((box) => beyond(box, edge)));
    const atViewport = layout.main && isAcross(side) && (!by || Math.abs(at - sideOf(layout.view, side)) <= 1);
    const stump = (split.length > 0 ? split : left).reduce(union);
    const exemption = exemptionOfCut(layout, { item, by, edge });
    const cut = { item, edge, by, atViewport, depth, share, through: split.length > 0, stump, exemption };
    if (!exemption) return cut;
    exempt ??= cut;
  }
  return exempt;
}

/** A picture in the flow that the viewport has room for. Wider, placed and large pulled ones bleed off a page on purpose. */
function isFigure({ view }: Layout, item: Item): boolean {
  if (item.tag !== "img" || item.box.width > view.width * SHARE.nearlyAll || item.shifted) return false;
  const large = item.box.height > MAX_LOGO;
  return !lineage(item).some((at) => at.position === "absolute" || (at.shifted && (at.anchors || large)));
}

/** Each text, control and figure of which one part shows and another never can. */
export const cutsOf = oncePerLayout((layout): Cut[] =>
  layout.shown.flatMap((item) => {
    const boxed = isControl(item) && item.flow !== "inline" && Boolean(item.fill || item.borders);
    return ((isText(item) || boxed || isFigure(layout, item)) && cutOf(layout, item)) || [];
  }),
);
