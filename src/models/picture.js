import { loadSharp } from "../image/raster.js";
/** Photographs make large PNGs, and a conversation holds many pictures. */
const LARGEST_PNG = 900_000;
/** The largest size of the same shape that the provider takes unshrunk. It is never larger than `size`. */
export function fitSize(size, limits) {
    const long = Math.max(size.width, size.height);
    for (let edge = Math.min(Math.round(long), limits.edge);; edge--) {
        const width = Math.max(1, Math.round((size.width * edge) / long));
        const height = Math.max(1, Math.round((size.height * edge) / long));
        if (Math.ceil(width / limits.patch) * Math.ceil(height / limits.patch) <= limits.patches)
            return { width, height };
    }
}
/** `image` shows `box` of the app. It may be enlarged by up to `zoom`. */
export async function pictureFor(image, box, limits, zoom = 1) {
    const sharp = await loadSharp();
    const source = await sharp(image).metadata();
    const size = fitSize({ width: source.width * zoom, height: source.height * zoom }, limits);
    const sized = sharp(image).resize({ ...size, fit: "fill" });
    const png = await sized.clone().png().toBuffer();
    if (png.length <= LARGEST_PNG)
        return { ...size, box, mime: "image/png", base64: png.toString("base64") };
    const jpeg = await sized.jpeg({ quality: 85, chromaSubsampling: "4:4:4" }).toBuffer();
    return { ...size, box, mime: "image/jpeg", base64: jpeg.toString("base64") };
}
export async function greyPicture(box, limits) {
    const sharp = await loadSharp();
    const size = fitSize({ width: Math.max(64, box.width), height: Math.max(64, box.height) }, limits);
    const grey = sharp({ create: { ...size, channels: 3, background: "#808080" } });
    return pictureFor(await grey.png().toBuffer(), box, limits);
}
export const dataUrl = (picture) => `data:${picture.mime};base64,${picture.base64}`;
export const extentIn = (frame, units) => units === "grid" ? { width: 1000, height: 1000 } : frame;
/** The whole point of the app under a position in the picture. Undefined for one outside it. */
export function pointInApp(frame, position, units) {
    const extent = extentIn(frame, units);
    const along = (value, range, pixels, points) => {
        if (!(value >= 0 && value <= range))
            return undefined;
        const pixel = Math.min(pixels - 1, Math.floor((value * pixels) / range));
        return Math.floor(((pixel + 0.5) * points) / pixels);
    };
    const x = along(position.x, extent.width, frame.width, frame.box.width);
    const y = along(position.y, extent.height, frame.height, frame.box.height);
    return x === undefined || y === undefined ? undefined : { x: frame.box.x + x, y: frame.box.y + y };
}
/** A distance in the picture, in the app's points. */
export function offsetInApp(frame, offset, units) {
    const extent = extentIn(frame, units);
    return { x: (offset.x * frame.box.width) / extent.width, y: (offset.y * frame.box.height) / extent.height };
}
