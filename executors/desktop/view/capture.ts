import { area, type Box, boxOf, intersect, roundOut, type Size, scaleBox, shift } from "../../../src/core/geometry.js";
import type { Capture } from "../../../src/core/observation.js";
import { quote } from "../../../src/core/text.js";
import { crop, pixelsOf } from "../../shared/touch/picture.js";
import { captureWindow, type DesktopWindow, windowsAbove } from "../cua.js";
import type { Desktop } from "../find-app.js";
import type { AppSnapshot, WindowSnapshot } from "./app-reader.js";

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
function whyUnusable(
  pixels: Pixels,
  view: WindowSnapshot,
  allWindows: readonly DesktopWindow[],
  popups: readonly Box[],
): string | undefined {
  const whole = boxOf(pixels);
  const first = pixels.data.readUIntBE(0, 3);
  if ((first === BLACK || view.entries.some(({ node }) => node.name)) && shareOf(first, pixels, whole) === 1) {
    return `it came back ${first === BLACK ? "black" : "blank"}, as when a window is covered, hidden or not drawn yet`;
  }
  const window = allWindows.find(({ id }) => id === view.appWindow.window.id) ?? view.appWindow.window;
  const { bounds } = window;
  const isBlack = (box: Box): boolean => {
    const part = intersect(roundOut(scaleBox(shift(box, -bounds.x, -bounds.y), pixels.width / bounds.width)), whole);
    return part !== undefined && shareOf(BLACK, pixels, part) >= MOSTLY;
  };
  const covers = windowsAbove(window, allWindows).filter((other) => intersect(other.outer ?? other.bounds, bounds));
  // With a menu open the picture is read off the screen, other windows included.
  const cover = covers.find((other) => popups.length > 0 || isBlack(other.outer ?? other.bounds));
  if (cover)
    return `it is missing where ${quote(cover.app || cover.title)} covers the window, and the display keeps no copy`;
  const margin = popups.some(
    (popup) => isBlack({ ...popup, width: 2 }) && isBlack({ ...shift(popup, 2, 0), width: 2 }),
  );
  return margin ? "a menu's transparent margin is black, as it is on a display without a compositor" : undefined;
}

async function placeholder({ observation }: AppSnapshot): Promise<Buffer> {
  const { width, height } = roundOut(scaleBox(boxOf(observation.viewport), observation.scale));
  return (await loadSharp())({ create: { width, height, channels: 3, background: "#808080" } })
    .png()
    .toBuffer();
}

async function pictureOf(
  { bridge, system }: Desktop,
  snapshot: AppSnapshot,
): Promise<{ png: Buffer; unusable?: string }> {
  const none = async (why: string) => ({ png: await placeholder(snapshot), unusable: `there is no picture: ${why}` });
  if (!snapshot.appWindow)
    return none(
      snapshot.observation.presence === "running" ? "no window is open" : `the app is ${snapshot.observation.presence}`,
    );
  const { window } = snapshot.appWindow;
  if (window.id < 0)
    return none(
      window.isPanel ? "the system does not list this panel" : "the display does not let one app see another's windows",
    );
  const [shot, allWindows] = await Promise.all([captureWindow(bridge, window), system.windows(bridge)]);
  if (!shot.png) return none(window.onScreen ? shot.why : "the window is minimized or on another desktop");
  const sharp = await loadSharp();
  const { data, info } = await sharp(shot.png)
    .toColourspace("srgb")
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = snapshot.observation.viewport;
  if (Math.abs((info.height * width) / info.width - height) > 2) return none("the window was changing size");
  return { png: shot.png, unusable: whyUnusable({ data, ...info }, snapshot, allWindows, shot.popups) };
}

export async function capture(desktop: Desktop, snapshot: AppSnapshot, clip?: Box): Promise<Capture> {
  const { png, unusable } = await pictureOf(desktop, snapshot);
  const { viewport } = snapshot.observation;
  const whole = { png, box: boxOf(viewport), scale: pixelsOf(png).width / viewport.width, unusable };
  return clip ? crop(whole, clip, "outside the window") : whole;
}
