import { extentOf, type LayoutCheck } from "../../checks/layout/check.js";
import type { LayoutCandidate, LayoutFacts, LayoutFault } from "../../checks/layout/faults.js";
import { readLayout } from "../../checks/layout/geometry/read.js";
import { wrapCounts } from "../../checks/layout/stray-wrap.js";
import { checksOf } from "../../checks/registry.js";
import { groupBy, groupsByKey } from "../../core/group-by.js";
import type { DocumentLayout } from "../../core/layout-facts.js";

export const LAYOUT_CHECKS = checksOf("screen").filter((check): check is LayoutCheck => "propose" in check);

/** What the geometry proposes at one size. */
export interface LayoutScan {
  /** By defect, the largest first. */
  candidates: Map<string, LayoutCandidate[]>;
  exempt: LayoutFacts["exempt"];
  wrapped: Map<string, number>;
  parts: number;
  cut: boolean;
}

export const defectOf = ({ kind, key }: LayoutFault): string => `${kind} ${key}`;

export function scan(documents: readonly DocumentLayout[]): LayoutScan {
  const layouts = documents.map((document, index) => readLayout(document, index === 0));
  const all = layouts.flatMap((layout) => LAYOUT_CHECKS.flatMap((check) => check.propose(layout)));
  const open = all.filter(({ exemption }) => !exemption).sort((a, b) => extentOf(b) - extentOf(a));
  const exempt = groupBy(all, ({ kind, exemption }) => `${kind} ${exemption}`).flatMap((same) => {
    const { kind = "", exemption, example, key } = same[0] ?? {};
    return exemption ? { kind, exemption, count: same.length, example: example ?? key } : [];
  });
  return {
    candidates: groupsByKey(open, defectOf),
    exempt,
    wrapped: new Map(layouts.flatMap(wrapCounts)),
    parts: documents.reduce((sum, { parts }) => sum + parts.length, 0),
    cut: documents.some(({ cut }) => cut),
  };
}
