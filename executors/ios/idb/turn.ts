// idb's frames follow the interface, but its touches and hit tests stay in the hardware's portrait space, and nothing
// says which way the two are turned. A hit test shows it, without touching anything.
import {
  area,
  type Box,
  boxOf,
  centre,
  contains,
  encloses,
  type Point,
  type Size,
} from "../../../src/core/geometry.js";
import { type NativeTree, within } from "../../shared/native/element.js";
import { isLandscape } from "../../shared/touch/picture.js";
import { sameBox } from "../../shared/touch/view.js";
import { isPad, type Turn, toPortrait } from "../display.js";

/** Hit tests are slow, so only this many elements are tried. */
const MAX_ELEMENTS = 4;

/** Where no element tells the two ways apart it is `last`, if that fits. `hitTest` takes a point in portrait space. */
export async function findTurn(
  screen: Size,
  tree: NativeTree | undefined,
  hitTest: (point: Point) => Promise<Box | undefined>,
  last?: Turn,
): Promise<Turn | undefined> {
  const landscape = isLandscape(screen);
  // Only an iPad is used upside down.
  if (!landscape && !isPad(screen)) return 0;
  const turns: Turn[] = landscape ? [270, 90] : [0, 180];
  if (turns[1] === last) turns.reverse();
  const probes = within(tree?.elements ?? [])
    .filter(({ children, box }) => children.length === 0 && area(box) > 100 && encloses(boxOf(screen), box))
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
