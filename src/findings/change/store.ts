// A named "before" under PROOFWALK_HOME: one file, so that it is replaced whole or not at all.
import { readdir, readFile } from "node:fs/promises";
import { codeOf, messageOf, ProofwalkError } from "../../core/errors.js";
import { homePath } from "../../core/paths.js";
import { quote } from "../../core/text.js";
import { decode, encode } from "../../image/raster.js";
import { writeHomeFile } from "../../journal/home-file.js";
import { refuseNewer } from "../../journal/read.js";
import type { KeptPicture } from "./shot.js";

interface StoredBefore<PictureSetup> {
  schema_version: 1;
  /** How to take the same shot again. */
  recipe: PictureSetup;
  shot: Omit<KeptPicture, "raster">;
  /** In base64. */
  png: string;
}

const fileOf = (name: string): string => homePath("before", `${name}.json`);

/** Where a comparison's picture goes unless told. */
export const picturePathOf = (name: string): string => homePath("before", `${name}.png`);

export async function saveBefore<PictureSetup>(
  name: string,
  recipe: PictureSetup,
  { raster, ...shot }: KeptPicture,
): Promise<void> {
  const stored: StoredBefore<PictureSetup> = {
    schema_version: 1,
    recipe,
    shot,
    png: (await encode(raster)).toString("base64"),
  };
  const file = fileOf(name);
  try {
    writeHomeFile(file, stored);
  } catch (error) {
    throw new ProofwalkError(`Cannot write ${file}: ${messageOf(error)}. Set PROOFWALK_HOME to another folder.`);
  }
}

async function unknown(name: string): Promise<ProofwalkError> {
  const files = await readdir(homePath("before")).catch(() => []);
  const names = files.filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -5));
  const known = names.length > 0 ? ` There are: ${names.slice(0, 20).join(", ")}.` : "";
  return new ProofwalkError(
    `Nothing is kept as ${quote(name)}. Run \`proofwalk before ${name} TARGET\` first.${known}`,
  );
}

export async function readBefore<PictureSetup>(name: string): Promise<{ recipe: PictureSetup; shot: KeptPicture }> {
  const file = fileOf(name);
  try {
    const stored: StoredBefore<PictureSetup> = JSON.parse(await readFile(file, "utf8"));
    refuseNewer(stored, file);
    return { recipe: stored.recipe, shot: { ...stored.shot, raster: await decode(Buffer.from(stored.png, "base64")) } };
  } catch (error) {
    if (error instanceof ProofwalkError) throw error;
    if (codeOf(error) === "ENOENT") throw await unknown(name);
    throw new ProofwalkError(`${file} cannot be read (${messageOf(error)}). Run \`proofwalk before\` again.`);
  }
}
