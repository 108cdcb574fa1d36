import type { CaptureOptions } from "../../../src/core/executor.js";
import { type Box, boxOf, encloses, intersect, roundOut, type Size, shift } from "../../../src/core/geometry.js";
import type { Capture } from "../../../src/core/observation.js";
import { BrowserError, Interrupted, type TabState } from "../browsing.js";
import { callIn } from "../documents.js";
import type { ViewportState } from "../messages.js";
import type { CdpTab } from "./tab.js";

/** In picture pixels. A larger page is cut, and the capture's box says where. */
const MAX_SIDE = 16_000;
const MAX_PIXELS = 40_000_000;
/** The slowest drawing that is waited for. */
const PIXELS_PER_MS = 200;

function limited(box: Box, scale: number): Box {
  const width = Math.min(box.width, Math.floor(MAX_SIDE / scale));
  const height = Math.min(box.height, Math.floor(Math.min(MAX_SIDE, MAX_PIXELS / (width * scale)) / scale));
  return { ...box, width, height };
}

async function blank(size: Size, unusable: string): Promise<Capture> {
  const { default: sharp } = await import("sharp");
  const create = {
    width: Math.ceil(size.width),
    height: Math.ceil(size.height),
    channels: 3,
    background: "#888",
  } as const;
  return { png: await sharp({ create }).png().toBuffer(), box: boxOf(size), scale: 1, unusable };
}

/** `box` is in the viewport, and `onPage` is the same from the page's top left. */
export type ScreenshotArea = {
  box: Box;
  onPage: Box;
  viewport: Box;
  scale: number;
  isViewport: boolean;
  beyond: boolean;
};
type Screenshotter = (shot: ScreenshotArea) => Promise<Buffer>;

/** Chromium `resizes` the page to draw past its viewport, and Firefox does not. */
type ShotOptions = CaptureOptions & { resizes: boolean };

const NOWHERE: Box = { x: -1e9, y: -1e9, width: 1, height: 1 };

/** What is left of a request where no capture may reach past the viewport. */
export const keptInView = ({ clip }: CaptureOptions, viewport: Size): CaptureOptions => ({
  clip: clip && (intersect(clip, boxOf(viewport)) ?? NOWHERE),
});

export const cdpScreenshot =
  (tab: CdpTab): Screenshotter =>
  async ({ onPage, isViewport, beyond }) => {
    const { data } = await tab.session.send("Page.captureScreenshot", {
      optimizeForSpeed: true,
      clip: isViewport ? undefined : { ...onPage, scale: 1 },
      captureBeyondViewport: beyond,
    });
    return Buffer.from(data, "base64");
  };

async function shoot(tab: TabState, { full, clip, resizes }: ShotOptions, screenshot: Screenshotter): Promise<Capture> {
  const { box: shown, scale, scroll } = await callIn<ViewportState>(tab.reader.root, "core", "view");
  const viewport = boxOf(shown);
  // A right-to-left page scrolls to the left of its origin.
  const leftward =
    scroll.maxX > 0 && (await tab.reader.root.evaluate("getComputedStyle(document.body).direction")) === "rtl";
  const origin = { x: scroll.x + (leftward ? scroll.maxX : 0), y: scroll.y };
  const page = {
    x: 0 - origin.x,
    y: 0 - origin.y,
    width: shown.width + scroll.maxX,
    height: shown.height + scroll.maxY,
  };
  const wanted = clip ? intersect(roundOut(clip), page) : full ? page : viewport;
  if (!wanted) return blank({ width: 1, height: 1 }, "That area lies outside the page.");
  const box = limited(wanted, scale);
  const isViewport = encloses(viewport, box) && encloses(box, viewport);
  const beyond = resizes && !encloses(viewport, box);
  if (beyond) await callIn(tab.reader.root, "core", "ignoreResizing");
  const shot = screenshot({ box, onPage: shift(box, origin.x, origin.y), viewport, scale, isViewport, beyond });
  const png = await tab
    .bound(shot, false, Math.ceil((box.width * box.height * scale ** 2) / PIXELS_PER_MS))
    .finally(() => beyond && callIn(tab.reader.root, "core", "heedResizing", shown.width));
  return { png, box, scale: Math.round((png.readUInt32BE(16) / box.width) * 1000) / 1000 };
}

/** Where the page cannot be drawn, the picture is a grey one that says so. */
export async function capture(
  tab: TabState,
  viewport: Size,
  options: ShotOptions,
  screenshot: Screenshotter,
): Promise<Capture> {
  for (let attempt = 0; attempt < 3 && !tab.dialog && !tab.gone; attempt++) {
    try {
      return await shoot(tab, options, screenshot);
    } catch (error) {
      if (error instanceof Interrupted) break;
      if (!(error instanceof BrowserError)) throw error;
    }
  }
  return blank(
    viewport,
    tab.dialog ? "A dialog holds the page still." : (tab.gone?.detail ?? "The page does not answer."),
  );
}
