import type { CaptureOptions } from "../../../src/core/executor.js";
import { type Box, boxOf, encloses, intersect, roundOut, type Size, shift } from "../../../src/core/geometry.js";
import type { Capture } from "../../../src/core/observation.js";
import { Interrupted } from "../browsing.js";
import { callIn } from "../documents.js";
import type { View } from "../messages.js";
import { CdpError } from "./cdp.js";
import type { Tab } from "./tab.js";

/** In picture pixels. A larger page is cut, and the capture's box says where. */
const MAX_SIDE = 16_000;
const MAX_PIXELS = 40_000_000;
/** The slowest drawing that is waited for. */
const PIXELS_PER_MS = 200;

export function limited(box: Box, scale: number): Box {
  const width = Math.min(box.width, Math.floor(MAX_SIDE / scale));
  const height = Math.min(box.height, Math.floor(Math.min(MAX_SIDE, MAX_PIXELS / (width * scale)) / scale));
  return { ...box, width, height };
}

export async function blank(size: Size, unusable: string): Promise<Capture> {
  const { default: sharp } = await import("sharp");
  const create = {
    width: Math.ceil(size.width),
    height: Math.ceil(size.height),
    channels: 3,
    background: "#888",
  } as const;
  return { png: await sharp({ create }).png().toBuffer(), box: boxOf(size), scale: 1, unusable };
}

/** A browser that was started elsewhere is `remote`, and paints only its viewport unless asked for more. */
type Options = CaptureOptions & { remote: boolean };

async function shoot(tab: Tab, { full, clip, remote }: Options): Promise<Capture> {
  const { box: shown, scale, scroll } = await callIn<View>(tab.frames.top, "core", "view");
  const viewport = boxOf(shown);
  // A right-to-left page scrolls to the left of its origin.
  const leftward =
    scroll.maxX > 0 && (await tab.frames.top.evaluate("getComputedStyle(document.body).direction")) === "rtl";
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
  const captureBeyondViewport = remote && !encloses(viewport, box);
  if (captureBeyondViewport) await callIn(tab.frames.top, "core", "ignoreResizing");
  const shot = tab.session.send("Page.captureScreenshot", {
    optimizeForSpeed: true,
    clip: isViewport ? undefined : { ...shift(box, origin.x, origin.y), scale: 1 },
    captureBeyondViewport,
  });
  const { data } = await tab
    .bound(shot, false, Math.ceil((box.width * box.height * scale ** 2) / PIXELS_PER_MS))
    .finally(() => captureBeyondViewport && callIn(tab.frames.top, "core", "heedResizing", shown.width));
  const png = Buffer.from(data, "base64");
  return { png, box, scale: Math.round((png.readUInt32BE(16) / box.width) * 1000) / 1000 };
}

/** Where the page cannot be drawn, the picture is a grey one that says so. */
export async function capture(tab: Tab, viewport: Size, options: Options): Promise<Capture> {
  for (let attempt = 0; attempt < 3 && !tab.dialog && !tab.gone; attempt++) {
    try {
      return await shoot(tab, options);
    } catch (error) {
      if (error instanceof Interrupted) break;
      if (!(error instanceof CdpError)) throw error;
    }
  }
  return blank(
    viewport,
    tab.dialog ? "A dialog holds the page still." : (tab.gone?.detail ?? "The page does not answer."),
  );
}
