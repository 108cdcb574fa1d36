// Ink is what a capture loses when a part is left undrawn.

import type { Ink } from "../../checks/layout/faults.js";
import { type Edge, isAcross, outward } from "../../checks/layout/geometry/sides.js";
import type { Box } from "../../core/geometry.js";
import type { Raster } from "../../image/raster.js";

/** Captures of one area. */
interface InkCaptures {
  box: Box;
  plain: Raster;
  withoutSubject: Raster;
  rival?: { withoutRival: Raster; withNeither: Raster; plainAgain: Raster };
}

/** How far a channel must move, of 255, for a pixel to count as ink. Fainter marks are shadows and watermarks. */
const INK = 28;
/** A box may differ from the page by much less than text does, and still be plain to see. */
const TINT = 6;
/** Ink that keeps less of its contrast than this is hidden. */
const LEFT_SHOWING = 0.3;
/** How far on each side of an edge its border or shadow may lie, in points. */
const EDGE_REACH = 3;

export const NO_INK: Ink = { shown: 0, own: 0, hidden: 0, crossed: 0, past: 0, edgeContrast: 0 };

function distance(a: Buffer, i: number, b: Buffer, j = i): number {
  const channel = (offset: number) => Math.abs((a[i + offset] ?? 0) - (b[j + offset] ?? 0));
  return Math.max(channel(0), channel(1), channel(2));
}

/** The middle one, along the edge, of the largest steps in colour across it. */
function edgeContrast({ data, width, height }: Raster, box: Box, { side, at }: Edge): number {
  const scale = width / box.width;
  const across = isAcross(side);
  const [length, depth] = across ? [height, width] : [width, height];
  const line = Math.round((at - (across ? box.x : box.y)) * scale);
  const [from, to] = [Math.max(0, line - Math.ceil(EDGE_REACH * scale)), Math.min(depth - 1, line + Math.ceil(scale))];
  const [first, last] =
    outward(side) > 0 ? [from, to] : [Math.max(0, 2 * line - to - 1), Math.min(depth - 1, 2 * line - from)];
  const offset = (along: number, into: number) => (across ? along * width + into : into * width + along) * 4;
  const steps = Array.from({ length }, (_, along) => {
    let step = 0;
    for (let into = first; into < last; into++)
      step = Math.max(step, distance(data, offset(along, into), data, offset(along, into + 1)));
    return step;
  });
  return steps.sort((a, b) => a - b)[Math.floor(length / 2)] ?? 0;
}

/** `faint` is for a subject that is a box and not text. */
export function measureInk({ box, plain, withoutSubject, rival }: InkCaptures, edge?: Edge, faint = false): Ink {
  const scale = plain.width / box.width;
  const pixel = 1 / scale ** 2;
  const least = faint ? TINT : INK;
  const ink = { ...NO_INK };
  for (let i = 0; i < plain.data.length; i += 4) {
    // What changed by itself between the captures proves nothing.
    if (rival && distance(plain.data, i, rival.plainAgain.data) > 2) continue;
    const shown = distance(plain.data, i, withoutSubject.data);
    if (shown >= least) ink.shown += pixel;
    if (shown >= least && edge) {
      const place = isAcross(edge.side)
        ? box.x + ((i / 4) % plain.width) / scale
        : box.y + Math.floor(i / 4 / plain.width) / scale;
      const past = (place + 0.5 / scale - edge.at) * outward(edge.side);
      if (past > 0) ink.past += pixel;
      else ink.gap = Math.min(ink.gap ?? -past, -past);
    }
    const own = rival ? distance(rival.withoutRival.data, i, rival.withNeither.data) : shown;
    if (own < least) continue;
    ink.own += pixel;
    if (shown < own * LEFT_SHOWING) ink.hidden += pixel;
    if (rival && distance(withoutSubject.data, i, rival.withNeither.data) >= INK) ink.crossed += pixel;
  }
  if (edge) ink.edgeContrast = edgeContrast(withoutSubject, box, edge);
  return ink;
}

/** How many pixels differ sharply from the one above them, as the strokes of letters do and plain fills do not. */
export function marksIn({ data, width }: Raster): number {
  let marks = 0;
  for (let i = width * 4; i < data.length; i += 4) if (distance(data, i, data, i - width * 4) >= INK) marks++;
  return marks;
}
