import type { MarginFact } from "../../checks/facts.js";
import { boxOf, centre, contains, encloses, type Insets } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Surveyed } from "../../core/paint-facts.js";
import { treeOf } from "../../snapshot/tree.js";
import { appNodes, scrolls, subjectOf } from "./tree-survey.js";

const IN_A_LIST = /^(list|table|grid|listitem|row|cell)$/;

/** Content is meant to scroll under the system's bars, so only what stays put counts, by where its middle is. */
export function inMargins(observation: Observation): (Surveyed & MarginFact)[] {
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
    return edge ? [{ ...subjectOf(tree, node), edge, inset: insets[edge], control }] : [];
  });
}
