// Whether an action changed pixels that the tree cannot show, for executors that cannot tell.
import { setTimeout as sleep } from "node:timers/promises";
import type { Verb } from "../core/action.js";
import type { Settling } from "../core/executor.js";
import { type Box, boxOf, encloses, grow, inset, intersect } from "../core/geometry.js";
import type { Capture, Observation, UiNode } from "../core/observation.js";
import { toPixels } from "../image/draw.js";
import { changedRegions } from "../image/pixel-diff.js";
import { decode } from "../image/raster.js";
import { treeOf } from "../snapshot/tree.js";
import type { OpenApp } from "./open-app.js";

/** Verbs whose only effect may be on pixels. */
export const PAINTING: ReadonlySet<Verb> = new Set<Verb>([
  "press",
  "cursorclick",
  "key",
  "hover",
  "drag",
  "swipe",
  "scroll",
  "menu",
  "button",
  "back",
  "appearance",
  "textsize",
]);

/** A focus ring lies this far around its control. */
const RING = 6;
/** Thinner than this is a caret or a scroll indicator. */
const SLIVER = 5;
const SECOND_LOOK_MS = 350;

/** Where two captures differ, in points. */
async function differences(a: Capture, b: Capture, ignore: Box[]): Promise<Box[]> {
  if (a.png.equals(b.png)) return [];
  const [from, to] = await Promise.all([decode(a.png), decode(b.png)]);
  const { regions } = changedRegions(from, to, {
    ignore: ignore.map((box) => toPixels(box, b.box, to)),
    threshold: 0.1,
  });
  return regions
    .map((region) => toPixels(region, boxOf(to), b.box))
    .filter((box) => box.width > SLIVER && box.height > SLIVER);
}

export async function judgePixels(
  app: OpenApp,
  facts: { before: Observation; picture: Capture; settling: Settling; node?: UiNode },
): Promise<Pick<Settling, "repainted" | "doubt">> {
  const { before, picture, settling, node } = facts;
  const { after } = settling;
  const drawnByHand = !node || node.role === "canvas" || after.degenerate === true;
  const now = await app.executor.capture();
  const unusable = picture.unusable ?? now.unusable;
  if (unusable) return drawnByHand ? { doubt: `the picture could not be used: ${unusable}` } : {};

  const ambient = new Set(settling.ambient);
  const moving = after.nodes.filter((each) => ambient.has(each.handle) || each.role === "progressbar" || each.busy);
  const [had, has] = [treeOf(before).focused, treeOf(after).focused];
  const refocused = had?.handle === has?.handle ? [] : [had, has].flatMap((each) => (each?.actionable ? each : []));
  const ignore = [...moving, ...refocused.filter((each) => each.role !== "canvas")].map(({ box }) => grow(box, RING));
  const own = after.insets ? inset(boxOf(after.viewport), after.insets) : boxOf(after.viewport);
  const changed = (await differences(picture, now, ignore)).filter((box) => intersect(box, own));
  if (changed.length === 0) return {};

  await sleep(SECOND_LOOK_MS);
  const later = await app.executor.capture();
  const [animating, lasting] = await Promise.all([
    differences(now, later, ignore),
    differences(picture, later, ignore),
  ]);
  const kept = lasting.filter((box) => intersect(box, own));
  if (kept.length === 0) return {};
  const still = kept.filter((box) => !animating.some((other) => intersect(other, box)));
  if (still.length === 0) return { doubt: "the only pixels that changed go on changing by themselves" };
  const beyond = still.find((box) => drawnByHand || !encloses(grow(node.box, RING), box));
  if (!beyond) return { doubt: "only the control's own look changed, which may be mere styling" };
  const { x, y, width, height } = beyond;
  return {
    repainted: `${Math.round(width)}x${Math.round(height)} points at ${Math.round(x)},${Math.round(y)} were repainted`,
  };
}
