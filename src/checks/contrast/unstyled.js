// Contrast from the picture alone, for executors that tell of no styles.
import { hex } from "../../core/colour.js";
import { encloses } from "../../core/geometry.js";
import { treeOf } from "../../screen/tree.js";
import { appNodes, subjectOf } from "../probe/tree-survey.js";
import { LARGE_TEXT_RATIO } from "../screen/low-contrast.js";
import { readBox } from "./read.js";
/** Where a point is one pixel, thin strokes never reach their full colour, so text looks fainter than it is. */
const COARSE_LIMIT = 2;
const rounded = (colour) => hex(colour.map((part) => part & 0xe0));
/** The size of the type is unknown, so every text is held only to what is asked of large text. */
export function faintUnstyledTexts(observation, pixels) {
    const tree = treeOf(observation);
    const limit = pixels.raster.width / pixels.box.width >= 2 ? LARGE_TEXT_RATIO : COARSE_LIMIT;
    return appNodes(observation).flatMap((node) => {
        const drawn = node.role === "text" || node.role === "heading" ? node.name : !node.editable && node.text;
        if (!drawn || !/[\p{L}\p{N}]/u.test(drawn) || !encloses(pixels.box, node.box, 1))
            return [];
        if ([node, ...tree.ancestors(node)].some(({ disabled, editable }) => disabled || editable))
            return [];
        const reading = readBox(node.box, pixels);
        if (!reading || reading.ratio >= limit)
            return [];
        const value = `${rounded(reading.ink)} on ${rounded(reading.backdrop)}`;
        const facts = { ...reading, required: LARGE_TEXT_RATIO, blamed: "color", value };
        return [{ subject: { ...subjectOf(tree, node), name: drawn }, facts, likeness: value }];
    });
}
