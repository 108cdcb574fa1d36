import type { Sighting, SkippedCheck } from "../../core/finding.js";
import { encloses, right } from "../../core/geometry.js";
import type { ElementRecord } from "../../core/outcome.js";
import { gravity } from "../../gather/layout/survey.js";
import { findingId } from "../keys.js";
import type { Case } from "./check.js";
import { checkOf } from "./checks.js";

/** What the checks of geometry need of one screen, as plain JSON. */
export interface LayoutProbe {
  cases: Case[];
  skipped: SkippedCheck[];
  /** The defects that the geometry proposed, whether or not the pixels bore them out. */
  suspected?: string[];
}

/** The gravity at which harm is one half. */
const NOTABLE = 30;

/** What sticks out of its box is an element of the overflow, or lies around one and ends with it. */
function involves(found: Case, { elements: [content], viewport }: Case): boolean {
  const ends = ({ box }: ElementRecord) =>
    content &&
    viewport.width === found.viewport.width &&
    encloses(content.box, box, 2) &&
    right(content.box) - right(box) < 48;
  return found.elements.some((element) => element.selector === content?.selector || ends(element));
}

/** Whether `other` is the same fault told less well, and shows at no width at which `found` does not. */
function tells(found: Case, other: Case): boolean {
  const same =
    (found.kind === "overflow" &&
      other.kind === "protrusion" &&
      other.edge?.side === found.edge?.side &&
      found.size >= other.size / 2 &&
      involves(found, other)) ||
    (found.kind === "obscured-control" && other.kind === "overlap" && found.key === other.key);
  const inside = ([min, max]: [number, number]) => found.widths?.some(([from, to]) => from <= min && max <= to);
  return same && (other.widths?.every(inside) ?? true);
}

function sightingsOf(found: Case, all: readonly Case[]): Sighting[] {
  const statement = checkOf(found.kind)?.state(found);
  if (!statement) return [];
  const { kind, key, cause, elements, viewport, widths, picture } = found;
  const harm = gravity(found) / (gravity(found) + NOTABLE);
  const covers = all.filter((other) => tells(found, other)).map(findingId);
  const sighting: Sighting = {
    kind,
    source: "measured",
    ...statement,
    key,
    cause,
    elements,
    viewport,
    widths,
    picture,
    harm,
  };
  if (covers.length > 0) sighting.covers = covers;
  return [sighting, ...found.alike.map((element) => ({ ...sighting, elements: [element], harm: harm / 2 }))];
}

export function judgeLayout({ cases, skipped }: LayoutProbe): { sightings: Sighting[]; skipped: SkippedCheck[] } {
  return { sightings: cases.flatMap((found) => sightingsOf(found, cases)), skipped };
}
