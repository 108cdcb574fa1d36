// Chooses where a finger lands, and refuses to send one where it would not reach the element.
import type { Spot } from "../../../src/core/action.js";
import {
  area,
  type Box,
  bottom,
  boxOf,
  centre,
  contains,
  inset,
  intersect,
  type Point,
} from "../../../src/core/geometry.js";
import type { UiNode } from "../../../src/core/observation.js";
import { intercepted, rejected } from "../delivery.js";
import { ancestry, type ScreenTracker, type TouchScreen } from "./screen.js";

/** Where to try a tap, as shares of an element's width and height, from its middle outwards. */
const GRID = [0.5, 0.25, 0.75, 0.08, 0.92];
/** Wider than this, a switch's box is its whole row, of which only the end takes a tap. */
const ROW_WIDTH = 120;
const SWITCH_FROM_END = 40;

export function safeArea({ state }: TouchScreen): Box {
  return inset(boxOf(state.viewport), state.insets);
}

/** The part of a box that is above the keyboard. */
export function clearOfKeyboard({ observation: { keyboard } }: TouchScreen, box: Box): Box | undefined {
  if (!keyboard || !intersect(keyboard, box)) return box;
  return keyboard.y > box.y ? { ...box, height: Math.min(bottom(box), keyboard.y) - box.y } : undefined;
}

/** Where on the element a touch may land. */
function reachable(screen: TouchScreen, node: UiNode, edge = false): Box {
  if (node.visibility === "blocked") throw intercepted("A dialog is over the element.", "Answer or close it first.");
  const part =
    node.visibility === "offscreen" || node.visibility === "hidden" ? undefined : screen.showing.get(node.handle);
  if (!part) throw intercepted("The element is out of sight.", "Reveal it first.");
  const clear = clearOfKeyboard(screen, part);
  if (!clear) throw intercepted("The keyboard is over the element.", "Close the keyboard, for example with key:Enter.");
  const safe = edge ? clear : intersect(clear, safeArea(screen));
  if (safe && Math.min(safe.width, safe.height) >= 2) return safe;
  throw rejected("safe-area", "The element lies outside the safe area.", "Pass --edge to touch it all the same.");
}

/** The middle of the element, unless another control is there: a row's own switch, or a button that floats over it. */
function pointOn(screen: TouchScreen, node: UiNode, part: Box): Point {
  const { nodes } = screen.observation;
  const above = new Set(ancestry(screen, node));
  const otherControls = nodes.flatMap((other) => {
    const box = screen.showing.get(other.handle);
    const isOther = other.actionable && other.visibility === "visible" && !above.has(other) && other.name !== node.name;
    return isOther && box && area(other.box) < area(node.box) ? [box] : [];
  });
  const at = (across: number, down: number) => ({ x: part.x + part.width * across, y: part.y + part.height * down });
  const wideSwitch = node.role === "switch" && /^(Switch|CheckBox)$/.test(node.tag ?? "") && part.width > ROW_WIDTH;
  if (wideSwitch) return at(1 - SWITCH_FROM_END / part.width, 0.5);

  const points = GRID.flatMap((down) => GRID.map((across) => at(across, down)));
  return points.find((point) => !otherControls.some((box) => contains(box, point))) ?? centre(part);
}

function guardPoint(screen: TouchScreen, point: Point, edge = false): Point {
  if (contains(edge ? boxOf(screen.state.viewport) : safeArea(screen), point)) return point;
  const where = `${Math.round(point.x)},${Math.round(point.y)}`;
  if (edge) throw rejected("safe-area", `${where} is off the screen.`);
  throw rejected("safe-area", `${where} is outside the safe area.`, "Pass --edge to touch it all the same.");
}

export async function aim(tracker: ScreenTracker, spot: Spot, edge = false): Promise<Point> {
  const screen = await tracker.current();
  if (spot.handle === undefined) return guardPoint(screen, spot.point, edge);
  const node = await tracker.node(spot.handle);
  const part = reachable(screen, node, edge);
  // A point keeps its place along a slider or on a map. On a switch's label it would do nothing.
  const exact = spot.point && contains(part, spot.point) && node.role !== "switch";
  return exact && spot.point ? spot.point : pointOn(screen, node, part);
}
