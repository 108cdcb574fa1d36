import { join } from "node:path";
import type { Driver } from "../../core/driver.js";
import type { Finding, Sighting } from "../../core/finding.js";
import { type Box, shift } from "../../core/geometry.js";
import type { Capture } from "../../core/observation.js";
import { cropAround, type Framed, toPixels } from "../../image/draw.js";
import { decode } from "../../image/raster.js";
import { type Panel, sideBySide } from "../../image/side-by-side.js";
import { comparePixels } from "../change/pixels.js";
import { nodeNow } from "./judge.js";

/** A picture, and the boxes in it that matter. */
interface BoxedPicture {
  picture: Framed;
  boxes: Box[];
}

export function viewThen(folder: string, { picture }: Finding): BoxedPicture | undefined {
  return picture && { picture: { png: join(folder, picture.file), box: picture.box }, boxes: picture.marked };
}

export function viewOfSighting(folder: string, { picture, elements }: Sighting): BoxedPicture | undefined {
  const boxes = elements.map(({ box }) => box);
  return picture && { picture: { png: join(folder, picture.file), box: picture.box }, boxes };
}

/** The same part of the screen as the finding's own picture shows. */
export async function viewOfSamePlace(driver: Driver, { picture, viewport }: Finding): Promise<BoxedPicture> {
  const capture = await driver.capture({ full: (picture?.box.height ?? 0) > viewport.height + 1 });
  const [dx, dy] = [capture.box.x - (picture?.box.x ?? 0), capture.box.y - (picture?.box.y ?? 0)];
  return { picture: capture, boxes: (picture?.marked ?? []).map((box) => shift(box, dx, dy)) };
}

/** Where the finding's element is now, scrolled into view, or else where it was. */
export async function viewNow(driver: Driver, finding: Finding): Promise<BoxedPicture | undefined> {
  const { presence, dialog } = await driver.latest();
  if (presence !== "running" || dialog) return undefined;
  const [element] = finding.elements;
  let node = element && (await nodeNow(driver, element));
  if (element && node && node.visibility === "offscreen") {
    await driver.step({ verb: "reveal", target: { handle: node.handle } });
    node = await nodeNow(driver, element);
  }
  return node ? { picture: await driver.capture(), boxes: [node.box] } : viewOfSamePlace(driver, finding);
}

const cropOf = ({ picture, boxes }: BoxedPicture): Promise<Capture> => cropAround(picture, boxes, { ringed: false });

/** Whether the parts around the boxes show the same. */
export async function looksTheSame(then: BoxedPicture, now: BoxedPicture): Promise<boolean> {
  const [a, b] = await Promise.all([then, now].map(async (view) => decode((await cropOf(view)).png)));
  const change = a && b && comparePixels(a, b);
  return change !== undefined && change.regions.length + change.onlyBefore.length + change.onlyAfter.length === 0;
}

/** The defect as it was, ringed, beside the same place now, ringed only if it is still there. */
export async function beforeAndAfter(
  then: BoxedPicture,
  now: BoxedPicture,
  caption: string,
  stillThere: boolean,
): Promise<Buffer> {
  const side = async (view: BoxedPicture, words: string, ringed: boolean): Promise<Panel & { scale: number }> => {
    const { png, box, scale } = await cropOf(view);
    const raster = await decode(png);
    return { raster, caption: words, scale, boxes: ringed ? view.boxes.map((it) => toPixels(it, box, raster)) : [] };
  };
  const sides = await Promise.all([side(then, "Before", true), side(now, `After: ${caption}`, stillThere)]);
  return sideBySide(sides, sides[0].scale);
}
