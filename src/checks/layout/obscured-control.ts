// obscured-control: a control that cannot be pressed, because something else lies over it, seen or not.

import { firstThatHolds } from "../../core/first-that-holds.js";
import { area, type Box, encloses, overlapArea } from "../../core/geometry.js";
import type { Vantage } from "../../core/layout-facts.js";
import { CONTROL, FILL, GRAVITY, SHARE } from "../../heuristics/layout-limits.js";
import { INK } from "../../heuristics/thresholds.js";
import { expectMeasure } from "../assertion.js";
import type { Exemption } from "../check.js";
import { blame, MOVES } from "./blame.js";
import { layoutCheck } from "./check.js";
import type { LayoutCandidate } from "./faults.js";
import { backing, COLLISION_EXEMPTIONS, collisionsOf, isPinned } from "./geometry/collisions.js";
import { coincide, coversView, isBar, isLocked, isSliding, isWaiting } from "./geometry/intent.js";
import { branches, descendants, type Item, isControl, isOutOfFlow, type Layout, related } from "./geometry/layout.js";
import { Neighbours } from "./geometry/neighbours.js";
import { signature } from "./geometry/signature.js";
import { isAbove } from "./geometry/stacking.js";
import { called, percent, sentence } from "./wording.js";

const EXEMPTIONS: Exemption[] = [
  ...COLLISION_EXEMPTIONS,
  { name: "label", means: "Its own label, or a fade, lies over it." },
  { name: "stowed", means: "It waits behind a row that slides, or under a panel over its whole card." },
  { name: "styled-input", means: "It is a native control under its styled stand-in." },
  { name: "locked", means: "The region is disabled or locked, or says why it is covered." },
];

const isUsable = (item: Item): boolean =>
  isControl(item) && !item.disabled && !item.untouchable && area(item.box) >= CONTROL.leastArea;

function candidate(
  variant: "covered" | "blocked" | "sheeted",
  control: Item,
  cover: Item,
  share: number,
  vantage?: Vantage,
): LayoutCandidate {
  const mover = branches(cover, control)[0].findLast((item) => isOutOfFlow(item) || item.shifted) ?? cover;
  return {
    kind: "obscured-control",
    variant,
    key: signature(mover),
    size: Math.sqrt(area(control.box) * share),
    share,
    subject: control.handle,
    rival: variant === "covered" ? cover.handle : undefined,
    area: control.seen ?? control.box,
    vantage,
    cover: cover.handle,
    named: [control.handle, cover.handle],
    blame: blame(mover, ["z-index", ...MOVES]),
  };
}

function covered(layout: Layout): LayoutCandidate[] {
  return collisionsOf(layout).flatMap(({ under, over, underLine, overLine, pieces, vantage, exemption: meant }) => {
    const share = pieces.reduce((sum, piece) => sum + area(piece), 0) / area(under.box);
    if (!isUsable(under) || share < INK.covered || (backing(overLine, pieces) ?? over) !== over) return [];
    if (over.text !== undefined) return [];
    const upper = overLine.at(-1);
    const stowed = share > SHARE.all && underLine.some(isOutOfFlow) && !overLine.some(isOutOfFlow);
    const blanket = upper?.parent && upper.children.length > 0 && encloses(upper.box, upper.parent.box, 4);
    const standIn =
      under.tag === "input" && under.is === "control" && area(over.box) < area(under.box) * CONTROL.standIn;
    const exemption =
      meant ??
      firstThatHolds({
        label: over.fades || overLine.some((item) => item.tag === "label"),
        stowed: !vantage && (stowed || blanket),
        "styled-input": !vantage && standIn,
      });
    return { ...candidate("covered", under, over, share, vantage), exemption };
  });
}

/** An element that draws nothing over a control, and takes presses all the same. */
function isPane(item: Item): boolean {
  if (item.text !== undefined || item.untouchable || item.moving || item.control || !item.seen) return false;
  // A drawing takes presses in all of its box, however little of that it fills.
  if (item.is) return /^(svg|img|canvas)$/.test(item.tag) && item.position === "absolute";
  const placed = isOutOfFlow(item) || item.shifted || item.position === "relative";
  return Boolean(placed && item.tag !== "label" && (item.ghost || (item.fill ?? 0) < FILL.tint));
}

function blocked(layout: Layout): LayoutCandidate[] {
  const controls = new Neighbours(layout.shown.filter(isUsable));
  const { view, scroll } = layout;
  const isPanel = (item: Item) =>
    item.position === "fixed" && item.fill && !isBar(item, view) && item.box.x > view.x && item.box.y > view.y;
  const open = layout.shown.filter((item) => (item.popup === item || isPanel(item)) && item.children.length > 0);
  const showsSomething = (pane: Item) =>
    descendants(layout, pane).some((item) => !item.ghost && (item.text || item.is));
  return layout.items.filter(isPane).flatMap((pane) => {
    const box = pane.seen as Box;
    // A fixed pane leaves free whatever can be scrolled out from under it.
    const stuck = scroll.y === 0 && (scroll.maxY === 0 || box.y <= view.y + 8);
    const reaches = (control: Item) =>
      control.plane === pane.plane ||
      (pane.plane === pane &&
        (coversView(box, view) || (isPinned(pane) && (control.plane ? control.plane.position === "fixed" : stuck))));
    const met = controls.meeting(
      [box],
      (control) => !related(pane, control) && reaches(control) && isAbove(pane, control),
    );
    if (met.size === 0) return [];
    // It catches the presses beside an open menu or a step of a tour, or is a part of that.
    const isSheet = pane.plane === pane || coversView(box, view);
    const closesPopup = open.some((popup) =>
      related(popup, pane) ? showsSomething(popup) : isSheet && isAbove(popup, pane),
    );
    return [...met.keys()].flatMap((control) => {
      const share = overlapArea(box, control.box) / area(control.box);
      if (share < INK.covered) return [];
      const [paneLine, controlLine] = branches(pane, control);
      const both = [...paneLine, ...controlLine];
      const [upper = pane, lower = control] = [paneLine.at(-1), controlLine.at(-1)];
      const saysWhy = (item: Item) => item.text && !item.ghost && overlapArea(item.box, control.box) > 0;
      const exemption = closesPopup
        ? "popup"
        : firstThatHolds({
            carousel: (coincide(upper.box, lower.box) && showsSomething(upper)) || both.some(isSliding),
            loading: both.some(isWaiting),
            locked: both.some(isLocked) || descendants(layout, pane).some(saysWhy),
          });
      return { ...candidate(pane.tag.startsWith("::") ? "sheeted" : "blocked", control, pane, share), exemption };
    });
  });
}

export const obscuredControl = layoutCheck({
  kind: "obscured-control",
  severity: "high",
  means: "A control cannot be pressed, because something else lies over it.",
  exemptions: EXEMPTIONS,
  assert: (test) => expectMeasure(test, "isUncovered", "toBe(true)"),

  propose: (layout) => [...covered(layout), ...blocked(layout)],

  isShown({ variant }, { shown, own, hidden, intercepted = 0 }) {
    if (intercepted < INK.covered) return false;
    return variant === "covered" ? own >= INK.control && hidden >= own * INK.coveredInk : shown >= INK.control;
  },

  describe({ variant, elements: [control, cover], ink }) {
    const other = called(cover);
    const by = { blocked: `${other}, which draws nothing there,`, sheeted: `a pseudo-element of ${other}` }[variant];
    const covered = variant === "covered";
    const presses = `${percent(ink.intercepted ?? 1)} of presses on it land on the other element`;
    return {
      severity: !covered || ink.hidden >= ink.own * GRAVITY.covered ? "high" : "medium",
      summary: sentence(`${called(control)} cannot be pressed: ${by ?? other} lies over it`),
      measured: covered ? `${presses}, and ${percent(ink.hidden / ink.own)} of its ink is hidden` : presses,
      expected: "a press on a control reaches it",
    };
  },
});
