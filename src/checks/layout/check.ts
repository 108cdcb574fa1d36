import { type Sighting, UNPICTURED } from "../../core/finding.js";
import { encloses, right } from "../../core/geometry.js";
import type { ElementRecord } from "../../core/outcome.js";
import { type CheckRecord, type CheckResult, fail, type ScreenCheck } from "../check.js";
import { findingId } from "../keys.js";
import type { Ink, LayoutCandidate, LayoutFault, MeasuredFault } from "./faults.js";
import type { Layout } from "./geometry/layout.js";

/** One check of geometry. All three steps are pure. */
export interface LayoutRules extends CheckRecord {
  propose(layout: Layout): LayoutCandidate[];
  isShown(fault: LayoutFault, ink: Ink): boolean;
  describe(found: MeasuredFault): Pick<Sighting, "severity" | "summary" | "measured" | "expected">;
}

export type LayoutCheck = LayoutRules & ScreenCheck;

/** The extent at which harm is one half. */
const NOTABLE = 30;

/** What sticks out of its box is an element of the overflow, or lies around one and ends with it. */
function involves(found: MeasuredFault, { elements: [content], viewport }: MeasuredFault): boolean {
  const ends = ({ box }: ElementRecord) =>
    content &&
    viewport.width === found.viewport.width &&
    encloses(content.box, box, 2) &&
    right(content.box) - right(box) < 48;
  return found.elements.some((element) => element.selector === content?.selector || ends(element));
}

/** Whether `other` is the same fault told less well, and shows at no width at which `found` does not. */
function tells(found: MeasuredFault, other: MeasuredFault): boolean {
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

export const extentOf = ({ size, share }: LayoutFault): number => size * (0.25 + share);

function resultsOf(rules: LayoutRules, found: MeasuredFault, all: readonly MeasuredFault[]): CheckResult[] {
  const { key, cause, elements, viewport, widths, picture } = found;
  const harm = extentOf(found) / (extentOf(found) + NOTABLE);
  const told = all.filter((other) => tells(found, other)).map(findingId);
  const covers = told.length > 0 ? told : undefined;
  const failure = { ...rules.describe(found), key, cause, elements, viewport, widths, picture, harm, covers };
  const places = found.alike.map(({ tucked, ...element }) => ({
    ...failure,
    elements: [element],
    harm: tucked ? UNPICTURED : harm / 2,
  }));
  return [failure, ...places].map(fail);
}

export const layoutCheck = (rules: LayoutRules): LayoutCheck => ({
  ...rules,
  sort: "screen",
  needs: ["layout"],
  appearance: "layout",
  ofLayout: true,
  evaluate({ layout: { faults, exempt = [] } }) {
    const shown = faults.filter(
      (found) => found.kind === rules.kind && (found.settled || rules.isShown(found, found.ink)),
    );
    const others = faults.filter(({ cleared }) => !cleared);
    return [
      ...shown.flatMap((found) => resultsOf(rules, found, others)),
      ...exempt.flatMap(({ kind, ...counted }) =>
        kind === rules.kind ? { status: "suppressed" as const, ...counted } : [],
      ),
    ];
  },
});
