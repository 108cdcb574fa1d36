import { area, type Box, centre, contains } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { placeLabels } from "../../image/annotate.js";
import { DIGIT, numberWriter } from "../../image/digits.js";
import { toPixels } from "../../image/draw.js";
import { type Colour, decode, encode, fill } from "../../image/raster.js";
import type { ModelPicture } from "../../models/picture.js";

/** More labels than this would hide what is to be judged. */
const MAX_NUMBERS = 40;
/** A colour that few apps use, so that a label is not taken for a part of the app. */
const MAGENTA: Colour = [200, 0, 200];
const PADDING = 1;

/** The controls and images of a tile. Where there are too many, links lose their numbers first: they can be quoted. */
export function numberedNodes({ nodes }: Observation, tile: Box): UiNode[] {
  const shown = nodes.filter(
    (node) =>
      (node.actionable || /^(img|canvas)$/.test(node.role)) &&
      /^(visible|offscreen)$/.test(node.visibility) &&
      area(node.box) > 4 &&
      contains(tile, centre(node.box)),
  );
  return (shown.length > MAX_NUMBERS ? shown.filter((node) => node.role !== "link") : shown).slice(0, MAX_NUMBERS);
}

/** Puts a small number by each node. It draws no outlines, since they would hide borders and alignment. */
export async function withNumbers(
  picture: ModelPicture,
  numbered: readonly UiNode[],
  { nodes }: Observation,
): Promise<Buffer> {
  const [raster, write] = await Promise.all([decode(Buffer.from(picture.base64, "base64")), numberWriter(1)]);
  const pixels = ({ box }: UiNode): Box => toPixels(box, picture.box, raster);
  const items = numbered.map((node, index) => ({
    box: pixels(node),
    size: { width: String(index + 1).length * DIGIT.width + 2 * PADDING, height: DIGIT.height },
  }));
  const texts = nodes.filter((node) => node.name && node.visibility !== "hidden").map(pixels);
  for (const [index, label] of placeLabels(items, raster, texts).entries()) {
    fill(raster, label, MAGENTA);
    write(raster, index + 1, { x: Math.max(0, label.x + PADDING), y: Math.max(0, label.y) });
  }
  return encode(raster, true);
}
