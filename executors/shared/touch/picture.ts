import { ProofwalkError } from "../../../src/core/errors.js";
import { type Box, boxOf, intersect, roundOut, type Size, scaleBox } from "../../../src/core/geometry.js";
import type { Capture, Observation } from "../../../src/core/observation.js";

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
const HEADER_BYTES = 24;
/** A picture that takes more bytes a pixel than this is not of one colour, and need not be decoded to tell. */
const FLAT_BYTES_PER_PIXEL = 0.015;

const sharpOf = async (png: Buffer) => (await import("sharp")).default(png);

/** The PNG in a tool's output, which may start with a warning. */
export function pngIn(bytes: Buffer): Buffer | undefined {
  const start = bytes.indexOf(SIGNATURE);
  return start >= 0 && bytes.length > start + HEADER_BYTES ? bytes.subarray(start) : undefined;
}

/** A screenshot as WebDriver sends it. `whose` and `remedy` word the error for one that is no PNG. */
export function screenshotFrom(base64: string, whose: string, remedy: string): Buffer {
  const png = pngIn(Buffer.from(base64, "base64"));
  if (png) return png;
  throw new ProofwalkError(`${whose} screenshot is not a PNG. ${remedy}`);
}

export const pixelsOf = (png: Buffer): Size => ({ width: png.readUInt32BE(16), height: png.readUInt32BE(20) });
export const isLandscape = ({ width, height }: Size): boolean => width > height;

export async function turnClockwise(png: Buffer, degrees: number): Promise<Buffer> {
  return degrees === 0 ? png : (await sharpOf(png)).rotate(degrees).png({ compressionLevel: 3 }).toBuffer();
}

async function isBlack(png: Buffer): Promise<boolean> {
  const { width, height } = pixelsOf(png);
  if (png.length > width * height * FLAT_BYTES_PER_PIXEL) return false;
  const pixels = await (await sharpOf(png)).resize(64, 64, { fit: "fill" }).greyscale().removeAlpha().raw().toBuffer();
  return pixels.every((level) => level === 0);
}

/** `png` is the whole screen, upright. */
export async function captureOf(png: Buffer, observation: Observation, clip?: Box): Promise<Capture> {
  const { viewport, nodes } = observation;
  const pixels = pixelsOf(png);
  const scale = pixels.width / viewport.width;
  const capture: Capture = { png, box: boxOf(viewport), scale };
  if (isLandscape(pixels) !== isLandscape(viewport)) return { ...capture, unusable: "the screen was turning" };
  if (nodes.some((node) => node.name) && (await isBlack(png))) {
    capture.unusable = "it is black, as when the screen is off or the app forbids screenshots";
  }
  return clip ? crop(capture, clip, "off the screen") : capture;
}

/** A part of a capture. `outside` words the error for a part that the capture does not show. */
export async function crop(whole: Capture, clip: Box, outside: string): Promise<Capture> {
  const { png, scale } = whole;
  const part = intersect(roundOut(scaleBox(clip, scale)), boxOf(pixelsOf(png)));
  if (!part) throw new ProofwalkError(`That part is ${outside}. Scroll it into sight first.`);
  const cut = (await sharpOf(png)).extract({ left: part.x, top: part.y, width: part.width, height: part.height });
  return { ...whole, png: await cut.png().toBuffer(), box: scaleBox(part, 1 / scale) };
}
