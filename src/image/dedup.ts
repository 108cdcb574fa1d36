import { bmvbhash } from "blockhash-core";
import pixelmatch from "pixelmatch";
import { type Box, grow, scaleBox } from "../core/geometry.js";
import { decode, fill, loadSharp, type Raster } from "./raster.js";

const HASH_BITS = 16;
const HASH_SIDE = 128;
/** Of 256 bits. It is generous, since the hash only proposes. */
const NEAR = 48;
/** Anti-aliasing aside, fewer pixels than this differ when not even a full stop has changed. */
const STRAY_PIXELS = 3;
/** Focus rings and shadows reach this far outside a box. */
const HALO = 8;

/** A picture of a screen, with the key of what its text says. */
export interface HashedPicture {
  text: string;
  /** Absent if the picture does not decode. */
  hash?: string;
  load(): Promise<Buffer>;
}

export async function blockHash(png: Buffer): Promise<string | undefined> {
  const sharp = await loadSharp();
  try {
    const data = await sharp(png).resize(HASH_SIDE, HASH_SIDE, { fit: "fill" }).ensureAlpha().raw().toBuffer();
    return bmvbhash({ data, width: HASH_SIDE, height: HASH_SIDE }, HASH_BITS);
  } catch {
    return undefined;
  }
}

function hashDistance(a: string, b: string): number {
  return (BigInt(`0x${a}`) ^ BigInt(`0x${b}`)).toString(2).replaceAll("0", "").length;
}

/** Parts of two pictures that may differ, in points, and the width in points that the pictures show. */
export interface Masks {
  boxes: readonly Box[];
  width: number;
}

async function maskedPixels(shot: HashedPicture, masks?: Masks): Promise<Raster> {
  const raster = await decode(await shot.load());
  const scale = raster.width / (masks?.width ?? 1);
  for (const box of masks?.boxes ?? []) fill(raster, scaleBox(grow(box, HALO), scale), [0, 0, 0]);
  return raster;
}

async function samePixels(one: HashedPicture, other: HashedPicture, masks?: Masks): Promise<boolean> {
  try {
    const [a, b] = await Promise.all([maskedPixels(one, masks), maskedPixels(other, masks)]);
    if (a.width !== b.width || a.height !== b.height) return false;
    return a.data.equals(b.data) || pixelmatch(a.data, b.data, undefined, a.width, a.height) <= STRAY_PIXELS;
  } catch {
    return false;
  }
}

/**
 * The kept shot that shows the same screen, if any. "$42.00" and "$NaN" have the same block hash, so the hash only
 * proposes candidates, and text and pixels must both agree. A picture that does not decode matches nothing.
 */
export async function findDuplicate<S extends HashedPicture>(
  shot: HashedPicture,
  kept: Iterable<S>,
  masksFor?: (candidate: S) => Promise<Masks>,
): Promise<S | undefined> {
  for (const candidate of kept) {
    if (!shot.hash || !candidate.hash || candidate.text !== shot.text) continue;
    if (hashDistance(shot.hash, candidate.hash) > NEAR) continue;
    if (await samePixels(shot, candidate, await masksFor?.(candidate))) return candidate;
  }
  return undefined;
}
