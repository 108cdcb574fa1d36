// What idb's tree leaves out and hit tests can find: the buttons of a bar, and which way the simulator is rotated.
// Its frames follow the interface, but its touches and hit tests stay in the hardware's portrait coordinates.
import {
  area,
  type Box,
  boxOf,
  centre,
  contains,
  encloses,
  type Point,
  right,
  type Size,
} from "../../../src/core/geometry.js";
import { type NativeElement, type NativeTree, within } from "../../shared/native/element.js";
import { isLandscape } from "../../shared/touch/picture.js";
import { sameBox } from "../../shared/touch/screen.js";
import { isPad, type Rotation, toPortrait } from "../display.js";

/** A hit test may miss an element that is smaller, in square points. */
const MIN_PROBE_AREA = 100;
/** A hit that is wider than this share of a bar is the bar itself. */
const BUTTON_SHARE = 0.8;
/** The shape of a bar, from a segmented control to a navigation bar with a large title. */
const BAR = { minHeight: 28, maxHeight: 110, minAspect: 3 };
/** Hit tests are slow, so the rotation is tested on only this many elements. */
const MAX_ELEMENTS = 4;
/** No button is narrower than this. */
const STEP = 36;
const MAX_PROBES = 16;
/** A tab bar reaches under the home indicator, and a large title hangs below a navigation bar's buttons. */
const FROM_TOP = 24;

/** idb lists a tab bar, a navigation bar or a segmented control without its buttons. */
const isEmptyBar = ({ tag = "", name, id, box, children }: NativeElement): boolean =>
  children.length === 0 &&
  (/^(TabGroup|TabBar|Toolbar|NavigationBar)$/.test(tag) || (tag === "Group" && Boolean(name || id))) &&
  box.height >= BAR.minHeight &&
  box.height <= BAR.maxHeight &&
  box.width > BAR.minAspect * box.height;

type HitTest = (point: Point) => Promise<NativeElement | undefined>;

async function contentsOf(bar: Box, hitTest: HitTest): Promise<NativeElement[]> {
  const found: NativeElement[] = [];
  const y = Math.min(centre(bar).y, bar.y + FROM_TOP);
  for (let x = bar.x + FROM_TOP, probes = 0; x < right(bar) && probes < MAX_PROBES; probes++) {
    const hit = await hitTest({ x, y });
    const inside = hit && encloses(bar, hit.box, 2) && hit.box.width < BUTTON_SHARE * bar.width && right(hit.box) >= x;
    if (inside) found.push(hit);
    x = inside ? right(hit.box) + STEP / 2 : x + Math.max(STEP, bar.width / MAX_PROBES);
  }
  return found;
}

/** Gives the bars that are in sight their buttons. `hitTest` takes a point of the upright screen. */
export async function fillBars({ elements, frame, keyboard }: NativeTree, hitTest: HitTest): Promise<void> {
  const inSight = ({ box }: NativeElement) =>
    area(box) > 0 && encloses(frame, box, 1) && !(keyboard && encloses(keyboard, box, 1));
  for (const bar of within(elements).filter(isEmptyBar).filter(inSight)) {
    bar.children = await contentsOf(bar.box, hitTest);
    if (bar.tag === "Group" && bar.children.length > 0) bar.bar = true;
  }
}

/** If no element shows the rotation, the result is `last` where that fits. `hitTest` takes portrait coordinates. */
export async function findRotation(
  screen: Size,
  tree: NativeTree | undefined,
  hitTest: (point: Point) => Promise<Box | undefined>,
  last?: Rotation,
): Promise<Rotation | undefined> {
  const landscape = isLandscape(screen);
  // Only an iPad is used upside down.
  if (!landscape && !isPad(screen)) return 0;
  const turns: Rotation[] = landscape ? [270, 90] : [0, 180];
  if (turns[1] === last) turns.reverse();
  const probes = within(tree?.elements ?? [])
    .filter(({ children, box }) => children.length === 0 && area(box) > MIN_PROBE_AREA && encloses(boxOf(screen), box))
    .map(({ box }) => box)
    .filter((box) => !contains(box, toPortrait(centre(box), screen, 180)));
  for (const box of probes.slice(0, MAX_ELEMENTS)) {
    for (const turn of turns) {
      const found = await hitTest(toPortrait(centre(box), screen, turn));
      if (found && sameBox(found, box)) return turn;
    }
  }
  return turns[0] === last || !landscape ? turns[0] : undefined;
}
