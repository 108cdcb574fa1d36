// Tells a shape that was smoothed another way from one that changed. Judged pixel by pixel, a thin stroke of text
// cannot be told from anti-aliasing, so a whole region is judged: smoothing moves ink along an edge and adds none.
import { type Box, bottom, right } from "../../core/geometry.js";
import type { Raster } from "../../image/raster.js";

/** A channel may differ by this much anywhere, as dithered gradients do. */
const NOISE = 2;
/** An edge that moves by half a pixel changes a pixel by half the contrast there. */
const MOST_OF_EDGE = 0.58;
/** The share of the ink that moved which may be gained or lost. */
const MOST_GAINED = 0.3;
/** So little moved ink, in whole pixels of the edge's own contrast, need not balance. */
const SPECK = 0.5;

function contrastAround({ data, width, height }: Raster, x: number, y: number, channel: number): number {
  let [least, most] = [255, 0];
  for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
    for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
      const value = data[(row * width + column) * 4 + channel] ?? 0;
      [least, most] = [Math.min(least, value), Math.max(most, value)];
    }
  }
  return most - least;
}

/** Whether two pictures of one size differ in `region` by no more than anti-aliasing. */
export function isOnlySmoothing(a: Raster, b: Raster, region: Box): boolean {
  const gained = [0, 0, 0];
  let [moved, pixels] = [0, 0];
  for (let y = region.y; y < bottom(region); y++) {
    for (let x = region.x; x < right(region); x++) {
      for (let channel = 0; channel < 3; channel++) {
        const at = (y * a.width + x) * 4 + channel;
        const change = (b.data[at] ?? 0) - (a.data[at] ?? 0);
        if (Math.abs(change) <= NOISE) continue;
        const edge = Math.max(contrastAround(a, x, y, channel), contrastAround(b, x, y, channel));
        if (Math.abs(change) > MOST_OF_EDGE * edge) return false;
        gained[channel] = (gained[channel] ?? 0) + change;
        moved += Math.abs(change);
        pixels += Math.abs(change) / edge / 3;
      }
    }
  }
  return pixels < SPECK || gained.reduce((sum, each) => sum + Math.abs(each), 0) < MOST_GAINED * moved;
}
