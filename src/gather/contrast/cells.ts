import { luminance, type Rgb, ratioOf } from "../../core/colour.js";
import { type Box, boxOf, intersect } from "../../core/geometry.js";
import type { TextPaint } from "../../core/paint-facts.js";
import { toPixels } from "../../image/draw.js";
import type { Raster } from "../../image/raster.js";

/** A decoded picture, and the part of the app that it shows. */
export interface DecodedPicture {
  raster: Raster;
  box: Box;
}

/** So many samples tell a patch's colours well enough, however large it is. */
const SAMPLES = 400;
const MOST_CELLS = 60;

/** Patches of about one character each, along the middle of a text's lines, clear of what is above and below. */
export function cellsOf({ lines, size }: TextPaint): Box[] {
  const cells = lines.flatMap((line) => {
    const across = Math.max(1, Math.round(line.width / (0.8 * size)));
    const height = Math.min(line.height, 0.8 * size);
    const [width, y] = [line.width / across, line.y + (line.height - height) / 2];
    return Array.from({ length: across }, (_, index) => ({ x: line.x + index * width, y, width, height }));
  });
  const every = Math.ceil(cells.length / MOST_CELLS);
  return every > 1 ? cells.filter((_, index) => index % every === 0) : cells;
}

/** Colours from all over a box, given in points. Empty for a box outside the picture. */
export function coloursIn({ raster, box: frame }: DecodedPicture, box: Box, samples = SAMPLES): Rgb[] {
  const part = intersect(toPixels(box, frame, raster), boxOf(raster));
  if (!part) return [];
  const step = Math.max(1, Math.sqrt((part.width * part.height) / samples));
  const { data, width } = raster;
  const colours: Rgb[] = [];
  for (let y = Math.ceil(part.y); y <= part.y + part.height - 1; y += step) {
    for (let x = Math.ceil(part.x); x <= part.x + part.width - 1; x += step) {
      const at = (Math.floor(y) * width + Math.floor(x)) * 4;
      colours.push([data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0]);
    }
  }
  return colours;
}

/** The item at this share of the way from the lowest score to the highest. */
export function quantile<T>(items: readonly T[], share: number, score: (item: T) => number): T | undefined {
  const scored = items.map((item) => ({ item, score: score(item) })).sort((a, b) => a.score - b.score);
  return scored[Math.min(scored.length - 1, Math.floor(share * scored.length))]?.item;
}

/** The colour that stands out from `other` more than this share of the colours do. */
export function standingOut(colours: readonly Rgb[], other: Rgb, share: number): Rgb | undefined {
  const level = luminance(...other);
  return quantile(colours, share, (colour) => ratioOf(luminance(...colour), level));
}

export const middleColour = (colours: readonly Rgb[]): Rgb | undefined =>
  quantile(colours, 0.5, (colour) => luminance(...colour));
