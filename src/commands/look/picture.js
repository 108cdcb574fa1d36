import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { codeOf, messageOf, ProofwalkError } from "../../core/errors.js";
import { homePath } from "../../core/paths.js";
import { oneLine } from "../../core/text.js";
import { loadSharp } from "../../image/raster.js";
let unnamed = 0;
/** A place for a picture that nobody named. */
export const newPicturePath = () => homePath("captures", `${Date.now().toString(36)}-${process.pid}-${++unnamed}.png`);
/** Returns the file's full path. */
export async function saveFile(content, out, { cwd }) {
    const file = resolve(cwd, out);
    try {
        await mkdir(dirname(file), { recursive: true, mode: file.startsWith(homePath("captures")) ? 0o700 : undefined });
        await writeFile(file, content);
    }
    catch (error) {
        throw new ProofwalkError(`Cannot write ${oneLine(file, 300)} (${codeOf(error) ?? messageOf(error)}). Choose another file.`);
    }
    return file;
}
/** Writes a PNG, or the format that the name asks for. */
export async function savePicture(png, out, where) {
    const file = out ?? newPicturePath();
    const format = /\.jpe?g$/i.test(file) ? "jpeg" : /\.webp$/i.test(file) ? "webp" : undefined;
    return saveFile(format ? await (await loadSharp())(png).toFormat(format).toBuffer() : png, file, where);
}
