import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
const TYPES = {
    "text/html": "html htm",
    "text/css": "css",
    "text/javascript": "js mjs cjs",
    "text/plain": "txt md csv",
    "application/json": "json map webmanifest",
    "application/xhtml+xml": "xhtml",
    "application/xml": "xml",
    "application/wasm": "wasm",
    "application/pdf": "pdf",
    "image/svg+xml": "svg",
    "image/png": "png",
    "image/jpeg": "jpg jpeg",
    "image/gif": "gif",
    "image/webp": "webp",
    "image/avif": "avif",
    "video/mp4": "mp4",
    "video/webm": "webm",
    "audio/mpeg": "mp3",
};
const MAX_REACH = 4;
export async function contentType(file) {
    const extension = extname(file).slice(1).toLowerCase();
    const type = Object.keys(TYPES).find((name) => TYPES[name]?.split(" ").includes(extension));
    if (type !== "text/html")
        return type ?? "application/octet-stream";
    // Opened from disk, a page in UTF-8 is recognised without saying so. Over HTTP it is not.
    const bytes = await readFile(file);
    return isUtf8(bytes) && !/charset\s*=/i.test(bytes.toString("latin1", 0, 2048)) ? `${type}; charset=utf-8` : type;
}
/** How many folders above its own a page reaches for its styles, scripts and pictures. */
export async function reachAbove(page) {
    const links = (await readFile(page, "latin1")).matchAll(/(?:src|href)\s*=\s*["']?(?:\.\/)?((?:\.\.\/)+)/gi);
    return Math.min(MAX_REACH, [...links].reduce((most, [, ups = ""]) => Math.max(most, ups.length / 3), 0));
}
