// idb lists a tab bar, a navigation bar or a segmented control without its buttons. A hit test still finds them.
import { area, type Box, centre, encloses, type Point, right } from "../../../src/core/geometry.js";
import { type NativeElement, type NativeTree, within } from "../../shared/native/element.js";

/** No button is narrower than this. */
const STEP = 36;
const MAX_PROBES = 16;
/** A tab bar reaches under the home indicator, and a large title hangs below a navigation bar's buttons. */
const FROM_TOP = 24;

const isShutBar = ({ tag = "", name, id, box, children }: NativeElement): boolean =>
  children.length === 0 &&
  (/^(TabGroup|TabBar|Toolbar|NavigationBar)$/.test(tag) || (tag === "Group" && Boolean(name || id))) &&
  box.height >= 28 &&
  box.height <= 110 &&
  box.width > 3 * box.height;

type HitTest = (point: Point) => Promise<NativeElement | undefined>;

async function contentsOf(bar: Box, hitTest: HitTest): Promise<NativeElement[]> {
  const found: NativeElement[] = [];
  const y = Math.min(centre(bar).y, bar.y + FROM_TOP);
  for (let x = bar.x + FROM_TOP, probes = 0; x < right(bar) && probes < MAX_PROBES; probes++) {
    const hit = await hitTest({ x, y });
    const inside = hit && encloses(bar, hit.box, 2) && hit.box.width < 0.8 * bar.width && right(hit.box) >= x;
    if (inside) found.push(hit);
    x = inside ? right(hit.box) + STEP / 2 : x + Math.max(STEP, bar.width / MAX_PROBES);
  }
  return found;
}

/** Gives the bars that are in sight their buttons. `hitTest` takes a point of the upright screen. */
export async function openBars({ elements, frame, keyboard }: NativeTree, hitTest: HitTest): Promise<void> {
  const inSight = ({ box }: NativeElement) =>
    area(box) > 0 && encloses(frame, box, 1) && !(keyboard && encloses(keyboard, box, 1));
  for (const bar of within(elements).filter(isShutBar).filter(inSight)) {
    bar.children = await contentsOf(bar.box, hitTest);
    if (bar.tag === "Group" && bar.children.length > 0) bar.bar = true;
  }
}
