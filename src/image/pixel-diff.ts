import pixelmatch from "pixelmatch";
import { type Box, boxOf, grow, intersect, union } from "../core/geometry.js";
import { fill, type Raster } from "./raster.js";

interface PixelChange {
  /** Boxes around the clusters of changed pixels. */
  regions: Box[];
  pixels: number;
}

interface PixelDiffOptions {
  /** Parts to leave out, in pixels. */
  ignore?: readonly Box[];
  /** From 0 to 1: how far a colour must move to count. */
  threshold?: number;
  /** Count pixels that look like anti-aliasing too. Thin text can be nothing else. */
  antiAliasing?: boolean;
}

const CELL = 12;

function merged(boxes: Box[]): Box[] {
  const regions: Box[] = [];
  for (let box of boxes) {
    for (let i = regions.length - 1; i >= 0; i--) {
      const other = regions[i];
      if (!other || !intersect(grow(other, CELL), box)) continue;
      box = union(box, other);
      regions.splice(i, 1);
      i = regions.length;
    }
    regions.push(box);
  }
  return regions;
}

/** Where two pictures differ, in pixels. Pictures of different sizes differ everywhere. */
export function changedRegions(a: Raster, b: Raster, options: PixelDiffOptions = {}): PixelChange {
  const { width, height } = b;
  if (a.width !== width || a.height !== height) return { regions: [boxOf(b)], pixels: width * height };
  if (a.data.equals(b.data)) return { regions: [], pixels: 0 };
  const marks: Raster = { data: Buffer.alloc(width * height * 4), width, height };
  const { threshold = 0.04, antiAliasing = false } = options;
  pixelmatch(a.data, b.data, marks.data, width, height, { threshold, includeAA: antiAliasing, diffMask: true });
  for (const box of options.ignore ?? []) fill(marks, box, [0, 0, 0]);

  const cells = new Map<number, Box>();
  let pixels = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (marks.data[(y * width + x) * 4] === 0) continue;
      pixels++;
      const key = Math.floor(y / CELL) * width + Math.floor(x / CELL);
      const [cell, pixel] = [cells.get(key), { x, y, width: 1, height: 1 }];
      cells.set(key, cell ? union(cell, pixel) : pixel);
    }
  }
  return { regions: merged([...cells.values()]), pixels };
}
