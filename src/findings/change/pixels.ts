import { area, type Box, boxOf, type Size } from "../../core/geometry.js";
import { changedRegions } from "../../image/pixel-diff.js";
import { type Colour, cut, fill, type Raster } from "../../image/raster.js";
import { isOnlySmoothing } from "./smoothing.js";

/** Everything is in pixels. */
interface PixelComparison {
  /** Where the pictures differ, at the same place in both. */
  regions: Box[];
  /** Where they differ by no more than anti-aliasing. */
  smoothed: Box[];
  /** What only one of them has, where their sizes differ. */
  onlyBefore: Box[];
  onlyAfter: Box[];
  /** How many pixels changed, of how many. */
  pixels: number;
  of: number;
}

/** Low enough to tell white from #fafafa. */
const THRESHOLD = 0.005;
const MASKED: Colour = [128, 128, 128];

/** How many rows at the bottom are the same. They have only moved, if something above grew or shrank. */
function sharedTail(a: Raster, b: Raster): number {
  if (a.width !== b.width || a.height === b.height) return 0;
  const size = a.width * 4;
  const row = ({ data, height }: Raster, up: number): Buffer =>
    data.subarray((height - 1 - up) * size, (height - up) * size);
  let rows = 0;
  while (rows < Math.min(a.height, b.height) - 1 && row(a, rows).equals(row(b, rows))) rows++;
  return rows;
}

function beyond({ width, height }: Size, shared: Size): Box[] {
  return [
    { x: shared.width, y: 0, width: width - shared.width, height: shared.height },
    { x: 0, y: shared.height, width, height: height - shared.height },
  ].filter((box) => area(box) > 0);
}

/** The part that both pictures have, with `masks` painted over. */
function sharedPart(raster: Raster, shared: Size, masks: readonly Box[]): Raster {
  const part = cut(raster, boxOf(shared));
  for (const mask of masks) fill(part, mask, MASKED);
  return part;
}

/** Compares two pictures from their top left corners, apart from `masks`. */
export function comparePixels(before: Raster, after: Raster, masks: readonly Box[] = []): PixelComparison {
  const tail = sharedTail(before, after);
  const head = ({ width, height }: Size): Size => ({ width, height: height - tail });
  const shared = head({ width: Math.min(before.width, after.width), height: Math.min(before.height, after.height) });
  const [a, b] = [sharedPart(before, shared, masks), sharedPart(after, shared, masks)];
  const strict = { threshold: THRESHOLD, antiAliasing: true };
  const all = changedRegions(a, b, strict);
  const smoothed = all.regions.filter((region) => isOnlySmoothing(a, b, region));
  const real = smoothed.length > 0 ? changedRegions(a, b, { ...strict, ignore: smoothed }) : all;
  const [onlyBefore, onlyAfter] = [beyond(head(before), shared), beyond(head(after), shared)];
  const extra = [...onlyBefore, ...onlyAfter].reduce((sum, box) => sum + area(box), 0);
  const of = area(shared) + extra + tail * before.width;
  return { regions: real.regions, smoothed, onlyBefore, onlyAfter, pixels: real.pixels + extra, of };
}
