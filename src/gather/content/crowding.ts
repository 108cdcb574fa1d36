// How much room each small control has around it.
import type { ControlFact } from "../../checks/facts.js";
import { type Box, centre, distanceTo, encloses, grow } from "../../core/geometry.js";
import type { SurveyedControl } from "../../core/paint-facts.js";
import { STRICTEST } from "../../heuristics/thresholds.js";
import { nodeLabel } from "../../snapshot/node-text.js";

/** Controls are sorted into bands of this height, so that a long table is not compared with itself. */
const BAND = 64;
const MOST_BANDS = 50;

const shorter = ({ width, height }: Box): number => Math.min(width, height);

/** The largest target size at which `other` keeps out of a circle around the centre of `control`, and out of its own. */
function roomLeftBy(other: SurveyedControl, control: SurveyedControl): number {
  if (other === control || other.layer !== control.layer || other.tucked !== control.tucked) return Infinity;
  // One control within another, or two ways to one place, cannot be mistaken for each other.
  if (encloses(other.box, control.box, 1) || encloses(control.box, other.box, 1)) return Infinity;
  if (other.href && other.href === control.href) return Infinity;
  const [own, theirs] = [centre(control.box), centre(other.box)];
  const apart = Math.hypot(own.x - theirs.x, own.y - theirs.y);
  return Math.min(2 * (distanceTo(other.box, own) + 1), Math.max(shorter(other.box) + 0.5, apart + 2));
}

function bandsOf({ y, height }: Box): number[] {
  const first = Math.floor(y / BAND);
  const length = Math.min(MOST_BANDS, Math.floor((y + height) / BAND) - first + 1);
  return Array.from({ length }, (_, index) => first + index);
}

export function crowdingAmong(
  controls: readonly SurveyedControl[],
): (control: SurveyedControl) => ControlFact["crowded"] {
  const reach = STRICTEST.targetSize;
  const bands = new Map<number, SurveyedControl[]>();
  for (const control of controls.filter(({ unseen }) => !unseen))
    for (const band of bandsOf(control.box)) bands.get(band)?.push(control) ?? bands.set(band, [control]);
  return (control) => {
    if (control.unseen || shorter(control.box) >= reach) return undefined;
    let [nearest, room]: [SurveyedControl | undefined, number] = [undefined, reach];
    for (const other of bandsOf(grow(control.box, reach)).flatMap((band) => bands.get(band) ?? [])) {
      const left = roomLeftBy(other, control);
      if (left < room) [nearest, room] = [other, left];
    }
    return nearest && { by: nodeLabel(nearest, 40), room: Math.floor(room * 100) / 100 };
  };
}
