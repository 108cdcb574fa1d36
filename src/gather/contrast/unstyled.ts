// Contrast from the picture alone, for executors that tell of no styles.

import type { FaintText } from "../../checks/facts.js";
import { LARGE_TEXT_RATIO } from "../../checks/screen/low-contrast.js";
import { hex, type Rgb } from "../../core/colour.js";
import { encloses } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import { treeOf } from "../../snapshot/tree.js";
import type { Suspect } from "../content/place.js";
import { appNodes, subjectOf } from "../content/tree-survey.js";
import type { Pixels } from "./cells.js";
import { readBox } from "./read.js";

/** Where a point is one pixel, thin strokes never reach their full colour, so text looks fainter than it is. */
const COARSE_LIMIT = 2;

const rounded = (colour: Rgb): string => hex(colour.map((part) => part & 0xe0) as Rgb);

/** The size of the type is unknown, so every text is held only to what is asked of large text. */
export function faintUnstyledTexts(observation: Observation, pixels: Pixels): Suspect<FaintText>[] {
  const tree = treeOf(observation);
  const limit = pixels.raster.width / pixels.box.width >= 2 ? LARGE_TEXT_RATIO : COARSE_LIMIT;
  return appNodes(observation).flatMap((node) => {
    const drawn = node.role === "text" || node.role === "heading" ? node.name : !node.editable && node.text;
    if (!drawn || !/[\p{L}\p{N}]/u.test(drawn) || !encloses(pixels.box, node.box, 1)) return [];
    if ([node, ...tree.ancestors(node)].some(({ disabled, editable }) => disabled || editable)) return [];
    const reading = readBox(node.box, pixels);
    if (!reading || reading.ratio >= limit) return [];
    const value = `${rounded(reading.ink)} on ${rounded(reading.backdrop)}`;
    const facts: FaintText = { ...reading, required: LARGE_TEXT_RATIO, blamed: "color", value };
    return [{ subject: { ...subjectOf(tree, node), name: drawn }, facts, likeness: value }];
  });
}
