import type { Point } from "../core/geometry.js";
import { loadSharp, type Raster } from "./raster.js";

/** The size of one digit, in points. */
export const DIGIT = { width: 9, height: 14 };

// Drawn as strokes rather than set in a font, so that they look the same on a machine that has no fonts.
const STROKES = [
  "M4.5 2.2C1 2.2 1 11.8 4.5 11.8C8 11.8 8 2.2 4.5 2.2Z",
  "M2.4 4L4.9 2.2V11.8M2.4 11.8H7.2",
  "M2 4.2C2.4 1.4 7.2 1.4 7 4.8C6.9 6.8 3.4 9 2 11.8H7.3",
  "M2.1 3.3C4 1.2 7 2.2 6.9 4.4C6.8 6.2 5 6.7 4 6.7C8.4 6.7 8 11.9 4.3 11.9C3.2 11.9 2.4 11.4 1.9 10.8",
  "M6.1 11.8V2.2L1.5 9H7.8",
  "M6.9 2.2H2.7L2.3 6.5C8.6 4.4 8.6 12.2 4 11.9C3.1 11.8 2.4 11.4 2 10.9",
  "M6.4 2.4C2.6 1.4 1.7 5.6 1.9 8.6C2.1 13 7.2 12.9 7.2 8.9C7.2 5.4 2.9 5.4 1.9 8.2",
  "M1.8 2.2H7.2L3.6 11.8",
  "M4.5 6.7C1.2 6.2 1.4 2.1 4.5 2.1C7.6 2.1 7.8 6.2 4.5 6.7C0.8 7.2 1 11.9 4.5 11.9C8 11.9 8.2 7.2 4.5 6.7",
  "M2.6 11.6C6.4 12.6 7.3 8.4 7.1 5.4C6.9 1 1.8 1.1 1.8 5.1C1.8 8.6 6.1 8.6 7.1 5.8",
];

/** Writes a number in white with its top left at a pixel. */
type NumberWriter = (raster: Raster, number: number, at: Point) => void;

const writers = new Map<number, Promise<NumberWriter>>();

async function makeWriter(scale: number): Promise<NumberWriter> {
  const [width, height] = [Math.round(DIGIT.width * scale), Math.round(DIGIT.height * scale)];
  const paths = STROKES.map((path, digit) => `<path transform="translate(${digit * DIGIT.width})" d="${path}"/>`);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${10 * width}" height="${height}" preserveAspectRatio="none"
    viewBox="0 0 ${10 * DIGIT.width} ${DIGIT.height}" fill="none" stroke="#fff" stroke-width="1.7" stroke-linecap="round"
    stroke-linejoin="round">${paths.join("")}</svg>`;
  const sharp = await loadSharp();
  const ink = await sharp(Buffer.from(svg)).extractChannel("alpha").raw().toBuffer();
  return (raster, number, at) => {
    [...String(number)].forEach((digit, place) => {
      for (let y = 0; y < height && at.y + y < raster.height; y++) {
        for (let x = 0; x < width && at.x + place * width + x < raster.width; x++) {
          const alpha = (ink[y * 10 * width + Number(digit) * width + x] ?? 0) / 255;
          const start = ((at.y + y) * raster.width + at.x + place * width + x) * 4;
          for (let i = start; i < start + 3 && alpha > 0; i++)
            raster.data[i] = (raster.data[i] ?? 0) * (1 - alpha) + 255 * alpha;
        }
      }
    });
  };
}

export function numberWriter(scale: number): Promise<NumberWriter> {
  const writer = writers.get(scale) ?? makeWriter(scale);
  writers.set(scale, writer);
  return writer;
}
