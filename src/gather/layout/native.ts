// For an app that tells only its tree. Nothing can be hidden there, so only the plainest faults are reported: two labels
// of one row that run into each other, a label that runs off the window, and one that runs out of its button.

import type { LayoutFacts, LayoutFault, MeasuredFault } from "../../checks/layout/faults.js";
import { beyond, type Edge, sideOf, strip } from "../../checks/layout/geometry/sides.js";
import type { Driver } from "../../core/driver.js";
import type { SkippedCheck } from "../../core/finding.js";
import { area, type Box, boxOf, intersect, right, roundOut, scaleBox, shift } from "../../core/geometry.js";
import type { Capture, Observation, UiNode } from "../../core/observation.js";
import { unmasked } from "../../image/draw.js";
import { decode } from "../../image/raster.js";
import { type Tree, treeOf } from "../../snapshot/tree.js";
import { marksIn, NO_INK } from "./ink.js";

const NOT_TOLD = "this target does not tell";
const SKIPPED: SkippedCheck[] = [
  { kind: "clipped-text", why: `${NOT_TOLD} where its text is drawn` },
  { kind: "protrusion", why: `${NOT_TOLD} which boxes are drawn, so only the labels of buttons were measured` },
  { kind: "stray-wrap", why: `${NOT_TOLD} which rows can wrap` },
  { kind: "obscured-control", why: `${NOT_TOLD} what is meant to lie on top` },
  { kind: "overlap", why: `${NOT_TOLD} what is drawn where, so only labels of one row were compared` },
  { kind: "overflow", why: `${NOT_TOLD} what is drawn where, so only labels outside scrolling regions were measured` },
];

const MIN_DEPTH = 8;
const MIN_MARKS = 8;
const MAX_SIBLINGS = 200;

/** A fault, and the boxes that must all have marks in them for it to hold. */
interface TreeFault {
  fault: LayoutFault;
  nodes: UiNode[];
  inked: Box[];
}

const isLabel = (node: UiNode): boolean =>
  node.visibility === "visible" && /^(text|heading|button|link)$/.test(node.role) && Boolean(node.text ?? node.name);

/** Its words are data as often as not, so they name it only where it has no identifier. */
const keyOf = (node: UiNode): string => `${node.role}:${node.id ?? node.testId ?? node.name.replace(/\d+/g, "")}`;

function collision(first: UiNode, second: UiNode): TreeFault[] {
  const [a, b] = [first.box, second.box];
  const shared = intersect(a, b);
  if (!shared || a.x + MIN_DEPTH > b.x || right(a) + MIN_DEPTH > right(b) || shared.width < MIN_DEPTH * 1.5) return [];
  if (first.role !== second.role || shared.height < Math.max(a.height, b.height) * 0.7) return [];
  const key = [first, second].map(keyOf).join(" | ");
  const share = area(shared) / Math.min(area(a), area(b));
  // A box may be wider than its words. Both are in the shared part if ink runs into it and out of it.
  const inked = [
    { ...shared, x: shared.x - MIN_DEPTH, width: MIN_DEPTH },
    shared,
    { ...shared, x: right(shared), width: MIN_DEPTH },
  ];
  return [
    { fault: { kind: "overlap", variant: "boxes", key, size: shared.width, share }, nodes: [first, second], inked },
  ];
}

function offWindow(node: UiNode, tree: Tree, window: Box): TreeFault[] {
  const ancestors = tree.ancestors(node);
  return (["left", "right"] as const).flatMap((side) => {
    const edge: Edge = { side, at: sideOf(window, side) };
    const size = beyond(node.box, edge);
    if (node.role !== "text" || size < MIN_DEPTH || size > node.box.width - MIN_DEPTH || ancestors.length === 0)
      return [];
    if (
      ancestors.some(
        (above) =>
          above.scroll || above.scrollable || /list|grid|table/.test(above.role) || beyond(above.box, edge) > 1,
      )
    )
      return [];
    const fault: LayoutFault = {
      kind: "overflow",
      variant: "cut",
      key: keyOf(node),
      size,
      share: size / node.box.width,
      edge,
    };
    return [{ fault, nodes: [node], inked: [strip(node.box, edge, MIN_DEPTH, 0)] }];
  });
}

function outOfButton(node: UiNode, button: UiNode | undefined): TreeFault[] {
  if (node.role !== "text" || button?.role !== "button" || !intersect(node.box, button.box)) return [];
  return (["left", "right"] as const).flatMap((side) => {
    const edge: Edge = { side, at: sideOf(button.box, side) };
    const size = beyond(node.box, edge);
    if (size < MIN_DEPTH || size > node.box.width - MIN_DEPTH) return [];
    const share = size / node.box.width;
    const fault: LayoutFault = { kind: "protrusion", variant: "text", key: keyOf(button), size, share, edge };
    // Short of the edge on both sides, so that the button's own outline is not taken for letters.
    const inked = [strip(node.box, edge, MIN_DEPTH + 2, -2), strip(node.box, edge, -2, MIN_DEPTH)];
    return [{ fault, nodes: [node, button], inked }];
  });
}

export function faultsInTree(observation: Observation): TreeFault[] {
  const tree = treeOf(observation);
  const window = boxOf(observation.viewport);
  return observation.nodes.filter(isLabel).flatMap((node) => {
    const parent = tree.get(node.parent);
    const siblings = parent ? tree.children(parent).slice(0, MAX_SIBLINGS).filter(isLabel) : [];
    return [
      ...siblings.flatMap((sibling) => collision(node, sibling)),
      ...offWindow(node, tree, window),
      ...outOfButton(node, parent),
    ];
  });
}

async function marked(capture: Capture, boxes: Box[]): Promise<boolean> {
  const { box, scale } = capture;
  for (const wanted of boxes) {
    const part = intersect(wanted, box);
    if (!part) return false;
    const pixels = roundOut(scaleBox(shift(part, -box.x, -box.y), scale));
    const inside = intersect(pixels, {
      x: 0,
      y: 0,
      width: Math.floor(box.width * scale),
      height: Math.floor(box.height * scale),
    });
    if (!inside || marksIn(await decode(unmasked(capture), inside)) < MIN_MARKS * scale ** 2) return false;
  }
  return true;
}

export async function probeTree(driver: Driver, observation: Observation): Promise<LayoutFacts> {
  const found = observation.degenerate ? [] : faultsInTree(observation);
  const capture = found.length > 0 ? await driver.capture() : undefined;
  const faults: MeasuredFault[] = [];
  for (const { fault, nodes, inked } of found) {
    if (!capture || capture.unusable || !(await marked(capture, inked))) continue;
    const elements = await driver.records(nodes);
    faults.push({ ...fault, ink: NO_INK, settled: true, elements, alike: [], viewport: observation.viewport });
  }
  const unread = SKIPPED.map(({ kind }) => ({ kind, why: "the app gave no usable tree" }));
  return { faults, skipped: observation.degenerate ? unread : SKIPPED };
}
