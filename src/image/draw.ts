import {
  area,
  type Box,
  bottom,
  boxOf,
  grow,
  intersect,
  right,
  roundOut,
  type Size,
  scaleBox,
  shift,
  union,
} from "../core/geometry.js";
import type { Capture } from "../core/observation.js";
import { type Colour, decode, encode, fill, type Raster, sizeOf } from "./raster.js";

/** Boxes whose areas differ by more than this factor keep a ring each. */
const SIMILAR_AREA = 8;

const RED: Colour = [225, 20, 45];
const WHITE: Colour = [255, 255, 255];
const MASK: Colour = [40, 40, 40];

/** A picture (bytes or a file) and the part of the app that it shows. A Capture is one. */
export interface Framed {
  png: Buffer | string;
  box: Box;
}

/** A box of the app as pixels of a picture that shows `frame`. */
export const toPixels = (box: Box, frame: Box, pixels: Size): Box =>
  scaleBox(shift(box, -frame.x, -frame.y), pixels.width / frame.width);

/** Draws just inside `box`. With `dash`, in dashes of that length. */
export function stroke(raster: Raster, outer: Box, colour: Colour, thickness: number, dash = 0): void {
  const box = roundOut(outer);
  const each = dash || Math.max(box.width, box.height);
  for (let at = 0; at < box.width; at += 2 * each) {
    const width = Math.min(each, box.width - at);
    for (const y of [box.y, bottom(box) - thickness])
      fill(raster, { x: box.x + at, y, width, height: thickness }, colour);
  }
  for (let at = 0; at < box.height; at += 2 * each) {
    const height = Math.min(each, box.height - at);
    for (const x of [box.x, right(box) - thickness])
      fill(raster, { x, y: box.y + at, width: thickness, height }, colour);
  }
}

/** A ring that runs through another box hides what that one points at, so boxes within `reach` get one ring. */
function uncrossed(boxes: readonly Box[], reach: number): Box[] {
  const alike = (a: Box, b: Box): boolean => Math.max(area(a), area(b)) <= SIMILAR_AREA * Math.min(area(a), area(b));
  const rings: Box[] = [];
  for (const box of boxes) {
    const crossed = rings.findIndex((other) => intersect(grow(other, reach), box) && alike(other, box));
    if (crossed < 0) rings.push(box);
    else rings[crossed] = union(rings[crossed] ?? box, box);
  }
  return rings;
}

/** Rings boxes, given in pixels, from just outside, so that what they hold stays readable on any background. */
export function ring(raster: Raster, boxes: readonly Box[], scale: number): void {
  const thickness = Math.max(2, Math.round(2 * scale));
  for (const box of uncrossed(boxes, 2 * thickness)) {
    const outer = intersect(grow(box, 2 * thickness + 1), boxOf(raster));
    if (!outer) continue;
    stroke(raster, outer, WHITE, thickness + 2);
    stroke(raster, grow(outer, -1), RED, thickness);
  }
}

/** The whole picture with red rings around `boxes`, which are in points. */
export async function drawBoxes(picture: Framed, boxes: readonly Box[]): Promise<Buffer> {
  const raster = await decode(picture.png);
  ring(
    raster,
    boxes.map((box) => toPixels(box, picture.box, raster)),
    raster.width / picture.box.width,
  );
  return encode(raster);
}

const CROP_MARGIN = 48;
const CROP_LEAST: Size = { width: 680, height: 320 };
const CROP_MOST: Size = { width: 1600, height: 900 };

/** A stretch of one axis around `from`..`from + length`, within bounds. Too long a one keeps its start. */
function span(from: number, length: number, least: number, most: number, min: number, max: number): [number, number] {
  const size = Math.min(Math.max(length, least), most, max - min);
  const start = length > size ? from : from + (length - size) / 2;
  return [Math.min(Math.max(start, min), max - size), size];
}

/** The part of `frame` that shows the first box, those of the others that are near it, and enough around them. */
function cropBox(frame: Box, boxes: readonly Box[]): Box {
  const shown = boxes.flatMap((box) => intersect(grow(box, 1), frame) ?? []);
  const subject = shown.reduce((sofar, box) => {
    const both = union(sofar, box);
    return both.width <= CROP_MOST.width && both.height <= CROP_MOST.height / 2 ? both : sofar;
  }, shown[0] ?? frame);
  const { x, y, width, height } = grow(subject, CROP_MARGIN);
  const [left, across] = span(x, width, CROP_LEAST.width, CROP_MOST.width, frame.x, right(frame));
  const [top, down] = span(y, height, CROP_LEAST.height, CROP_MOST.height, frame.y, bottom(frame));
  return { x: left, y: top, width: across, height: down };
}

/** A crop around `boxes`, which are in points, with red rings unless told. Without boxes, the top of the picture. */
export async function cropAround(picture: Framed, boxes: readonly Box[], { ringed = true } = {}): Promise<Capture> {
  const pixels = await sizeOf(picture.png);
  const scale = pixels.width / picture.box.width;
  const part =
    intersect(roundOut(toPixels(cropBox(picture.box, boxes), picture.box, pixels)), boxOf(pixels)) ?? boxOf(pixels);
  const raster = await decode(picture.png, part);
  const box = shift(scaleBox(part, 1 / scale), picture.box.x, picture.box.y);
  if (ringed)
    ring(
      raster,
      boxes.map((each) => toPixels(each, box, raster)),
      scale,
    );
  return { png: await encode(raster), box, scale };
}

/** Paints over `boxes`, which are in points. */
export async function mask(capture: Capture, boxes: readonly Box[]): Promise<Capture> {
  const shown = boxes.filter((box) => intersect(box, capture.box));
  if (shown.length === 0) return capture;
  const raster = await decode(capture.png);
  for (const box of shown) fill(raster, toPixels(grow(box, 1), capture.box, raster), MASK);
  const png = await encode(raster, true);
  originals.set(png, capture.png);
  return { ...capture, png };
}

const originals = new WeakMap<Buffer, Buffer>();

/** A capture's picture as it was before `mask`. It is for measuring, and is never written or sent. */
export const unmasked = ({ png }: Capture): Buffer => originals.get(png) ?? png;
