import { area, type Box, boxOf, centre, contains, encloses, grow, intersect, type Size } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { DIGIT, numberWriter } from "../../image/digits.js";
import { toPixels } from "../../image/draw.js";
import { type Colour, decode, encode, fill, type Raster } from "../../image/raster.js";
import type { ModelPicture } from "../../models/picture.js";

/** More labels than this would hide what is to be judged. */
const MAX_NUMBERS = 40;
/** A colour that few apps use, so that a label is not taken for a part of the app. */
const MAGENTA: Colour = [200, 0, 200];
const PADDING = 1;
const GAP = 3;
/** Colours that differ by no more than this, as in a shadow or a gradient, count as one. */
const SHADE = 12;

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

/** Places that touch a box, outside it first. */
function placesBy({ x, y, width, height }: Box, size: Size): Box[] {
  const [before, left, right, after] = [x - size.width - GAP, x + GAP, x + width - size.width - GAP, x + width + GAP];
  const [above, top, below] = [y - size.height - GAP, y + GAP, y + height + GAP];
  const corners = [
    [left, above],
    [before, top],
    [right, above],
    [after, top],
    [left, below],
    [right, below],
    [right, top],
    [left, top],
  ] as const;
  return corners.map(([x, y]) => ({ x: Math.round(x), y: Math.round(y), ...size }));
}

function isPlain({ data, width }: Raster, place: Box): boolean {
  const first = 4 * (place.y * width + place.x);
  for (let y = 0; y < place.height; y++)
    for (let at = 0; at < 4 * place.width; at++)
      if (Math.abs((data[first + 4 * y * width + at] ?? 0) - (data[first + (at % 4)] ?? 0)) > SHADE) return false;
  return true;
}

/**
 * Puts a small number by each node, where it hides nothing that is to be judged. A node with no such place gets none.
 * It draws no outlines, since they would hide borders and alignment.
 */
export async function withNumbers(
  picture: ModelPicture,
  numbered: readonly UiNode[],
): Promise<{ png: Buffer; labelled: Set<UiNode> }> {
  const [raster, write] = await Promise.all([decode(Buffer.from(picture.base64, "base64")), numberWriter(1)]);
  const boxes = numbered.map(({ box }) => toPixels(box, picture.box, raster));
  const labelled = new Set<UiNode>();
  for (const [index, node] of numbered.entries()) {
    const own = toPixels(node.box, picture.box, raster);
    const size = { width: String(index + 1).length * DIGIT.width + 2 * PADDING, height: DIGIT.height };
    const label = placesBy(own, size).find(
      (place) =>
        encloses(boxOf(raster), grow(place, 1)) &&
        !boxes.some((other) => intersect(other, place) && !encloses(other, own)) &&
        isPlain(raster, grow(place, 1)),
    );
    if (!label) continue;
    fill(raster, label, MAGENTA);
    write(raster, index + 1, { x: label.x + PADDING, y: label.y });
    labelled.add(node);
  }
  return { png: await encode(raster, true), labelled };
}
