import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { codeOf, messageOf, ProofwalkError } from "../../core/errors.js";
import { homePath } from "../../core/paths.js";
import { oneLine } from "../../core/text.js";
import { loadSharp } from "../../image/raster.js";

let unnamed = 0;

/** Writes a PNG, or the format that the name asks for, and returns its full path. Without a name it picks one. */
export async function savePicture(png: Buffer, out: string | undefined, { cwd }: { cwd: string }): Promise<string> {
  const file = out
    ? resolve(cwd, out)
    : homePath("captures", `${Date.now().toString(36)}-${process.pid}-${++unnamed}.png`);
  const format = /\.jpe?g$/i.test(file) ? "jpeg" : /\.webp$/i.test(file) ? "webp" : undefined;
  const bytes = format ? await (await loadSharp())(png).toFormat(format).toBuffer() : png;
  try {
    await mkdir(dirname(file), { recursive: true, mode: out ? undefined : 0o700 });
    await writeFile(file, bytes);
  } catch (error) {
    throw new ProofwalkError(
      `Cannot write ${oneLine(file, 300)} (${codeOf(error) ?? messageOf(error)}). Choose another file.`,
    );
  }
  return file;
}
