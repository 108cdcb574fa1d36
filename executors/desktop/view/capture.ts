import { area, type Box, boxOf, intersect, roundOut, type Size, scaleBox, shift } from "../../../src/core/geometry.js";
import type { Capture } from "../../../src/core/observation.js";
import { quote } from "../../../src/core/text.js";
import { crop, pixelsOf } from "../../shared/touch/picture.js";
import { type DeskWindow, photograph, windowsAbove } from "../desk.js";
import type { Desktop } from "../find-app.js";
import type { Sight, View } from "./viewer.js";

interface Pixels extends Size {
  /** Three bytes each. */
  data: Buffer;
}

const BLACK = 0;
/** A part of the picture counts as missing when this much of it is pure black. */
const MOSTLY = 0.9;

const loadSharp = async () => (await import("sharp")).default;

function shareOf(colour: number, { data, width }: Pixels, part: Box): number {
  let matching = 0;
  for (let y = part.y; y < part.y + part.height; y++) {
    for (let x = part.x; x < part.x + part.width; x++)
      if (data.readUIntBE((y * width + x) * 3, 3) === colour) matching++;
  }
  return matching / area(part);
}

/** Why a picture does not show the app. Without a compositor, X11 has no pixels for what is covered or transparent. */
function flawOf(pixels: Pixels, view: View, desk: readonly DeskWindow[], popups: readonly Box[]): string | undefined {
  const whole = boxOf(pixels);
  const first = pixels.data.readUIntBE(0, 3);
  if ((first === BLACK || view.entries.some(({ node }) => node.name)) && shareOf(first, pixels, whole) === 1) {
    return `it came back ${first === BLACK ? "black" : "blank"}, as when a window is covered, hidden or not drawn yet`;
  }
  const window = desk.find(({ id }) => id === view.pane.window.id) ?? view.pane.window;
  const { bounds } = window;
  const isBlack = (onDesk: Box): boolean => {
    const part = intersect(roundOut(scaleBox(shift(onDesk, -bounds.x, -bounds.y), pixels.width / bounds.width)), whole);
    return part !== undefined && shareOf(BLACK, pixels, part) >= MOSTLY;
  };
  const covers = windowsAbove(window, desk).filter((other) => intersect(other.outer ?? other.bounds, bounds));
  // With a menu open the picture is read off the screen, other windows included.
  const cover = covers.find((other) => popups.length > 0 || isBlack(other.outer ?? other.bounds));
  if (cover)
    return `it is missing where ${quote(cover.app || cover.title)} covers the window, and the display keeps no copy`;
  const margin = popups.some(
    (popup) => isBlack({ ...popup, width: 2 }) && isBlack({ ...shift(popup, 2, 0), width: 2 }),
  );
  return margin ? "a menu's transparent margin is black, as it is on a display without a compositor" : undefined;
}

async function placeholder({ observation }: Sight): Promise<Buffer> {
  const { width, height } = roundOut(scaleBox(boxOf(observation.viewport), observation.scale));
  return (await loadSharp())({ create: { width, height, channels: 3, background: "#808080" } })
    .png()
    .toBuffer();
}

async function pictureOf({ bridge, system }: Desktop, sight: Sight): Promise<{ png: Buffer; unusable?: string }> {
  const none = async (why: string) => ({ png: await placeholder(sight), unusable: `there is no picture: ${why}` });
  if (!sight.pane)
    return none(
      sight.observation.presence === "running" ? "no window is open" : `the app is ${sight.observation.presence}`,
    );
  const { window } = sight.pane;
  if (window.id < 0) return none("the display does not let one app see another's windows");
  const [photo, desk] = await Promise.all([photograph(bridge, window), system.windows(bridge)]);
  if (!photo.png) return none(window.onScreen ? photo.why : "the window is minimized or on another desktop");
  const sharp = await loadSharp();
  const { data, info } = await sharp(photo.png)
    .toColourspace("srgb")
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = sight.observation.viewport;
  if (Math.abs((info.height * width) / info.width - height) > 2) return none("the window was changing size");
  return { png: photo.png, unusable: flawOf({ data, ...info }, sight, desk, photo.popups) };
}

export async function capture(desktop: Desktop, sight: Sight, clip?: Box): Promise<Capture> {
  const { png, unusable } = await pictureOf(desktop, sight);
  const { viewport } = sight.observation;
  const whole = { png, box: boxOf(viewport), scale: pixelsOf(png).width / viewport.width, unusable };
  return clip ? crop(whole, clip, "outside the window") : whole;
}
