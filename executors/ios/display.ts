// The geometry of an iPhone's or iPad's screen.
import type { Insets, Point, Size } from "../../src/core/geometry.js";
import { isLandscape } from "../shared/touch/picture.js";

/** Every iPad is wider than this in points, and no iPhone is. */
const PAD_WIDTH = 700;

/** Degrees clockwise by which the hardware's portrait picture has to be turned to be upright. */
export type Rotation = 0 | 90 | 180 | 270;

const shortSide = ({ width, height }: Size): number => Math.min(width, height);
const longSide = ({ width, height }: Size): number => Math.max(width, height);
const keyOf = (size: Size): string => `${shortSide(size)}x${longSide(size)}`;

export const isPad = (screen: Size): boolean => shortSide(screen) >= PAD_WIDTH;

/** The height of the notch or island, by the screen's size in points. */
const CUTOUT: Record<string, number> = {
  "375x812": 44,
  "414x896": 44,
  "390x844": 47,
  "428x926": 47,
  "393x852": 59,
  "430x932": 59,
  "402x874": 62,
  "440x956": 62,
  "420x912": 68,
};
/** The heights of Apple's safe-area margins, in points. */
const STATUS_BAR = { pad: 24, homeButton: 20 };
const HOME_INDICATOR = { pad: 20, landscape: 21, portrait: 34 };
const NEWEST_CUTOUT = 62;
const TALLEST_WITH_HOME_BUTTON = 736;

/** `statusBar` is its height, where the device tells. */
export function insetsOf(screen: Size, statusBar?: number): Insets {
  const landscape = isLandscape(screen);
  if (isPad(screen)) return { top: statusBar || STATUS_BAR.pad, right: 0, bottom: HOME_INDICATOR.pad, left: 0 };
  if (longSide(screen) <= TALLEST_WITH_HOME_BUTTON)
    return { top: landscape ? 0 : statusBar || STATUS_BAR.homeButton, right: 0, bottom: 0, left: 0 };
  const cutout = CUTOUT[keyOf(screen)] ?? NEWEST_CUTOUT;
  if (landscape) return { top: 0, right: cutout, bottom: HOME_INDICATOR.landscape, left: cutout };
  return { top: statusBar || cutout, right: 0, bottom: HOME_INDICATOR.portrait, left: 0 };
}

/** The mini and Plus phones draw at 3x and shrink the picture to fit their panels. */
const SHRUNK: Record<string, string> = { "1080x2340": "375x812", "1080x1920": "414x736" };

/** Pixels per point, if a frame of this size fills a screen of this many pixels in either orientation. */
export function fullScreenScale(pixels: Size, frame: Size): number | undefined {
  if (SHRUNK[keyOf(pixels)] === keyOf(frame)) return shortSide(pixels) / shortSide(frame);
  const fits = (scale: number) =>
    [shortSide, longSide].every((side) => Math.abs(side(pixels) / scale - side(frame)) <= 1);
  return [2, 3].find(fits);
}

/** The screen in points, when there is no tree. Every iPad is 2x, and so are the phones under 1000 pixels wide. */
export function screenFrom(pixels: Size): Size {
  const scale = shortSide(pixels) < 1000 || longSide(pixels) / shortSide(pixels) < 1.6 ? 2 : 3;
  return { width: Math.round(pixels.width / scale), height: Math.round(pixels.height / scale) };
}

/** From the upright screen, whose size is `screen`, to the hardware's portrait space. */
export function toPortrait({ x, y }: Point, screen: Size, turn: Rotation): Point {
  if (turn === 90) return { x: y, y: screen.width - x };
  if (turn === 270) return { x: screen.height - y, y: x };
  return turn === 180 ? { x: screen.width - x, y: screen.height - y } : { x, y };
}
