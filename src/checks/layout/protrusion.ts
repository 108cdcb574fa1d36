// protrusion: content that spills over the drawn edge of the box that it belongs in.

import { type Box, grow, intersect, union } from "../../core/geometry.js";
import type { Side } from "../../core/layout-facts.js";
import { FONT, LABEL } from "../../heuristics/layout-limits.js";
import { INK } from "../../heuristics/thresholds.js";
import { expectMeasure, WITHIN_A_PIXEL } from "../assertion.js";
import type { Exemption } from "../check.js";
import { blame, NARROWS, SHORTENS, WIDENS } from "./blame.js";
import { layoutCheck } from "./check.js";
import type { LayoutCandidate } from "./faults.js";
import { isSliding } from "./geometry/intent.js";
import { type Item, isOutOfFlow, isText, type Layout, lineage } from "./geometry/layout.js";
import { inkBoxes } from "./geometry/neighbours.js";
import { beyond, type Edge, isAcross, SIDES, sideOf, strip } from "./geometry/sides.js";
import { signature } from "./geometry/signature.js";
import { called, px, sentence } from "./wording.js";

/** Anything thinner is a rule or a track, which things are meant to sit astride. */
const MIN_CONTAINER = 10;

const drawsEdge = (item: Item, side: Side): boolean =>
  Boolean(item.fill || item.borders?.includes(side) || item.shadow);

const isBounded = (item: Item): boolean =>
  Boolean(item.fill || item.borders || item.shadow) &&
  item.flow !== "inline" &&
  // The background of a body is drawn over the whole page, unless the root has one of its own.
  (item.tag !== "body" || Boolean(item.parent?.fill || item.borders)) &&
  !/^(html|tr|t(head|body|foot))$/.test(item.tag);

/** The nearest box with a drawn edge on this side, unless something on the way pins or scrolls the item. */
function containerOf(item: Item, side: Side): Item | undefined {
  for (let at = item; at.parent; at = at.parent) {
    if (at.plane === at || at.popup === at || at.parent.scroll) return undefined;
    if (isOutOfFlow(at) && (!isText(item) || side === "top")) return undefined;
    if (isBounded(at.parent) && drawsEdge(at.parent, side)) return at.parent;
  }
  return undefined;
}

const EXEMPTIONS: Exemption[] = [
  { name: "rule", means: "The container is a rule, a track or a separator, which things sit astride." },
  { name: "carousel", means: "The container is a slide show." },
  { name: "code-sample", means: "It is a code sample." },
  { name: "placed", means: "It is a label, a legend, a headline or a picture that was put across the edge." },
  { name: "next-panel", means: "It is a panel that starts where its container ends, and is as wide." },
];

function exemptionOfProtrusion(item: Item, container: Item, edge: Edge, ink: Box): string | undefined {
  const line = lineage(item, container);
  if (Math.min(container.box.width, container.box.height) < MIN_CONTAINER) return "rule";
  if (isSliding(container)) return "carousel";
  if (!isText(item) && line.some((at) => at.tag === "pre")) return "code-sample";
  if (line.some((at) => at.tag === "legend")) return "placed";
  // Labels are placed beside a box, and headlines across its edge. Small text is never placed half in and half out.
  if (line.some(isOutOfFlow)) {
    const out = beyond(item.box, edge) / (isAcross(edge.side) ? item.box.width : item.box.height);
    const isLabel = out > LABEL.mostlyOut || out < LABEL.barelyOut || (item.text?.length ?? 0) < LABEL.length;
    return isLabel || (item.fontSize ?? 0) >= FONT.headline || item.turned ? "placed" : undefined;
  }
  if (!container.fill && !container.shadow && container.borders?.length === 1 && !isText(item)) return "rule";
  const follows = edge.side === "bottom" && ink.y >= edge.at - 2 && ink.y <= edge.at + 12;
  if (follows && !item.is && !isText(item) && Math.abs(ink.width - container.box.width) <= 12) return "next-panel";
  // Avatars, ribbons and pictures are pulled over an edge on purpose; bare text never is.
  const moved = line.filter((at) => at.shifted && beyond(at.box, edge) > 1);
  const astride = beyond(ink, edge) < (isAcross(edge.side) ? ink.width : ink.height);
  const pulled = moved.some((at) => beyond(at.box, edge) >= beyond(ink, edge) - 16);
  return pulled && !(isText(item) && astride && (item.fontSize ?? 0) < FONT.headline) ? "placed" : undefined;
}

/** A link has dropped out of a bar in which the links before it still stand. */
function leftItsRow(outermost: Item, text: Item, edge: Edge): boolean {
  if (!text.control || edge.side !== "bottom") return false;
  return lineage(text.control, outermost.parent).some(
    (at) => at.flow && at.parent?.children.some((one) => one.tag === at.tag && one.seen && beyond(one.box, edge) <= 1),
  );
}

function protrusionOf(item: Item, side: Side): LayoutCandidate | undefined {
  const container = containerOf(item, side);
  if (!container?.seen) return undefined;
  const edge = { side, at: sideOf(container.box, side) };
  const least = isText(item) ? Math.max(3, (item.fontSize ?? 0) * 0.2) : 5;
  if (beyond(item.box, edge) < least) return undefined;
  const outside = inkBoxes(item).filter((box) => beyond(box, edge) >= least);
  if (outside.length === 0) return undefined;
  const ink = outside.reduce(union);
  const size = beyond(ink, edge);
  // Along the container only: that is where its edge is drawn.
  const look = intersect(strip(grow(ink, 12), edge, 16, Math.min(size, 200) + 4), strip(container.box, edge, 16, 204));
  if (!look) return undefined;
  const line = lineage(item, container);
  const outermost = line.findLast((at) => beyond(at.box, edge) >= size / 2) ?? item;
  const across = isAcross(side);
  return {
    kind: "protrusion",
    variant: !isText(item) ? "box" : leftItsRow(outermost, item, edge) ? "link" : "text",
    key: signature(container),
    size,
    share: Math.min(1, size / (across ? item.box.width : item.box.height)),
    edge,
    fontSize: item.fontSize,
    exemption: exemptionOfProtrusion(item, container, edge, ink),
    example: item.text,
    subject: item.handle,
    area: look,
    loose: item.turned,
    named: [outermost.handle, container.handle],
    blame: across
      ? [...blame(outermost, WIDENS), ...blame(container, NARROWS)]
      : [...blame(container, SHORTENS), ...blame(outermost, ["height", "margin", "float"])],
  };
}

function propose(layout: Layout): LayoutCandidate[] {
  return layout.shown
    .filter(
      (item) => isText(item) || item.is === "media" || (item.is !== "icon" && (isBounded(item) || item.is === "field")),
    )
    .flatMap((item) => SIDES.flatMap((side) => protrusionOf(item, side) ?? []));
}

export const protrusion = layoutCheck({
  kind: "protrusion",
  severity: "medium",
  means: "Content sticks out of the box that is drawn around it.",
  exemptions: EXEMPTIONS,
  assert: (test) => expectMeasure(test, "outOf", WITHIN_A_PIXEL, test.other ? [test.one, test.other] : [test.one]),
  propose,

  isShown({ variant }, { past, gap, edgeContrast }) {
    // Light text that leaves a dark box for a light page has no ink out there, which is worse.
    const leaves = variant === "link" || (variant === "text" && gap !== undefined && gap <= 3);
    return (
      edgeContrast >= INK.edge &&
      (past >= (variant === "box" ? INK.boxOutside : INK.textOutside) || (leaves && edgeContrast >= INK.sharpEdge))
    );
  },

  describe({ elements: [content, container], edge, size, variant }) {
    const own = content?.selector === container?.selector;
    return {
      severity: size < (variant === "box" ? 12 : 6) ? "low" : "medium",
      summary: sentence(
        `${called(content)} sticks out of the ${edge?.side} of ${own ? "its own box" : called(container)}`,
      ),
      measured: `${px(size)} past the edge`,
      expected: "content stays inside the box that is drawn around it",
    };
  },
});
