import { area, type Box, centre, distanceTo, encloses, intersect, overlapArea, roundOut } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { ElementRecord } from "../../core/outcome.js";
import type { ScreenForCritic } from "../../core/planner.js";
import { oneLine, quote } from "../../core/text.js";
import type { Claim } from "./claim.js";
import { missingQuote, nodesShowing } from "./quotes.js";

interface Grounded {
  elements: ElementRecord[];
  /** Quoted text that only pixels can show, so that the second look must read it. */
  toRead?: string;
}

/** A finding boxes the element at fault and those that it collides with; more would hide which is meant. */
const MAX_ELEMENTS = 3;
/** One box counts as inside another when this share of its area is. */
export const MOSTLY_INSIDE = 0.5;
/** A model's box is matched to an element around it only if it covers this share of the element. */
const MIN_COVERAGE = 0.1;
/** A box this far inside a canvas or an image is about what that draws, which the tree does not list. */
const INSIDE_DRAWING = 0.9;
/** How far, in points, a model's box may be from the text that it quotes. */
const MAX_QUOTE_DISTANCE = 120;
/** A perfect overlap counts as this many points nearer, so that it wins among nodes at a similar distance. */
const OVERLAP_BONUS = 100;

/** Intersection over union: 1 for equal boxes, and 0 for boxes that do not touch. */
export const overlapRatio = (a: Box, b: Box): number =>
  overlapArea(a, b) / (area(a) + area(b) - overlapArea(a, b) || 1);
export const shareInside = (part: Box, other: Box): number => overlapArea(part, other) / (area(part) || 1);

/** A saved screen cannot be asked for CSS selectors, so this is the locator that steps take. */
function recordOf(node: UiNode, box = node.box): ElementRecord {
  const [name, text] = [oneLine(node.name), oneLine(node.text ?? node.value ?? node.name)];
  return { role: node.role, name, text, selector: node.id ? `id:${node.id}` : `${node.role}:${name}`, box };
}

function nodesIn(box: Box, { nodes }: Observation): UiNode[] {
  const touching = nodes.filter((node) => node.visibility !== "hidden" && intersect(node.box, box));
  const fitting = touching.filter(
    (node) =>
      shareInside(node.box, box) >= MOSTLY_INSIDE ||
      (shareInside(box, node.box) >= MOSTLY_INSIDE && shareInside(node.box, box) >= MIN_COVERAGE),
  );
  const inFront = fitting.filter((node) => node.visibility !== "blocked");
  return (inFront.length > 0 ? inFront : fitting).sort((a, b) => overlapRatio(b.box, box) - overlapRatio(a.box, box));
}

function nearestShowing(text: string, box: Box, { observation, picture }: ScreenForCritic): UiNode | undefined {
  const showing = nodesShowing(text, observation).filter((node) => intersect(node.box, picture.box));
  const away = (node: UiNode): number =>
    distanceTo(box, centre(node.box)) - OVERLAP_BONUS * overlapRatio(node.box, box);
  const near = showing.filter((node) => intersect(node.box, box) || away(node) <= MAX_QUOTE_DISTANCE);
  // Models read text better than they place boxes, so a quote that occurs only once wins over the box.
  return near.sort((a, b) => away(a) - away(b))[0] ?? (showing.length === 1 ? showing[0] : undefined);
}

/** Matches a claim to the elements in its box, or says why it cannot be. `blank` says that nothing is drawn there. */
export function ground(
  claim: Claim,
  box: Box,
  screen: ScreenForCritic,
  mission: string,
  blank: boolean,
): Grounded | string {
  const { observation } = screen;
  const missing = missingQuote(claim, observation, mission);
  const drawing = observation.nodes.find(
    (node) =>
      /^(canvas|img)$/.test(node.role) && node.visibility !== "hidden" && shareInside(box, node.box) > INSIDE_DRAWING,
  );
  const region: ElementRecord = { role: "region", name: "", text: "", selector: "", box: roundOut(box) };
  const pixelsOnly = drawing ? recordOf(drawing, region.box) : observation.degenerate ? region : undefined;
  if (missing !== undefined)
    return pixelsOnly ? { elements: [pixelsOnly], toRead: missing } : `${quote(missing, 60)} is not on that screen`;

  const quoted = nearestShowing(claim.quote, box, screen);
  // A chart's label may also be a word of the page around it.
  if (claim.quote && pixelsOnly && !(quoted && intersect(quoted.box, box)))
    return { elements: [pixelsOnly], toRead: claim.quote };
  if (claim.quote && !quoted) return `${quote(claim.quote, 60)} is not at that place`;
  const inBox = quoted && !intersect(quoted.box, box) ? [] : nodesIn(box, observation);
  const [first, ...others] = new Set([...(quoted ? [quoted] : []), ...inBox]);
  // The bar or table around the element, or a control inside it, would hide which is meant.
  const beside = others.filter((other) => first && !encloses(other.box, first.box) && !encloses(first.box, other.box));
  const nodes = first ? [first, ...beside].slice(0, MAX_ELEMENTS) : [];
  if (nodes.length > 0) return { elements: nodes.map((node) => recordOf(node)) };
  // A decoration, such as a stray shape, is drawn without being in the tree.
  const place = pixelsOnly ?? (!blank || claim.kind === "blank-screen" ? region : undefined);
  return place ? { elements: [place] } : "nothing is drawn in its box";
}
