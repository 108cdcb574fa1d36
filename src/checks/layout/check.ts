import { encloses, right } from "../../core/geometry.js";
import type { ElementRecord } from "../../core/outcome.js";
import type { CheckRecord, ScreenCheck } from "../check.js";
import { type CheckResult, fail } from "../check.js";
import { findingId } from "../keys.js";
import type { Case, Claim, Ink, Statement, Suspect } from "./faults.js";
import type { Layout } from "./geometry/layout.js";

/** One check of geometry. All three steps are pure. */
export interface LayoutRules extends CheckRecord {
  propose(layout: Layout): Suspect[];
  upheld(claim: Claim, ink: Ink): boolean;
  state(found: Case): Statement;
}

export type LayoutCheck = LayoutRules & ScreenCheck;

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

export const gravity = ({ size, share }: Claim): number => size * (0.25 + share);

function resultsOf(rules: LayoutRules, found: Case, all: readonly Case[]): CheckResult[] {
  const { key, cause, elements, viewport, widths, picture } = found;
  const harm = gravity(found) / (gravity(found) + NOTABLE);
  const told = all.filter((other) => tells(found, other)).map(findingId);
  const covers = told.length > 0 ? told : undefined;
  const failure = { ...rules.state(found), key, cause, elements, viewport, widths, picture, harm, covers };
  return [failure, ...found.alike.map((element) => ({ ...failure, elements: [element], harm: harm / 2 }))].map(fail);
}

export const layoutCheck = (rules: LayoutRules): LayoutCheck => ({
  ...rules,
  sort: "screen",
  needs: ["layout"],
  appearance: "layout",
  evaluate: ({ layout: { cases } }) =>
    cases.flatMap((found) => (found.kind === rules.kind ? resultsOf(rules, found, cases) : [])),
});
