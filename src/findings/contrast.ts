// The picture of a finding that rests on two screens: before and after, or the value and what came of it.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Contrast } from "../checks/scenario/judge-trace.js";
import type { Picture } from "../core/finding.js";
import type { Box } from "../core/geometry.js";
import { cropAround } from "../image/draw.js";
import { decode } from "../image/raster.js";
import { type Panel, sideBySide } from "../image/side-by-side.js";

interface ContrastSide {
  picture: Picture;
  boxes: readonly Box[];
}

/** Paths are relative to `folder`. */
export async function writeContrast(folder: string, own: ContrastSide, other: Contrast, file: string): Promise<void> {
  const panel = async ({ picture, boxes }: ContrastSide, caption: string): Promise<Panel> => {
    const { png } = await cropAround({ png: join(folder, picture.file), box: picture.box }, boxes);
    return { raster: await decode(png), caption, boxes: [] };
  };
  const sides = other.isEarlier
    ? ([panel(other, "Before"), panel(own, "After")] as const)
    : ([panel(own, "At first"), panel(other, "Opened again")] as const);
  await writeFile(join(folder, file), await sideBySide(await Promise.all(sides)));
}
