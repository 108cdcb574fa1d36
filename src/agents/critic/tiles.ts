import { type Box, boxOf, intersect, roundOut, type Size, scaleBox, shift } from "../../core/geometry.js";
import { type Framed, toPixels } from "../../image/draw.js";
import { decode, encode, type Raster, sizeOf } from "../../image/raster.js";
import { type ModelPicture, type PictureLimits, pictureFor } from "../../models/picture.js";

/** Tiles share this many points, so that a line which one cuts through is whole in the next. */
const OVERLAP = 100;
/** A very short viewport would otherwise cut a page into many tiles, each of which costs a call. */
const MIN_HEIGHT = 600;
/** A page this much taller than a tile is still shown in one. */
const STRETCH = 1.25;

/** Equal strips, each about a screen tall, that cover a picture from top to bottom. */
export function tileBoxes(picture: Box, viewport: Size): Box[] {
  const most = Math.max(viewport.height, MIN_HEIGHT) * STRETCH;
  const tiles = Math.max(1, Math.ceil((picture.height - OVERLAP) / (most - OVERLAP)));
  const stride = (picture.height - OVERLAP) / tiles;
  return Array.from({ length: tiles }, (_, index) => ({
    ...picture,
    y: picture.y + index * stride,
    height: stride + OVERLAP,
  }));
}

/** The pixels that show a part of the app, and the part that they show after rounding. */
async function cutOut(picture: Framed, area: Box): Promise<{ raster: Raster; box: Box }> {
  const pixels = await sizeOf(picture.png);
  const part = intersect(roundOut(toPixels(area, picture.box, pixels)), boxOf(pixels)) ?? boxOf(pixels);
  const box = shift(scaleBox(part, picture.box.width / pixels.width), picture.box.x, picture.box.y);
  return { raster: await decode(picture.png, part), box };
}

export async function cutTile(picture: Framed, tile: Box, limits: PictureLimits): Promise<ModelPicture> {
  const { raster, box } = await cutOut(picture, tile);
  return pictureFor(await encode(raster, true), box, limits);
}

/** Whether a part of the picture is all one colour. */
export async function isBlank(picture: Framed, area: Box): Promise<boolean> {
  const { data } = (await cutOut(picture, area)).raster;
  return data.subarray(4).equals(data.subarray(0, -4));
}
