// What the picture of a screen says of its content.
import { distance, type Rgb } from "../../core/colour.js";
import { type Box, boxOf, grow, inset, intersect, roundOut } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import { toPixels } from "../../image/draw.js";
import { coloursIn, type DecodedPicture } from "../contrast/cells.js";

/** The colour in the corner of a picture that has no edge in it, the system's margins aside. A gradient has none. */
export function evenColour({ raster, box }: DecodedPicture, { insets, viewport }: Observation): Rgb | undefined {
  const part = intersect(roundOut(toPixels(insets ? inset(boxOf(viewport), insets) : box, box, raster)), boxOf(raster));
  if (!part) return undefined;
  const colourAt = (x: number, y: number): Rgb => {
    const at = (y * raster.width + x) * 4;
    return [raster.data[at] ?? 0, raster.data[at + 1] ?? 0, raster.data[at + 2] ?? 0];
  };
  const [left, top] = [part.x + 1, part.y + 1];
  for (let y = top; y < part.y + part.height - 1; y += 2) {
    for (let x = left; x < part.x + part.width - 1; x += 2) {
      const before = x > left ? colourAt(x - 2, y) : colourAt(x, Math.max(top, y - 2));
      if (distance(colourAt(x, y), before) > 6) return undefined;
    }
  }
  return colourAt(left, top);
}

/** A flat colour or a smooth gradient has no shapes to distort. */
export function hasDetail(box: Box, pixels: DecodedPicture): boolean {
  const inner = grow(box, -0.15 * Math.min(box.width, box.height));
  const rows = Array.from({ length: 12 }, (_, row) => ({
    ...inner,
    y: inner.y + (row * inner.height) / 12,
    height: 2,
  }));
  return rows.some((row) => {
    const colours = coloursIn(pixels, row, 4000);
    const half = colours.slice(0, Math.floor(row.width) - 1);
    return half.some((colour, index) => distance(colour, half[index + 3] ?? colour) > 16);
  });
}
