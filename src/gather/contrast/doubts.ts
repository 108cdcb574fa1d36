// Second looks at texts that seem faint, where one picture cannot tell a faint text from a covered or a fading one.
import { setTimeout as sleep } from "node:timers/promises";
import { grow, intersect, union } from "../../core/geometry.js";
import { CONTRAST, STRICTEST } from "../../heuristics/thresholds.js";
import type { LazyPicture } from "../content/camera.js";
import type { LiveScreen } from "../content/live-screen.js";
import type { DecodedPicture } from "./cells.js";
import { fallsShort, type ReadText } from "./paint.js";
import { isUndimmed, MARKER, readText, readWithBlocks, showsMarker } from "./read.js";

/** Two readings of a text that is at rest differ by less than this factor. */
const STEADY = 1.1;
/** A script that fades something takes a step in this time. */
const FRAME_MS = 20;

const isInvisible = ({ text, reading }: ReadText): boolean =>
  !text.paint.filtered && reading.ratio < CONTRAST.invisible;

/** Where its colour is known, all that is left to see is whether something lies over it. */
const hasKnownInk = (each: ReadText): boolean =>
  isInvisible(each) || (!each.text.paint.filtered && each.text.paint.opacity === 1);

/** It reads as it did in an earlier picture. */
function readsAlike({ text: { paint } }: ReadText, earlier: DecodedPicture, later: DecodedPicture): boolean {
  const [before = 0, after = 0] = [earlier, later].map((pixels) => readText(paint, pixels)?.ratio);
  return Math.max(before, after) < STEADY * Math.min(before, after);
}

/** Those that are really faint. They are drawn as bars for a second picture, which gives their true colour. */
export async function settleDoubts(
  { camera }: LiveScreen,
  shot: LazyPicture,
  doubtful: ReadText[],
): Promise<ReadText[]> {
  const clip = intersect(grow(doubtful.map(({ text }) => text.box).reduce(union), 2), shot.capture.box);
  if (!clip) return [];
  const withBars = (texts: ReadText[], isMarked: (each: ReadText) => boolean) =>
    camera.withBlocks(
      texts.map((each) => ({ handle: each.text.handle, colour: isMarked(each) ? MARKER : undefined })),
      clip,
    );
  const [pixels, bars] = [await shot.pixels(), await withBars(doubtful, hasKnownInk)];
  if (!bars) return [];
  const faint = doubtful.flatMap((each) => {
    const { paint } = each.text;
    // Text that nobody can see, and that screen readers are not told of, is hidden on purpose.
    if (isInvisible(each) && paint.unspoken) return [];
    if (hasKnownInk(each)) return showsMarker(paint, bars, each.reading) ? [each] : [];
    const reading = readWithBlocks(paint, pixels, bars);
    return reading && fallsShort(reading, each.text, STRICTEST) && reading.ratio > 1.02 ? [{ ...each, reading }] : [];
  });
  // The first picture may have caught the end of a fade, or a shade that has gone since.
  const later = faint.length > 0 ? await camera.withBlocks([], clip) : undefined;
  const steady = faint.filter((each) => later && readsAlike(each, pixels, later));
  const translucent = steady.filter(
    (each) => !hasKnownInk(each) && !each.text.paint.filtered && each.text.paint.opacity < 1,
  );
  const marked = translucent.length > 0 ? await withBars(translucent, () => true) : undefined;
  return steady.filter((each) => !translucent.includes(each) || (marked && isUndimmed(each.text.paint, bars, marked)));
}

/** The handles of the translucent texts that a script is fading, which no list of animations tells of. */
export async function fadingAmong({ driver }: LiveScreen, faint: readonly ReadText[]): Promise<Set<string>> {
  const translucent = faint.map(({ text }) => text).filter(({ paint }) => paint.opacity < 1);
  if (translucent.length === 0) return new Set();
  await sleep(FRAME_MS);
  const now = await driver.query("survey", { only: translucent.map(({ handle }) => handle) });
  const opacities = new Map(now?.texts.map(({ handle, paint }) => [handle, paint?.opacity]));
  return new Set(translucent.flatMap(({ handle, paint }) => (opacities.get(handle) === paint.opacity ? [] : handle)));
}
