// Contrast as WCAG's test rules define it: for each character, the best that its ink has against what is around it.
// The smoothed edges of a glyph lie between the two, so they never count; a shadow that helps the reader does.

import type { ContrastReading } from "../../checks/facts.js";
import { blend, contrast, distance, type Rgb } from "../../core/colour.js";
import type { Box } from "../../core/geometry.js";
import type { TextPaint } from "../../core/paint-facts.js";
import { CONTRAST } from "../../heuristics/thresholds.js";
import { cellsOf, coloursIn, type DecodedPicture, middleColour, quantile, standingOut } from "./cells.js";

/** Two colours this close are one, after rounding and colour management. */
export const SAME = 5;
/** A few stray pixels around a character do not make it readable. */
const SURROUNDING = 0.9;
/** A text is as faint as its faintest quarter. */
const FAINTEST = 0.25;
/** The shares of a text's characters that must lie on the background of its styles, and that must show a bar. */
const CHARACTERS = { plain: 0.75, marked: 0.7, barred: 0.6 };
/** How much of the expected ink may show. Thin strokes never reach their full colour. */
const STRENGTH = { least: 0.4, most: 1.15 };
/** A bar is within this distance of the colour that is expected, which must be twice as far from the background. */
const NEAR_MARKER = 20;
/** A text with no styles has at least so many marks, in at most this share of its box. */
const MARKS = { least: 12, share: 0.4 };

const share = <T>(items: readonly T[], test: (item: T) => boolean): number => items.filter(test).length / items.length;
const faintest = <R extends ContrastReading>(cells: R[]): R | undefined =>
  quantile(cells, FAINTEST, ({ ratio }) => ratio);

/** A quick look for the common case: all of the text lies on the background that its styles give. */
export function liesOnItsBackdrop(paint: TextPaint, pixels: DecodedPicture): boolean {
  const isBackdrop = (colour: Rgb): boolean => distance(colour, paint.backdrop) <= SAME;
  return cellsOf(paint).every((cell) => coloursIn(pixels, cell, 12).some(isBackdrop));
}

function isInSpan(colour: Rgb, [least, most]: [Rgb, Rgb]): boolean {
  return colour.every(
    (level, channel) => level >= (least[channel] ?? 0) - SAME && level <= (most[channel] ?? 0) + SAME,
  );
}

/** `plain` if the styles account for the background. `strength` is how much of the expected ink shows. */
function readCell(paint: TextPaint, colours: readonly Rgb[]) {
  const backdrop = standingOut(colours, paint.opacity < 1 ? paint.ink : paint.colour, SURROUNDING);
  if (!backdrop) return undefined;
  const flat = distance(backdrop, paint.backdrop) <= SAME;
  const ink = flat ? paint.ink : blend(paint.colour, backdrop, paint.alpha * paint.opacity);
  const plain = flat || (paint.opacity === 1 && !!paint.span && isInSpan(backdrop, paint.span));
  const strength =
    colours.reduce((most, colour) => Math.max(most, distance(colour, backdrop)), 0) / distance(ink, backdrop);
  return { ratio: contrast(ink, backdrop), ink, backdrop, plain, strength };
}

/**
 * From a picture of the page as it is. It is `plain` if the background is the one that the styles give, and `proven`
 * if nothing lies over that background and the picture shows ink of the expected strength.
 */
export function readText(
  paint: TextPaint,
  pixels: DecodedPicture,
): (ContrastReading & { plain: boolean; proven: boolean }) | undefined {
  const cells = cellsOf(paint).flatMap((cell) => readCell(paint, coloursIn(pixels, cell)) ?? []);
  const worst = faintest(cells);
  if (!worst) return undefined;
  const { ratio, ink, backdrop } = worst;
  const plain = !paint.filtered && worst.plain && share(cells, (cell) => cell.plain) >= CHARACTERS.plain;
  const strength = quantile(cells, 0.75, (cell) => cell.strength)?.strength ?? 0;
  // A text's own shadow changes the reading, and leaves its background showing around each character.
  const bare = plain || (!paint.filtered && paint.opacity === 1 && liesOnItsBackdrop(paint, pixels));
  return {
    ratio,
    ink,
    backdrop,
    plain,
    proven: bare && ratio >= CONTRAST.invisible && strength >= STRENGTH.least && strength <= STRENGTH.most,
  };
}

/** No background is this colour, and no shade of any colour leaves it as it is. */
export const MARKER: Rgb = [255, 0, 255];

/** Whether the bar that was drawn in the marker's colour shows, undimmed, where the text should be. */
export function showsMarker(paint: TextPaint, blocks: DecodedPicture, { backdrop }: ContrastReading): boolean {
  const expected = blend(MARKER, backdrop, paint.opacity);
  const shows = (cell: Box): boolean =>
    distance(middleColour(coloursIn(blocks, cell)) ?? backdrop, expected) <= NEAR_MARKER;
  return distance(expected, backdrop) > 2 * NEAR_MARKER && share(cellsOf(paint), shows) >= CHARACTERS.marked;
}

/**
 * With a second picture in which the text is a solid bar, which gives its true colour through opacity and filters.
 * Undefined where the bar is missing, since something then lies over the text.
 */
export function readWithBlocks(
  paint: TextPaint,
  pixels: DecodedPicture,
  blocks: DecodedPicture,
): ContrastReading | undefined {
  const patches = cellsOf(paint);
  const cells = patches.flatMap((cell) => {
    const around = coloursIn(pixels, cell);
    const [ink, before] = [middleColour(coloursIn(blocks, cell)), middleColour(around)];
    const backdrop = ink && standingOut(around, ink, SURROUNDING);
    if (!ink || !before || !backdrop) return [];
    return distance(ink, before) > 2 * SAME ? [{ ratio: contrast(ink, backdrop), ink, backdrop }] : [];
  });
  return cells.length >= CHARACTERS.barred * patches.length ? faintest(cells) : undefined;
}

/**
 * Whether nothing dims a translucent text. Bars in its own colour and in the marker's then differ by as much as its
 * opacity lets through, whatever is behind them.
 */
export function isUndimmed(paint: TextPaint, own: DecodedPicture, marked: DecodedPicture): boolean {
  const shows = (cell: Box): boolean => {
    const [first, second] = [own, marked].map((bars) => middleColour(coloursIn(bars, cell)));
    // A colour with alpha is no firm ground, so the bound is the least that it may give.
    const expected = paint.opacity * paint.alpha * distance(paint.colour, MARKER);
    return !!first && !!second && distance(first, second) >= 0.9 * expected - SAME;
  };
  return share(cellsOf(paint), shows) >= CHARACTERS.marked;
}

/** From pixels alone, for a text on an even background: its ink is what stands out most from that. */
export function readBox(box: Box, pixels: DecodedPicture): ContrastReading | undefined {
  const colours = coloursIn(pixels, box, 20_000);
  const backdrop = middleColour(colours);
  if (!backdrop) return undefined;
  const marks = colours.filter((colour) => distance(colour, backdrop) > 3 * SAME);
  if (marks.length < MARKS.least || marks.length > MARKS.share * colours.length) return undefined;
  const ink = standingOut(marks, backdrop, 0.97);
  return ink && { ratio: contrast(ink, backdrop), ink, backdrop };
}
