import { renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { loadSharp } from "../image/raster.js";

/** A smaller picture gains too little for the work. */
const SMALLEST_BYTES = 150_000;

/**
 * Compresses a PNG file again without loss, off the main thread. A browser encodes for speed, at about three times the
 * size. If this fails, the file stays as it is.
 */
export async function shrinkPicture(file: string): Promise<void> {
  const draft = `${file}.new`;
  try {
    const { size } = statSync(file);
    if (size < SMALLEST_BYTES) return;
    const png = await (await loadSharp())(file).png({ compressionLevel: 6 }).toBuffer();
    if (png.length >= size) return;
    writeFileSync(draft, png);
    renameSync(draft, file);
  } catch {
    rmSync(draft, { force: true });
  }
}
