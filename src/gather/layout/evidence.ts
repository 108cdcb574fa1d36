import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Driver } from "../../core/driver.js";
import type { Picture } from "../../core/finding.js";
import { type Box, boxOf, centre, grow, intersect, roundOut, type Size, union } from "../../core/geometry.js";
import type { Capture } from "../../core/observation.js";
import { decode, encode, fill } from "../../image/raster.js";

const HEIGHT = 640;
const DASH = 8;
const EDGE_COLOUR = [37, 99, 235] as const;

/** Marks where the viewport ends, on a picture that reaches past it. */
async function withViewportEdge({ png, box, scale }: Capture, at: number): Promise<Buffer> {
  const raster = await decode(png);
  for (let y = 0; y < raster.height; y += 2 * DASH * scale)
    fill(raster, { x: (at - box.x - 1) * scale, y, width: 2 * scale, height: DASH * scale }, EDGE_COLOUR);
  return encode(raster);
}

/** Writes a picture of the page's whole width around `area`. */
export async function takeEvidence(
  driver: Driver,
  { folder, file, area, viewport, edge }: { folder: string; file: string; area: Box; viewport: Size; edge?: number },
): Promise<Picture | undefined> {
  const view = boxOf(viewport);
  const band = { ...view, y: centre(area).y - HEIGHT / 2, height: HEIGHT };
  const inView = area.y >= 0 && area.y + area.height <= view.height;
  const around = inView ? view : band;
  const wide = union(around, { ...grow(area, 24), y: around.y, height: 1 });
  const clip = driver.executor.capabilities.fullCapture ? wide : intersect(wide, view);
  const capture = clip && (await driver.capture({ clip: roundOut(clip) }));
  if (!capture || capture.unusable) return undefined;
  await mkdir(dirname(join(folder, file)), { recursive: true });
  await writeFile(join(folder, file), edge === undefined ? capture.png : await withViewportEdge(capture, edge));
  return { file, box: capture.box };
}
