import type { Point } from "../core/geometry.js";
import type { UiNode } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";

/** A verdict with its evidence: the part of an outcome that is not the action itself. */
export type ActionResult = Pick<Outcome, "verdict" | "summary"> &
  Partial<Pick<Outcome, "hint" | "guard" | "diff" | "events" | "scrolled" | "unsettled">>;

/** What a locator came to. At least one of the two is there. */
export interface Located {
  node?: UiNode;
  point?: Point;
}

export const rejected = (guard: Outcome["guard"], summary: string, hint?: string): ActionResult => ({
  verdict: "rejected",
  guard,
  summary,
  hint,
});
