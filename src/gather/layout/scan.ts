import { gravity } from "../../checks/layout/check.js";
import { CHECKS } from "../../checks/layout/checks.js";
import type { Claim, Suspect } from "../../checks/layout/faults.js";
import { readLayout } from "../../checks/layout/geometry/read.js";
import { wrapCounts } from "../../checks/layout/stray-wrap.js";
import type { Scene } from "../../core/layout-facts.js";

/** What the geometry proposes at one size. */
export interface Survey {
  /** By defect, the gravest first. */
  suspects: Map<string, Suspect[]>;
  wrapped: Map<string, number>;
  parts: number;
  cut: boolean;
}

export const defectOf = ({ kind, key }: Claim): string => `${kind} ${key}`;
export { gravity };

export function survey(scenes: readonly Scene[]): Survey {
  const layouts = scenes.map((scene, index) => readLayout(scene, index === 0));
  const all = layouts.flatMap((layout) => CHECKS.flatMap((check) => check.propose(layout)));
  const suspects = new Map<string, Suspect[]>();
  for (const suspect of all.sort((a, b) => gravity(b) - gravity(a))) {
    const others = suspects.get(defectOf(suspect));
    if (others) others.push(suspect);
    else suspects.set(defectOf(suspect), [suspect]);
  }
  return {
    suspects,
    wrapped: new Map(layouts.flatMap(wrapCounts)),
    parts: scenes.reduce((sum, scene) => sum + scene.parts.length, 0),
    cut: scenes.some((scene) => scene.cut),
  };
}
