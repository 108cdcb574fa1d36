import { union } from "../../../../src/core/geometry.js";
import { isText } from "../dom/flat-tree.js";
const tenth = (length) => Math.round(length * 10) / 10;
/** `origin` is where the document's viewport lies in the page's. */
export function boxFrom(rect, origin) {
    return {
        x: tenth(rect.x + origin.x),
        y: tenth(rect.y + origin.y),
        width: tenth(rect.width),
        height: tenth(rect.height),
    };
}
let range;
/** The boxes of a text's lines, without the white space at its ends. */
export function linesOf(text, origin) {
    const { data } = text;
    const start = data.search(/\S/);
    if (start < 0)
        return [];
    range ??= document.createRange();
    range.setStart(text, start);
    range.setEnd(text, data.trimEnd().length);
    const lines = [];
    for (const rect of range.getClientRects())
        if (rect.width > 0.5 && rect.height > 0.5)
            lines.push(boxFrom(rect, origin));
    return lines;
}
export function boxAround(node, origin) {
    if (!isText(node))
        return boxFrom(node.getBoundingClientRect(), origin);
    const lines = linesOf(node, origin);
    return lines.length > 0 ? lines.reduce(union) : undefined;
}
