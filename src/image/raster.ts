import type sharpModule from "sharp";
import { messageOf, ProofwalkError } from "../core/errors.js";
import { type Box, boxOf, intersect, roundOut, type Size } from "../core/geometry.js";
import { oneLine } from "../core/text.js";

/** Pixels in rows, four bytes each: red, green, blue, alpha. */
export interface Raster extends Size {
  data: Buffer;
}

export type Colour = readonly [red: number, green: number, blue: number];

/** The largest picture that is read: well above a 50,000-pixel page at desktop width. */
const MAX_PIXELS = 120_000_000;

let loading: Promise<typeof sharpModule> | undefined;

/** Loaded on first use, since most commands touch no picture. Its cache would only hold pictures that never return. */
export function loadSharp(): Promise<typeof sharpModule> {
  loading ??= import("sharp").then(
    ({ default: sharp }) => {
      sharp.cache(false);
      return sharp;
    },
    (error) => {
      const remedy = "Its binaries are optional dependencies, so install proofwalk again without --omit=optional.";
      throw new ProofwalkError(`The image library sharp cannot be loaded: ${oneLine(messageOf(error), 120)} ${remedy}`);
    },
  );
  return loading;
}

/** Reads a picture from bytes or a file, or just the `part` of it given in pixels. */
export async function decode(picture: Buffer | string, part?: Box): Promise<Raster> {
  const sharp = await loadSharp();
  const image = sharp(picture, { limitInputPixels: MAX_PIXELS });
  if (part) image.extract({ left: part.x, top: part.y, width: part.width, height: part.height });
  const { data, info } = await image.toColourspace("srgb").ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export async function sizeOf(picture: Buffer | string): Promise<Size> {
  const sharp = await loadSharp();
  const { width, height } = await sharp(picture, { limitInputPixels: MAX_PIXELS }).metadata();
  return { width, height };
}

/** As PNG. `quick` trades size for time, for a picture that someone is waiting for. */
export async function encode({ data, width, height }: Raster, quick = false): Promise<Buffer> {
  const sharp = await loadSharp();
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false })
    .removeAlpha()
    .png({ compressionLevel: quick ? 2 : 6 })
    .toBuffer();
}

export function fill(raster: Raster, box: Box, [red, green, blue]: Colour): void {
  const part = intersect(roundOut(box), boxOf(raster));
  if (!part) return;
  const pixel = Buffer.from([red, green, blue, 255]);
  for (let y = part.y; y < part.y + part.height; y++) {
    const start = (y * raster.width + part.x) * 4;
    raster.data.fill(pixel, start, start + part.width * 4);
  }
}

/** A copy of a part, given in whole pixels within the picture. */
export function cut(raster: Raster, { x, y, width, height }: Box): Raster {
  const data = Buffer.allocUnsafe(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * raster.width + x) * 4;
    raster.data.copy(data, row * width * 4, start, start + width * 4);
  }
  return { data, width, height };
}

/** Lays a picture that may be transparent on white, in place. */
export function flatten(raster: Raster): Raster {
  const { data } = raster;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] ?? 255;
    if (alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      data[channel] = 255 - ((255 - (data[channel] ?? 0)) * alpha) / 255;
    data[at + 3] = 255;
  }
  return raster;
}
