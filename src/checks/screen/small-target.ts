import { type Box, centre, distanceTo, encloses, grow, intersect } from "../../core/geometry.js";
import type { Survey, SurveyedControl } from "../../core/paint-facts.js";
import type { Suspect } from "../../gather/content/place.js";
import { nodeLabel } from "../../snapshot/node-text.js";
import { expectMeasure } from "../assertion.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import { controlLabel } from "../control-label.js";
import type { ScreenFacts, SmallTarget } from "../facts.js";
import { componentOf } from "../keys.js";

/** WCAG 2.2 AA: this large, or with this much room around its centre. */
const LEAST = 24;
/** No room around a control makes up for its being smaller than this both ways. */
const TINY = { finger: 16, mouse: 12.5 };
/** Controls are sorted into bands of this height, so that a long table is not compared with itself. */
const BAND = 64;

const isUndersized = ({ width, height }: Box): boolean => Math.min(width, height) < LEAST - 0.5;

function crowds(other: SurveyedControl, control: SurveyedControl): boolean {
  if (other === control || other.layer !== control.layer || other.tucked !== control.tucked) return false;
  // One control within another, or two ways to one place, cannot be mistaken for each other.
  if (encloses(other.box, control.box, 1) || encloses(control.box, other.box, 1)) return false;
  if (other.href && other.href === control.href) return false;
  const [own, theirs] = [centre(control.box), centre(other.box)];
  const near = distanceTo(other.box, own) < LEAST / 2 - 1;
  return near || (isUndersized(other.box) && Math.hypot(own.x - theirs.x, own.y - theirs.y) < LEAST - 2);
}

function bandsOf({ y, height }: Box): number[] {
  const first = Math.floor(y / BAND);
  return Array.from({ length: Math.min(50, Math.floor((y + height) / BAND) - first + 1) }, (_, index) => first + index);
}

/** A mouse hits a line of text with ease, so for one only controls that are small both ways count. */
export function findSmall({ controls }: Survey, finger: boolean): Suspect<SmallTarget>[] {
  const seen = controls.filter(({ unseen }) => !unseen);
  const roomy = new Set(seen.flatMap(({ href, box }) => (href && !isUndersized(box) ? [href] : [])));
  const bands = new Map<number, SurveyedControl[]>();
  for (const control of seen) {
    for (const band of bandsOf(control.box)) bands.get(band)?.push(control) ?? bands.set(band, [control]);
  }
  return seen.flatMap((control) => {
    const { box, anySize, href, worded } = control;
    const longer = Math.max(box.width, box.height);
    const suitsMouse = !finger && (longer >= LEAST - 0.5 || (worded && longer >= TINY.mouse));
    if (anySize || suitsMouse || !isUndersized(box) || roomy.has(href ?? "")) return [];
    const reach = grow(box, LEAST);
    const near = bandsOf(reach).flatMap((band) => bands.get(band) ?? []);
    const neighbour = near.find((other) => intersect(reach, other.box) && crowds(other, control));
    if (!neighbour && longer >= (finger ? TINY.finger : TINY.mouse)) return [];
    return [{ subject: control, facts: { finger, neighbour: neighbour && nodeLabel(neighbour, 40) } }];
  });
}

function evaluate(facts: ScreenFacts): CheckResult[] {
  return facts.small.map((target) => {
    const { element, shape, neighbour, finger } = target;
    const { width, height } = element.box;
    const size = `${Math.round(width)}×${Math.round(height)}`;
    const hard = `is hard to ${finger ? "tap" : "hit"}`;
    return failAt(facts, target, 0.6 * (1 - Math.min(width, height) / LEAST), {
      severity: finger && Math.max(width, height) < LEAST ? "medium" : "low",
      summary: `The ${controlLabel(element, 40)} ${hard}: it is ${size}${neighbour ? `, right beside ${neighbour === element.role ? "another" : "the"} ${neighbour}` : ""}.`,
      measured: neighbour ? `${size}, with another control less than ${LEAST} from its centre` : size,
      expected: `at least ${LEAST}×${LEAST}${neighbour ? ", or that much room around it" : ""}`,
      key: componentOf(shape),
    });
  });
}

export const smallTarget: ScreenCheck = {
  kind: "small-target",
  sort: "screen",
  severity: "low",
  means: "A control is too small, or too close to another, to be hit with ease.",
  needs: ["controls", "pointer"],
  evaluate,
  assert(test) {
    const pointer = / is hard to tap: it is \d/.test(test.finding.summary) ? "finger" : "mouse";
    return expectMeasure(test, "isEasyToHit", "toBe(true)", [test.one, test.literal(pointer)]);
  },
};
