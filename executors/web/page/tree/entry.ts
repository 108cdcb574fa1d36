import type { Box } from "../../../../src/core/geometry.js";
import type { UiNode, Visibility } from "../../../../src/core/observation.js";
import type { FramePlace } from "../../messages.js";
import type { NodeFacts } from "./facts.js";

/** A listed node, with what the page keeps to itself. */
export interface TreeEntry {
  dom: Node;
  /** The text nodes of a run of text. */
  parts?: Text[];
  facts: NodeFacts;
  box: Box;
  /** By clipping alone, and then with what is on top. */
  placed: Visibility;
  visibility: Visibility;
  coveredBy?: string;
  /** The part of it that is in view. */
  shown?: Box;
  /** The nearest fixed element around it. */
  layer?: Element;
}

/** An element in view that is taken out of the flow, and so may lie over others. */
export interface Overlay {
  element: Element;
  box: Box;
  fixed: boolean;
}

/** Where an element's entries are in a scan, for the next scan to take over. */
export interface SubtreeRange {
  from: number;
  to: number;
  box: Box;
  parent?: string;
}

export interface Scan {
  entries: TreeEntry[];
  overlays: Overlay[];
  frames: FramePlace[];
  /** Elements that are drawn, listed or not: those in view, and the first few others. */
  drawn: Element[];
  /** Elements that a style rule could bring into view without moving anything else. */
  concealed: Element[];
  subtrees: Map<Element, SubtreeRange>;
  skipped: Set<string>;
}

export const toNode = ({ facts, box, visibility, coveredBy }: TreeEntry): UiNode => ({
  ...facts,
  box,
  visibility,
  coveredBy,
});
