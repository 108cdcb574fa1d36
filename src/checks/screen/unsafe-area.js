import { boxOf, centre, contains, encloses } from "../../core/geometry.js";
import { nodeLabel } from "../../screen/node-text.js";
import { treeOf } from "../../screen/tree.js";
import { sightingAt } from "../facts.js";
import { appNodes, scrolls, subjectOf } from "../probe/tree-survey.js";
const IN_A_LIST = /^(list|table|grid|listitem|row|cell)$/;
/** Content is meant to scroll under the system's bars, so only what stays put counts, by where its middle is. */
export function findUnsafe(observation) {
    const { insets, viewport } = observation;
    if (!insets)
        return [];
    const tree = treeOf(observation);
    return appNodes(observation).flatMap((node) => {
        const around = tree.ancestors(node);
        const matters = node.actionable || (node.role === "text" && !around.some(({ actionable }) => actionable));
        const moves = [node, ...around].some((each) => scrolls(each) || IN_A_LIST.test(each.role));
        const middle = centre(node.box);
        if (!matters || moves || !contains(boxOf(viewport), middle) || !encloses(boxOf(viewport), node.box, 1))
            return [];
        const from = {
            top: middle.y,
            left: middle.x,
            bottom: viewport.height - middle.y,
            right: viewport.width - middle.x,
        };
        const edge = Object.keys(from).find((side) => from[side] < insets[side]);
        const control = Boolean(node.actionable);
        return edge ? [{ subject: subjectOf(tree, node), facts: { edge, inset: insets[edge], control } }] : [];
    });
}
export function unsafeArea(facts) {
    return facts.unsafe.map((place) => {
        const { element, shape, edge, inset, control } = place;
        const harm = control ? "where a touch may not reach it" : "where the system draws over it";
        return sightingAt(facts, place, 0.6, {
            kind: "unsafe-area",
            severity: control ? "high" : "medium",
            summary: `The ${nodeLabel(element, 40)} lies in the system's margin at the ${edge}, ${harm}.`,
            measured: `its middle is less than ${inset} points from the ${edge} edge`,
            expected: "within the safe area",
            key: `${edge} ${shape}`,
        });
    });
}
