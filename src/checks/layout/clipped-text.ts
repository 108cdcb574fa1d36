// clipped-text: text that its container cuts off, with no ellipsis and no way to scroll to the rest.

import { firstThatHolds } from "../../core/first-that-holds.js";
import { bottom, grow } from "../../core/geometry.js";
import { quote } from "../../core/text.js";
import { GRAVITY, ROW, TYPE } from "../../heuristics/layout-limits.js";
import { INK } from "../../heuristics/thresholds.js";
import { expectMeasure, WITHIN_A_PIXEL } from "../assertion.js";
import { blame, NARROWS, SHORTENS } from "./blame.js";
import { layoutCheck } from "./check.js";
import { cutMenus } from "./cut-menu.js";
import type { Ink, LayoutCandidate, LayoutFault } from "./faults.js";
import { CUT_EXEMPTIONS, type Cut, cutsOf } from "./geometry/cuts.js";
import { isPanned, isSliding } from "./geometry/intent.js";
import { type Item, isOutOfFlow, isText, type Layout, lineage } from "./geometry/layout.js";
import { isAcross } from "./geometry/sides.js";
import { signature } from "./geometry/signature.js";
import { called, nounOf, percent, px, sentence } from "./wording.js";

/** Ink that an edge cuts reaches up to it, unless the edge falls between two words. */
export function reachesEdge({ edge, fontSize = 16 }: LayoutFault, { gap }: Ink): boolean {
  return gap !== undefined && gap <= (edge && isAcross(edge.side) ? fontSize * TYPE.capitals : 1.5);
}

function fromCut({ item, by, edge, depth, share, through, stump, exemption }: Cut): LayoutCandidate {
  return {
    kind: "clipped-text",
    variant: through ? "letters" : "lines",
    key: signature(by ?? item),
    size: depth,
    share,
    edge,
    fontSize: item.fontSize,
    exemption,
    example: item.text,
    subject: item.handle,
    area: grow(stump, 3),
    named: by && by !== item.parent ? [item.handle, by.handle] : [item.handle],
    blame: blame(by, [...(isAcross(edge.side) ? NARROWS : SHORTENS), "overflow", "white-space"]),
  };
}

/** A control that has wrapped out of a row of fixed height, and so is gone. What is left of the row is the subject. */
function wrappedOut(layout: Layout): LayoutCandidate[] {
  return layout.items.flatMap((item) => {
    const { at, by } = item.limits.bottom;
    if (item.seen || !by?.seen || !item.control || !isText(item) || item.box.y < at - 2 || item.moving) return [];
    const line = lineage(item, by);
    if (
      by.truncates ||
      by.box.height > ROW.mostHeight ||
      by.box.height < ROW.leastHeight ||
      item.box.y > at + by.box.height
    )
      return [];
    if (line.some(isOutOfFlow)) return [];
    const member = line.findLast((one) => one.flow && one.box.y >= at - 2);
    const row = member?.parent?.children.filter((sibling) => sibling.seen && sibling.flow) ?? [];
    const [first, second] = row;
    if (!first || !second || second.box.y >= bottom(first.box) || !layout.shown.includes(first)) return [];
    const exemption = firstThatHolds({
      carousel: [...line, by].some(isSliding),
      panned: [...line, by].some(isPanned),
      // A row that hides what does not fit has a menu for it.
      "show-more": layout.items.slice(by.parent?.index, (by.parent ?? by).last + 1).some(opensRest),
    });
    const size = bottom(item.box) - at;
    const [key, named] = [signature(by), [item.handle, by.handle]];
    const candidate = {
      key,
      size,
      share: 1,
      subject: first.handle,
      area: first.box,
      named,
      blame: blame(by, SHORTENS),
    };
    return [{ kind: "clipped-text" as const, variant: "gone", exemption, example: item.text, ...candidate }];
  });
}

const opensRest = (item: Item): boolean =>
  Boolean(item.seen) && (item.expanded === false || /^(more\b.*|…|\.\.\.|\+\d+)$/i.test(item.text ?? ""));

export const clippedText = layoutCheck({
  kind: "clipped-text",
  severity: "medium",
  means: "Text is cut off, with no ellipsis and no way to scroll to the rest.",
  exemptions: CUT_EXEMPTIONS,
  assert: (test) => expectMeasure(test, "cutOff", WITHIN_A_PIXEL),

  propose: (layout) => [
    ...cutsOf(layout)
      .filter((cut) => !cut.atViewport && isText(cut.item))
      .map(fromCut),
    ...wrappedOut(layout),
    ...cutMenus(layout),
  ],

  isShown: (fault, ink) => ink.shown >= INK.text && (fault.variant !== "letters" || reachesEdge(fault, ink)),

  describe({ variant, elements: [text, clipper], edge, size, share, fontSize = 16 }) {
    const by = clipper ? ` by ${called(clipper)}` : "";
    if (variant === "menu")
      return {
        severity: share >= GRAVITY.cut.high ? "high" : "medium",
        summary: `The open menu ${quote(text?.name || text?.text || "", 50)} is cut off at the ${edge?.side} by the ${nounOf(clipper)} around it.`,
        measured: `it reaches ${px(size)} past the edge, and ${percent(share)} of its texts cannot be seen`,
        expected: "an open menu shows all of its items",
      };
    const slight =
      edge && isAcross(edge.side)
        ? size < fontSize * GRAVITY.cut.lowAcross
        : variant === "letters" && size < fontSize * GRAVITY.cut.lowDown;
    return {
      severity: slight ? "low" : share >= GRAVITY.cut.high ? "high" : "medium",
      summary: sentence(
        variant === "gone"
          ? `${called(text)} wraps out of its row and is hidden${by}`
          : `${called(text)} is cut off at the ${edge?.side}${by}`,
      ),
      measured: `it reaches ${px(size)} past the edge, and ${percent(share)} of it cannot be seen`,
      expected: "all of the text shows, or an ellipsis or a scroll bar says that there is more",
    };
  },
});
