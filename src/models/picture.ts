import type { Box, Point, Size } from "../core/geometry.js";
import { loadSharp } from "../image/raster.js";

export interface PictureLimits {
  /** The longest side, in pixels. */
  edge: number;
  /** Providers count a picture in square patches of this many pixels a side. */
  patch: number;
  patches: number;
  pngOnly?: boolean;
}

/** A picture as a model sees it, and the part of the app that it shows. */
export interface PictureFrame extends Size {
  box: Box;
}

export interface ModelPicture extends PictureFrame {
  base64: string;
  mime: "image/png" | "image/jpeg";
}

/** How a model gives positions: in the picture's pixels, or from 0 to 1000 along each side. */
export type Units = "pixels" | "grid";

export const GRID_SIZE = 1000;

/** A larger picture is compressed with loss: photographs make large PNGs, and a conversation holds many pictures. */
const MAX_PNG_BYTES = 900_000;
/** Full colour resolution keeps small coloured text readable. */
const JPEG_OPTIONS = { quality: 85, chromaSubsampling: "4:4:4" };
/** Vision models cut a picture into patches, so even a blank one needs a few of them. */
const MIN_BLANK_PIXELS = 64;

/** The largest size of the same shape that the provider takes unshrunk. It is never larger than `size`. */
export function fitSize(size: Size, limits: PictureLimits): Size {
  const long = Math.max(size.width, size.height);
  for (let edge = Math.min(Math.round(long), limits.edge); ; edge--) {
    const width = Math.max(1, Math.round((size.width * edge) / long));
    const height = Math.max(1, Math.round((size.height * edge) / long));
    if (Math.ceil(width / limits.patch) * Math.ceil(height / limits.patch) <= limits.patches) return { width, height };
  }
}

/** `image` shows `box` of the app. It may be enlarged by up to `zoom`. */
export async function pictureFor(image: Buffer, box: Box, limits: PictureLimits, zoom = 1): Promise<ModelPicture> {
  const sharp = await loadSharp();
  const source = await sharp(image).metadata();
  const size = fitSize({ width: source.width * zoom, height: source.height * zoom }, limits);
  const sized = sharp(image).resize({ ...size, fit: "fill" });
  const png = await sized.clone().png().toBuffer();
  if (png.length <= MAX_PNG_BYTES) return { ...size, box, mime: "image/png", base64: png.toString("base64") };
  const smaller = await (limits.pngOnly
    ? sized.png({ palette: true, effort: 1 })
    : sized.jpeg(JPEG_OPTIONS)
  ).toBuffer();
  return { ...size, box, mime: limits.pngOnly ? "image/png" : "image/jpeg", base64: smaller.toString("base64") };
}

export async function greyPicture(box: Box, limits: PictureLimits): Promise<ModelPicture> {
  const sharp = await loadSharp();
  const size = fitSize(
    { width: Math.max(MIN_BLANK_PIXELS, box.width), height: Math.max(MIN_BLANK_PIXELS, box.height) },
    limits,
  );
  const grey = sharp({ create: { ...size, channels: 3, background: "#808080" } });
  return pictureFor(await grey.png().toBuffer(), box, limits);
}

export const dataUrl = (picture: ModelPicture): string => `data:${picture.mime};base64,${picture.base64}`;

export const extentIn = (frame: PictureFrame, units: Units): Size =>
  units === "grid" ? { width: GRID_SIZE, height: GRID_SIZE } : frame;

/** The point of the app, in whole numbers, under a position in the picture. Undefined for one outside it. */
export function pointInApp(frame: PictureFrame, position: Point, units: Units): Point | undefined {
  const extent = extentIn(frame, units);
  const along = (value: number, range: number, pixels: number, points: number) => {
    if (!(value >= 0 && value <= range)) return undefined;
    const pixel = Math.min(pixels - 1, Math.floor((value * pixels) / range));
    return Math.floor(((pixel + 0.5) * points) / pixels);
  };
  const x = along(position.x, extent.width, frame.width, frame.box.width);
  const y = along(position.y, extent.height, frame.height, frame.box.height);
  return x === undefined || y === undefined ? undefined : { x: frame.box.x + x, y: frame.box.y + y };
}

/** A distance in the picture, in the app's points. */
export function offsetInApp(frame: PictureFrame, offset: Point, units: Units): Point {
  const extent = extentIn(frame, units);
  return { x: (offset.x * frame.box.width) / extent.width, y: (offset.y * frame.box.height) / extent.height };
}
