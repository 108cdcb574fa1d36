import { checkOf } from "../../checks/registry.js";
import type { Sighting } from "../../core/finding.js";
import type { ElementRecord } from "../../core/outcome.js";
import { isClaim } from "./claim.js";
import { MOSTLY_INSIDE, overlapRatio, shareInside } from "./ground.js";

/** How much two boxes must overlap to be one defect. The less the kinds agree, the more the boxes have to. */
const MIN_OVERLAP = { relatedKind: 0.25, anyKind: 0.5 };

/** Whether a model's claim is the same defect as one that a check found on that screen. */
export function isSameDefect(claim: Sighting, known: Sighting): boolean {
  const appearance = checkOf(known.kind)?.appearance;
  const alike =
    claim.kind === known.kind || (appearance !== undefined && appearance === checkOf(claim.kind)?.appearance);
  // No picture shows a kind that has no appearance, so whatever a model saw on the same element is something else.
  // So is a claim on a faint text, which may be misspelt or out of line too.
  if (!alike && (claim.kind !== "visual" || !appearance || appearance === "contrast")) return false;
  const [subject] = claim.elements;
  if (!subject || known.elements.length === 0) return alike;
  const samePlace = ({ selector, box }: ElementRecord): boolean => {
    // A planner's note may be from another scroll position, but it has a real selector.
    if (selector && selector === subject.selector) return true;
    if (claim.kind === known.kind)
      return Math.max(shareInside(box, subject.box), shareInside(subject.box, box)) >= MOSTLY_INSIDE;
    return overlapRatio(box, subject.box) >= (alike ? MIN_OVERLAP.relatedKind : MIN_OVERLAP.anyKind);
  };
  return known.elements.some(samePlace);
}

/** Leaves out each claim of a model's that a check also found on that screen. */
export function withoutDuplicateClaims<S extends { screen: string; sighting: Sighting }>(seen: readonly S[]): S[] {
  const measured = seen.filter(({ sighting }) => sighting.source === "measured");
  const isDuplicate = ({ screen, sighting }: S): boolean =>
    measured.some((known) => known.screen === screen && isSameDefect(sighting, known.sighting));
  return seen.filter((one) => !isClaim(one.sighting) || !isDuplicate(one));
}
