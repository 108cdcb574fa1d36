// From a toolkit's coordinates to points from the window's top left. Toolkits agree on neither unit nor origin.
import { type Box, bottom, type Point, right, type Size, scaleBox, shift, union } from "../../../src/core/geometry.js";
import type { DesktopWindow } from "../cua.js";
import type { RawElement } from "../protocol.js";

/** The display's own scale stands unless another fits this many times better. */
const CLEARLY_BETTER = 3;

export interface WindowPlacement {
  /** Screen units per point. */
  unitsPerPoint: number;
  origin: Point;
  viewport: Size;
  toWindow(bounds: Box): Box;
}

const SCALES = [1, 1.25, 1.5, 1.75, 2, 3];
/** The largest `edgeError` at which a window's content counts as fitting its frame. */
const FITS = 0.3;

/** GTK 4 measures from the window's content, and is the one toolkit that names its elements after the app. */
export const measuresFromWindow = ({ address }: RawElement): boolean =>
  address !== undefined && !address.path.startsWith("/org/a11y/");

function edgeError(a: Box, b: Box): number {
  const gaps = [a.x - b.x, a.y - b.y, right(a) - right(b), bottom(a) - bottom(b)];
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / (b.width + b.height);
}

/** `displayScale` is what the display says. The unit is found by fitting the window's content into its frame. */
export function placementOf(
  window: DesktopWindow,
  top: RawElement | undefined,
  displayScale: number,
  usesPoints = false,
): WindowPlacement {
  const { bounds, inner = bounds } = window;
  const parts = (top?.children ?? []).flatMap((child) => (child.visible && child.bounds) || []);
  const content = parts.length > 0 ? parts.reduce(union) : undefined;
  const relative = top !== undefined && measuresFromWindow(top);

  /** Where the toolkit's 0,0 is on the screen. A border of even width may lie around the content. */
  const zeroFor = (unit: number): Point => {
    if (!relative || !content) return { x: 0, y: 0 };
    const border = Math.max(0, (inner.width - content.width * unit) / 2);
    return { x: inner.x + border, y: inner.y + Math.min(border, Math.max(0, inner.height - bottom(content) * unit)) };
  };
  const toScreen = (box: Box, unit: number): Box => shift(scaleBox(box, unit), zeroFor(unit).x, zeroFor(unit).y);

  let unit = displayScale;
  if (content && !usesPoints) {
    const error = (each: number) => edgeError(toScreen(content, each), inner);
    const [best = unit] = [...SCALES, ...SCALES.map((each) => each * displayScale), displayScale ** 2].sort(
      (a, b) => error(a) - error(b),
    );
    if (error(best) < Math.min(FITS, error(unit) / CLEARLY_BETTER)) unit = best;
  }
  const unitsPerPoint = displayScale > 1 ? displayScale : unit;
  const { x, y, width, height } = scaleBox(bounds, 1 / unitsPerPoint);
  return {
    unitsPerPoint,
    origin: { x, y },
    viewport: { width, height },
    toWindow: (box) => shift(scaleBox(toScreen(box, unit), 1 / unitsPerPoint), -x, -y),
  };
}
