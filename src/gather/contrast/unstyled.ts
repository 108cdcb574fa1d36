// Contrast from the picture alone, for executors that tell of no styles.
import type { TextContrast, TextFact } from "../../checks/facts.js";
import { hex, type Rgb } from "../../core/colour.js";
import { encloses } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { Survey } from "../../core/paint-facts.js";
import { STRICTEST } from "../../heuristics/thresholds.js";
import { treeOf } from "../../snapshot/tree.js";
import { appNodes, subjectOf } from "../content/tree-survey.js";
import type { DecodedPicture } from "./cells.js";
import { readBox } from "./read.js";

const rounded = (colour: Rgb): string => hex(colour.map((part) => part & 0xe0) as Rgb);

/** The size of the type is unknown, so every text is held only to what is asked of large text. */
function contrastOf({ box }: UiNode, pixels: DecodedPicture): TextContrast | undefined {
  const reading = encloses(pixels.box, box, 1) ? readBox(box, pixels) : undefined;
  if (!reading || reading.ratio >= STRICTEST.largeTextContrast) return undefined;
  const value = `${rounded(reading.ink)} on ${rounded(reading.backdrop)}`;
  return { ...reading, type: "large", coarse: pixels.raster.width / pixels.box.width < 2, blamed: "color", value };
}

export function unstyledTexts({ texts }: Survey, observation: Observation, pixels: DecodedPicture): TextFact[] {
  const tree = treeOf(observation);
  const facts = new Map<string, TextFact>(texts.map((text) => [text.handle, text]));
  for (const node of appNodes(observation)) {
    const drawn = node.role === "text" || node.role === "heading" ? node.name : node.text;
    const around = [node, ...tree.ancestors(node)];
    if (!drawn || !/[\p{L}\p{N}]/u.test(drawn) || around.some(({ editable }) => editable)) continue;
    const exempt = around.some(({ disabled }) => disabled) ? "disabled" : undefined;
    facts.set(node.handle, { ...subjectOf(tree, node), name: drawn, exempt, contrast: contrastOf(node, pixels) });
  }
  return [...facts.values()];
}
