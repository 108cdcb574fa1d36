import { boxOf, intersect, roundOut } from "../core/geometry.js";
/** The largest picture that is read: well above a 50,000-pixel page at desktop width. */
const MAX_PIXELS = 120_000_000;
let loading;
/** Loaded on first use, since most commands touch no picture. Its cache would only hold pictures that never return. */
export function loadSharp() {
    loading ??= import("sharp").then(({ default: sharp }) => {
        sharp.cache(false);
        return sharp;
    });
    return loading;
}
/** Reads a picture from bytes or a file, or just the `part` of it given in pixels. */
export async function decode(picture, part) {
    const sharp = await loadSharp();
    const image = sharp(picture, { limitInputPixels: MAX_PIXELS });
    if (part)
        image.extract({ left: part.x, top: part.y, width: part.width, height: part.height });
    const { data, info } = await image.toColourspace("srgb").ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    return { data, width: info.width, height: info.height };
}
export async function sizeOf(picture) {
    const sharp = await loadSharp();
    const { width, height } = await sharp(picture, { limitInputPixels: MAX_PIXELS }).metadata();
    return { width, height };
}
/** As PNG. `quick` trades size for time, for a picture that someone is waiting for. */
export async function encode({ data, width, height }, quick = false) {
    const sharp = await loadSharp();
    return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false })
        .removeAlpha()
        .png({ compressionLevel: quick ? 2 : 6 })
        .toBuffer();
}
export function fill(raster, box, [red, green, blue]) {
    const part = intersect(roundOut(box), boxOf(raster));
    if (!part)
        return;
    const pixel = Buffer.from([red, green, blue, 255]);
    for (let y = part.y; y < part.y + part.height; y++) {
        const start = (y * raster.width + part.x) * 4;
        raster.data.fill(pixel, start, start + part.width * 4);
    }
}
