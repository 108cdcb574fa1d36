import { bmvbhash } from "blockhash-core";
import pixelmatch from "pixelmatch";
import { grow, scaleBox } from "../core/geometry.js";
import { decode, fill, loadSharp } from "./raster.js";
const HASH_BITS = 16;
const HASH_SIDE = 128;
/** Of 256 bits. It is generous, since the hash only proposes. */
const NEAR = 48;
/** Anti-aliasing aside, fewer pixels than this differ when not even a full stop has changed. */
const STRAY_PIXELS = 3;
/** Focus rings and shadows reach this far outside a box. */
const HALO = 8;
export async function blockHash(png) {
    const sharp = await loadSharp();
    try {
        const data = await sharp(png).resize(HASH_SIDE, HASH_SIDE, { fit: "fill" }).ensureAlpha().raw().toBuffer();
        return bmvbhash({ data, width: HASH_SIDE, height: HASH_SIDE }, HASH_BITS);
    }
    catch {
        return undefined;
    }
}
export function hashDistance(a, b) {
    return (BigInt(`0x${a}`) ^ BigInt(`0x${b}`)).toString(2).replaceAll("0", "").length;
}
async function maskedPixels(shot, masks) {
    const raster = await decode(await shot.load());
    const scale = raster.width / (masks?.width ?? 1);
    for (const box of masks?.boxes ?? [])
        fill(raster, scaleBox(grow(box, HALO), scale), [0, 0, 0]);
    return raster;
}
async function samePixels(one, other, masks) {
    try {
        const [a, b] = await Promise.all([maskedPixels(one, masks), maskedPixels(other, masks)]);
        if (a.width !== b.width || a.height !== b.height)
            return false;
        return a.data.equals(b.data) || pixelmatch(a.data, b.data, undefined, a.width, a.height) <= STRAY_PIXELS;
    }
    catch {
        return false;
    }
}
/**
 * The kept shot that shows the same screen, if any. "$42.00" and "$NaN" have the same block hash, so the hash only
 * proposes candidates, and text and pixels must both agree. A picture that does not decode matches nothing.
 */
export async function findDuplicate(shot, kept, masksFor) {
    for (const candidate of kept) {
        if (!shot.hash || !candidate.hash || candidate.text !== shot.text)
            continue;
        if (hashDistance(shot.hash, candidate.hash) > NEAR)
            continue;
        if (await samePixels(shot, candidate, await masksFor?.(candidate)))
            return candidate;
    }
    return undefined;
}
