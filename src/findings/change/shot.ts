import { setTimeout as sleep } from "node:timers/promises";
import type { Driver } from "../../core/driver.js";
import { EXIT, ProofwalkError } from "../../core/errors.js";
import { area, type Box, encloses, grow, intersect, shift, union } from "../../core/geometry.js";
import type { Capture, Observation, UiNode } from "../../core/observation.js";
import { oneLine, quote } from "../../core/text.js";
import { toPixels } from "../../image/draw.js";
import { changedRegions } from "../../image/pixel-diff.js";
import { decode, type Raster } from "../../image/raster.js";

/** A text that a moving part stands for: its characters, its lines, and the least height of a line in points. */
const SHORT_TEXT = { length: 40, lines: 3, lineHeight: 16 };

/** A screen at rest. Every box is in pixels of the picture. */
export interface KeptPicture {
  raster: Raster;
  scale: number;
  nodes: UiNode[];
  /** What the user masked, and the system's own bars. */
  masks: Box[];
  /** What kept moving by itself, such as a clock or a spinner. */
  moving: Box[];
}

interface PictureOptions {
  /** The whole page, where the executor can show it. */
  full: boolean;
  /** Elements, or boxes in points. */
  masks: readonly (string | Box)[];
  signal?: AbortSignal;
  /** Told of each element to mask that is not there. Without it, that is an error. */
  onMissing?: (locator: string) => void;
}

/** Long enough for a clock to tick. */
const WATCH_MS = 1100;
/** Uneven, so that no animation is caught at the same phase each time. */
const GAPS_MS = [70, 190, 310];
const MOST_WATCHES = 5;

async function usableCapture(driver: Driver, full: boolean): Promise<Capture> {
  const capture = await driver.capture({ full });
  if (!capture.unusable) return capture;
  const { dialog } = await driver.observe();
  const advice = dialog
    ? `It says ${quote(dialog.message)}. Answer it with --step dialog:accept, after a --step pause:2 if it comes late.`
    : "Mend that, and try again.";
  throw new ProofwalkError(`The picture does not show the app: ${capture.unusable.replace(/\.$/, "")}. ${advice}`);
}

/** Watches for a while, and returns the last picture with the regions that changed meanwhile. */
async function watch(
  driver: Driver,
  first: Capture,
  options: PictureOptions,
): Promise<{ last: Capture; stirred: Box[] }> {
  const stirred: Box[] = [];
  const end = performance.now() + WATCH_MS;
  let last = first;
  for (let frame = 0, over = false; !over; frame++) {
    await sleep(GAPS_MS[frame % GAPS_MS.length], undefined, { signal: options.signal });
    over = performance.now() >= end && frame >= 2;
    const next = await usableCapture(driver, options.full);
    if (!next.png.equals(last.png)) {
      const [a, b] = await Promise.all([decode(last.png), decode(next.png)]);
      if (a.data.length === b.data.length) stirred.push(...changedRegions(a, b, { antiAliasing: true }).regions);
      else stirred.push({ x: 0, y: 0, width: 0, height: 0 });
    }
    last = next;
  }
  return { last, stirred };
}

/** What changes once is still loading. Only what changes in one watch after another moves by itself. */
async function comeToRest(driver: Driver, options: PictureOptions): Promise<{ capture: Capture; moving: Box[] }> {
  let capture = await usableCapture(driver, options.full);
  let earlier: Box[] = [];
  for (let watches = 1; ; watches++) {
    const { last, stirred } = await watch(driver, capture, options);
    const near = (box: Box, others: Box[]): boolean => others.some((other) => intersect(grow(other, 24), box));
    const again = stirred.filter((box) => near(box, earlier));
    if (again.length === stirred.length || watches === MOST_WATCHES) {
      return { capture: last, moving: [...again, ...earlier.filter((box) => near(box, again))] };
    }
    [capture, earlier] = [last, stirred];
  }
}

/** A clock's other digits change too, in time, so a moving part stands for the short text or the figure that it is in. */
function wholeParts(moving: readonly Box[], nodes: readonly UiNode[], scale: number): Box[] {
  const parts: Box[] = [];
  for (const region of moving) {
    const holders = nodes.filter(
      ({ box, editable, name, role }) =>
        !editable &&
        encloses(box, region, 2 * scale) &&
        (name ? name.length <= SHORT_TEXT.length : /^(img|progressbar)$/.test(role)),
    );
    const [holder] = holders.sort((a, b) => area(a.box) - area(b.box));
    const close =
      holder && holder.box.height <= SHORT_TEXT.lines * Math.max(region.height, SHORT_TEXT.lineHeight * scale);
    const part = grow(close ? union(holder.box, region) : region, 3 * scale);
    const joined = parts.findIndex((other) => intersect(other, part));
    if (joined < 0) parts.push(part);
    else parts[joined] = union(parts[joined] ?? part, part);
  }
  return parts;
}

async function maskedBoxes(driver: Driver, { masks, onMissing }: PictureOptions, capture: Capture): Promise<Box[]> {
  const boxes: Box[] = [];
  for (const mask of masks) {
    if (typeof mask !== "string") {
      boxes.push(shift(mask, capture.box.x, capture.box.y));
      continue;
    }
    const nodes = await driver.find(mask);
    boxes.push(...nodes.filter(({ box }) => area(box) > 0).map(({ box }) => grow(box, 2)));
    if (nodes.length > 0) continue;
    if (onMissing) onMissing(mask);
    else throw new ProofwalkError(`Nothing matches the mask ${quote(mask)}. Find it with snapshot.`, EXIT.notFound);
  }
  return boxes;
}

/** A phone's status bar has the time and the battery in it. */
const statusBar = ({ insets, viewport }: Observation): Box[] =>
  insets?.top ? [{ x: 0, y: 0, width: viewport.width, height: insets.top }] : [];

function requireShown({ presence, presenceDetail, dialog }: Observation): void {
  if (presence !== "running") {
    const exit = presence === "frozen" ? EXIT.error : EXIT.appGone;
    const detail = presenceDetail ? ` (${oneLine(presenceDetail)})` : "";
    throw new ProofwalkError(`The app is not there to picture: ${presence}${detail}. Start it again.`, exit);
  }
  if (dialog) throw new ProofwalkError(`A dialog is open: ${quote(dialog.message)}. Answer it with a dialog step.`);
}

/** Waits for the screen to come to rest, and takes its picture and its tree. */
export async function takeShot(driver: Driver, options: PictureOptions): Promise<KeptPicture> {
  requireShown(await driver.observe());
  const { capture, moving } = await comeToRest(driver, options);
  const observation = await driver.observe();
  requireShown(observation);
  const raster = await decode(capture.png);
  const inPixels = (box: Box): Box => toPixels(box, capture.box, raster);
  const scale = raster.width / capture.box.width;
  const nodes = observation.nodes
    .filter(({ box }) => intersect(box, capture.box))
    .map((node) => ({ ...node, box: inPixels(node.box) }));
  const masks = [...statusBar(observation), ...(await maskedBoxes(driver, options, capture))].map(inPixels);
  return { raster, scale, nodes, masks, moving: wholeParts(moving, nodes, scale) };
}
