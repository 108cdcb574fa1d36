import { boxOf, centre, contains, encloses, type Insets } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Suspect } from "../../gather/content/place.js";
import { appNodes, scrolls, subjectOf } from "../../gather/content/tree-survey.js";
import { nodeLabel } from "../../snapshot/node-text.js";
import { treeOf } from "../../snapshot/tree.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import type { Place, ScreenFacts } from "../facts.js";

type Unsafe = Omit<ScreenFacts["unsafe"][number], keyof Place>;

const IN_A_LIST = /^(list|table|grid|listitem|row|cell)$/;

/** Content is meant to scroll under the system's bars, so only what stays put counts, by where its middle is. */
export function findUnsafe(observation: Observation): Suspect<Unsafe>[] {
  const { insets, viewport } = observation;
  if (!insets) return [];
  const tree = treeOf(observation);
  return appNodes(observation).flatMap((node) => {
    const around = tree.ancestors(node);
    const matters = node.actionable || (node.role === "text" && !around.some(({ actionable }) => actionable));
    const moves = [node, ...around].some((each) => scrolls(each) || IN_A_LIST.test(each.role));
    const middle = centre(node.box);
    if (!matters || moves || !contains(boxOf(viewport), middle) || !encloses(boxOf(viewport), node.box, 1)) return [];
    const from = {
      top: middle.y,
      left: middle.x,
      bottom: viewport.height - middle.y,
      right: viewport.width - middle.x,
    };
    const edge = (Object.keys(from) as (keyof Insets)[]).find((side) => from[side] < insets[side]);
    const control = Boolean(node.actionable);
    return edge ? [{ subject: subjectOf(tree, node), facts: { edge, inset: insets[edge], control } }] : [];
  });
}

function evaluate(facts: ScreenFacts): CheckResult[] {
  return facts.unsafe.map((place) => {
    const { element, shape, edge, inset, control } = place;
    const harm = control ? "where a touch may not reach it" : "where the system draws over it";
    return failAt(facts, place, 0.6, {
      severity: control ? "high" : "medium",
      summary: `The ${nodeLabel(element, 40)} lies in the system's margin at the ${edge}, ${harm}.`,
      measured: `its middle is less than ${inset} points from the ${edge} edge`,
      expected: "within the safe area",
      key: `${edge} ${shape}`,
    });
  });
}

export const unsafeArea: ScreenCheck = {
  kind: "unsafe-area",
  sort: "screen",
  severity: "medium",
  means: "A control or text lies under the status bar, a notch or the home indicator.",
  appearance: "layout",
  needs: ["margins"],
  evaluate,
};
