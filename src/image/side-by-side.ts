import type { Box } from "../core/geometry.js";
import { ring } from "./draw.js";
import { encode, loadSharp, type Raster } from "./raster.js";

export interface Panel {
  raster: Raster;
  /** Our own words, never the app's. */
  caption: string;
  /** In pixels, to ring in red. */
  boxes: readonly Box[];
}

const GAP = 16;
const CAPTION = 36;
const GROUND = { r: 38, g: 42, b: 50, alpha: 1 };

function captionOf(text: string, width: number, scale: number): Buffer {
  const font = `font-family="sans-serif" font-size="${17 * scale}" font-weight="bold" fill="#fff"`;
  return Buffer.from(
    `<svg width="${width}" height="${CAPTION * scale}"><text y="${24 * scale}" ${font}>${text}</text></svg>`,
  );
}

/** One PNG of two pictures, each under its caption. It draws on their rasters. `scale` is pixels to a point. */
export async function sideBySide(sides: readonly [Panel, Panel], pixelsToPoint = 1): Promise<Buffer> {
  const scale = Math.max(1, Math.round(pixelsToPoint));
  const [gap, top] = [GAP * scale, CAPTION * scale];
  // A narrow picture still gets room for its caption.
  const widths = sides.map(({ raster }) => Math.max(raster.width, 180 * scale));
  const width = widths.reduce((sum, each) => sum + each + gap, gap);
  const height = top + Math.max(...sides.map(({ raster }) => raster.height)) + gap;
  const layers = sides.flatMap(({ raster, caption, boxes }, index) => {
    ring(raster, boxes, pixelsToPoint);
    const left = index === 0 ? gap : 2 * gap + (widths[0] ?? 0);
    const raw = { width: raster.width, height: raster.height, channels: 4 as const };
    return [
      { input: captionOf(caption, widths[index] ?? raster.width, scale), left, top: 0 },
      { input: raster.data, raw, left, top, limitInputPixels: false },
    ];
  });
  const sharp = await loadSharp();
  const ground = sharp({ create: { width, height, channels: 4, background: GROUND }, limitInputPixels: false });
  return encode({ data: await ground.composite(layers).raw().toBuffer(), width, height });
}
