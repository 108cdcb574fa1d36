// overflow: content that is wider than the viewport, so that the page scrolls sideways or a part is out of reach.

import { area, type Box, bottom, encloses, grow, right, union } from "../../core/geometry.js";
import { CONTROL, GRAVITY, ROW, SHARE } from "../../heuristics/layout-limits.js";
import { INK } from "../../heuristics/thresholds.js";
import { expectMeasure, WITHIN_A_PIXEL } from "../assertion.js";
import { blame, MOVES_ACROSS, WIDENS } from "./blame.js";
import { layoutCheck } from "./check.js";
import { reachesEdge } from "./clipped-text.js";
import type { LayoutCandidate } from "./faults.js";
import { CUT_EXEMPTIONS, cutsOf, exemptionOfCut } from "./geometry/cuts.js";
import { descendants, holds, type Item, isControl, isOutOfFlow, type Layout, lineage } from "./geometry/layout.js";
import { beyond, type Edge, sideOf, strip } from "./geometry/sides.js";
import { signature } from "./geometry/signature.js";
import { called, percent, px, sentence } from "./wording.js";

/** A page that scrolls less than this with nothing to show is not worth a finding. */
const MIN_BLANK = 8;
const MIN_INKED = 3;
const MAX_ROW = 80;

/** What grows with its content may only be so wide for a descendant that cannot shrink. */
function rigidIn(item: Item, width: number): Item | undefined {
  if (item.rigid) return item;
  if (item.text !== undefined) return item.text.includes(" ") ? undefined : item.parent;
  const widest = item.children.find(({ box }) => box.width >= width);
  return widest && rigidIn(widest, width);
}

/** Of an item and its ancestors, the one that adds most to how far it reaches past the edge. */
function culpritOf(item: Item, edge: Edge): Item {
  const past = (one: Item | undefined) => (one ? Math.max(0, beyond(one.box, edge)) : 0);
  const added = (one: Item) => past(one) - past(one.parent);
  const culprit = lineage(item).reduce((worst, one) => (added(one) >= added(worst) ? one : worst));
  const rigid = rigidIn(culprit, culprit.box.width * 0.75);
  if (rigid) return rigid;
  return culprit.text !== undefined && culprit.parent?.flow === "inline" ? culprit.parent : culprit;
}

/** The row around an item that would fit by itself, and is pushed out by those beside it. */
function crowdedRow({ parent, flow, box, shifted }: Item): Item | undefined {
  const crowded =
    flow && !shifted && parent && parent.children.length >= ROW.leastItems && box.width < parent.box.width * 0.75;
  return crowded ? parent : undefined;
}

function candidate(variant: string, subject: Item, culprit: Item, edge: Edge, look: Box): LayoutCandidate {
  const size = beyond(subject.box, edge);
  const row = crowdedRow(culprit);
  return {
    kind: "overflow",
    variant,
    key: signature(row ?? culprit),
    size,
    share: Math.min(1, size / subject.box.width),
    edge,
    fontSize: subject.fontSize,
    subject: subject.handle,
    area: look,
    named: row ? [culprit.handle, row.handle] : [culprit.handle],
    blame: [
      ...blame(row, ["white-space", "flex-wrap", "grid-template-columns"]),
      ...blame(culprit, isOutOfFlow(culprit) ? [...WIDENS, ...MOVES_ACROSS] : WIDENS),
    ],
  };
}

/** The scroller that stands in for the page in an app whose page does not scroll. */
function mainScroller(layout: Layout): Item | undefined {
  const { view } = layout;
  return layout.shown.find(
    (item) =>
      item.scroll?.maxX &&
      !item.popup &&
      item.box.height <= view.height + 1 &&
      area(item.box) >= area(view) * SHARE.most &&
      (item.tag === "body" || descendants(layout, item).some(({ tag }) => tag === "h1")),
  );
}

/** The box around what each culprit draws past the edge, and the element that holds all of that. */
function reachByCulprit(inked: Item[], edge: Edge): Map<Item, { subject: Item; reach: Box }> {
  const reaches = new Map<Item, { subject: Item; reach: Box }>();
  // Things that end at one line have one cause, such as a page of fixed width. So have the layers of a chart,
  // and whatever a wide item pushes along its row.
  const byEnd = new Map<number, Item>();
  let last: Item | undefined;
  for (const item of inked) {
    const own = culpritOf(item, edge);
    const end = Math.round(beyond(own.box, edge));
    const follows = (one: Item) => {
      const row = crowdedRow(own);
      return (isOutOfFlow(own) && encloses(one.box, own.box, 8)) || (row && !crowdedRow(one) && holds(row, one));
    };
    const layer = last && follows(last) ? last : undefined;
    last = layer ?? byEnd.get(end) ?? own;
    byEnd.set(end, last);
    const known = reaches.get(last);
    const seen = item.seen as Box;
    if (!known) reaches.set(last, { subject: last, reach: seen });
    else if (layer || own === last) {
      const subject = lineage(known.subject).find((at) => holds(at, item)) ?? last;
      reaches.set(last, { subject, reach: union(known.reach, seen) });
    }
  }
  return reaches;
}

function sideways(layout: Layout): LayoutCandidate[] {
  const plane = layout.scroll.maxX >= MIN_INKED ? undefined : mainScroller(layout);
  const { x, maxX } = plane?.scroll ?? layout.scroll;
  if (maxX < MIN_INKED) return [];
  const view = plane?.clip?.box ?? layout.view;
  const root = (plane?.children[0] ?? layout.items[0])?.box ?? view;
  // A right-to-left page starts at its right end, and grows to the left.
  const leftwards = root.x - (view.x - x) > maxX / 2 && x > 0;
  const edge: Edge = leftwards ? { side: "left", at: view.x - x + maxX } : { side: "right", at: right(view) - x };
  const inPage = (item: Item) => (item.plane?.position === "sticky" ? item.plane.parent?.plane : item.plane) === plane;
  const sticksOut = (item: Item) => item.seen && inPage(item) && beyond(item.seen, edge) >= MIN_INKED;
  const inked = layout.shown.filter((item) => sticksOut(item) && (item.text || item.is || item.fill || item.borders));

  const candidates = [...reachByCulprit(inked, edge)].map(([culprit, { subject, reach }]) => {
    const size = beyond(reach, edge);
    const look = strip({ ...reach, height: Math.min(reach.height, 400) }, edge, 0, Math.min(size, 400));
    const share = Math.min(1, size / reach.width);
    return { ...candidate(plane ? "scrolls-inside" : "scrolls", subject, culprit, edge, look), size, share };
  });
  if (maxX < MIN_BLANK || candidates.some(({ size }) => size >= maxX / 2)) return candidates;

  const widest = layout.items.filter(sticksOut).sort((a, b) => beyond(b.box, edge) - beyond(a.box, edge))[0];
  if (!widest || !layout.shown.some((item) => item.text && inPage(item))) return candidates;
  const look = strip({ ...widest.box, height: Math.min(widest.box.height, 100) }, edge, 20, 0);
  return [...candidates, { ...candidate("blank", widest, culpritOf(widest, edge), edge, look), size: maxX }];
}

function cutOff(layout: Layout): LayoutCandidate[] {
  return cutsOf(layout)
    .filter((cut) => cut.atViewport && cut.through)
    .map(({ item, edge, stump, exemption }) => {
      const culprit = culpritOf(item, edge);
      const named =
        culprit === item || (culprit === item.parent && item.text) ? [item.handle] : [item.handle, culprit.handle];
      return { ...candidate("cut", item, culprit, edge, grow(stump, 3)), named, exemption, example: item.text };
    });
}

/** A control that its row pushes wholly off a page that cannot scroll there. The item before it is the subject. */
function pushedOff(layout: Layout): LayoutCandidate[] {
  return layout.items.flatMap((item) => {
    if (item.seen || !isControl(item) || item.ghost || item.moving || item.box.width < CONTROL.leastWidth) return [];
    const side = item.box.x > layout.view.x ? "right" : "left";
    const { at, by } = item.limits[side];
    const edge: Edge = { side, at };
    if (Math.abs(at - sideOf(layout.view, side)) > 1 || beyond(item.box, edge) < item.box.width - 2) return [];
    const outside = lineage(item).filter((one) => !one.seen);
    const member = outside.at(-1) ?? item;
    const row = member.parent;
    const before = row?.children.findLast((one) => one.seen && one.index < member.index);
    if (!row || !before?.flow || !member.flow || member.box.height > MAX_ROW || before.ghost) return [];
    if (outside.some((one) => isOutOfFlow(one) || one.shifted) || member.box.y >= bottom(before.box)) return [];
    if (beyond(before.box, edge) < -48) return [];
    const [key, named] = [signature(row), [item.handle, row.handle]];
    const found = candidate("lost", item, member, edge, before.seen as Box);
    return { ...found, key, named, subject: before.handle, exemption: exemptionOfCut(layout, { item, by, edge }) };
  });
}

export const overflow = layoutCheck({
  kind: "overflow",
  severity: "medium",
  means: "Content is wider than the viewport, so that the page scrolls sideways or a part is out of reach.",
  exemptions: CUT_EXEMPTIONS,
  assert: (test) => expectMeasure(test, "pastTheWindow", WITHIN_A_PIXEL),

  propose: (layout) => (layout.main ? [...sideways(layout), ...cutOff(layout), ...pushedOff(layout)] : []),

  isShown(fault, ink) {
    if (fault.variant === "cut") return ink.shown >= INK.text && reachesEdge(fault, ink);
    if (fault.variant === "lost") return ink.shown >= INK.text;
    // That the page scrolls is a fact of its own, whatever is drawn out there.
    return fault.size >= MIN_BLANK || ink.shown >= INK.pastViewport;
  },

  describe({ variant, elements: [culprit, row], edge, size, share, viewport, ink }) {
    const measured = `${px(size)} past the ${edge?.side} edge of a ${px(viewport.width)} viewport`;
    const expected = "content fits the width of the viewport, or scrolls in a region of its own";
    if (variant === "cut" || variant === "lost") {
      const summary = sentence(
        `${called(culprit)} runs off the ${edge?.side} of the screen, where it cannot be scrolled to`,
      );
      const severity = share >= GRAVITY.offScreen.high ? "high" : size < GRAVITY.offScreen.low ? "low" : "medium";
      return { severity, summary, measured: `${measured}; ${percent(share)} of it is lost`, expected };
    }
    const what = row ? `the row that holds ${called(culprit)}` : called(culprit);
    const blank = variant === "blank" || ink.shown < INK.pastViewport;
    return {
      severity:
        blank || size < GRAVITY.sideScroll.low
          ? "low"
          : size >= viewport.width * GRAVITY.sideScroll.high
            ? "high"
            : "medium",
      summary: sentence(`${what} reaches past the viewport, so the page scrolls sideways`),
      measured: blank ? `${measured}, with only empty space out there` : measured,
      expected,
    };
  },
});
