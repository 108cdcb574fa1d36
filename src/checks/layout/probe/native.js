import { area, boxOf, intersect, right, roundOut, scaleBox, shift } from "../../../core/geometry.js";
import { decode } from "../../../image/raster.js";
import { treeOf } from "../../../screen/tree.js";
import { beyond, sideOf, strip } from "../scene/sides.js";
import { marksIn, NO_INK } from "./ink.js";
const NOT_TOLD = "this target does not tell";
const SKIPPED = [
    { kind: "clipped-text", why: `${NOT_TOLD} where its text is drawn` },
    { kind: "protrusion", why: `${NOT_TOLD} which boxes are drawn` },
    { kind: "stray-wrap", why: `${NOT_TOLD} which rows can wrap` },
    { kind: "obscured-control", why: `${NOT_TOLD} what is meant to lie on top` },
    { kind: "overlap", why: `${NOT_TOLD} what is drawn where, so only labels of one row were compared` },
    { kind: "overflow", why: `${NOT_TOLD} what is drawn where, so only labels outside scrolling regions were measured` },
];
const MIN_DEPTH = 8;
const MIN_MARKS = 8;
const MAX_SIBLINGS = 200;
const isLabel = (node) => node.visibility === "visible" && /^(text|heading|button|link)$/.test(node.role) && Boolean(node.text ?? node.name);
/** Its words are data as often as not, so they name it only where it has no identifier. */
const keyOf = (node) => `${node.role}:${node.id ?? node.testId ?? node.name.replace(/\d+/g, "")}`;
function collision(first, second) {
    const [a, b] = [first.box, second.box];
    const shared = intersect(a, b);
    if (!shared || a.x + MIN_DEPTH > b.x || right(a) + MIN_DEPTH > right(b) || shared.width < MIN_DEPTH * 1.5)
        return [];
    if (first.role !== second.role || shared.height < Math.max(a.height, b.height) * 0.7)
        return [];
    const key = [first, second].map(keyOf).join(" | ");
    const share = area(shared) / Math.min(area(a), area(b));
    // A box may be wider than its words. Both are in the shared part if ink runs into it and out of it.
    const inked = [
        { ...shared, x: shared.x - MIN_DEPTH, width: MIN_DEPTH },
        shared,
        { ...shared, x: right(shared), width: MIN_DEPTH },
    ];
    return [
        { claim: { kind: "overlap", variant: "boxes", key, size: shared.width, share }, nodes: [first, second], inked },
    ];
}
function offWindow(node, tree, window) {
    const ancestors = tree.ancestors(node);
    return ["left", "right"].flatMap((side) => {
        const edge = { side, at: sideOf(window, side) };
        const size = beyond(node.box, edge);
        if (node.role !== "text" || size < MIN_DEPTH || size > node.box.width - MIN_DEPTH || ancestors.length === 0)
            return [];
        if (ancestors.some((above) => above.scroll || /list|grid|table/.test(above.role) || beyond(above.box, edge) > 1))
            return [];
        const claim = {
            kind: "overflow",
            variant: "cut",
            key: keyOf(node),
            size,
            share: size / node.box.width,
            edge,
        };
        return [{ claim, nodes: [node], inked: [strip(node.box, edge, MIN_DEPTH, 0)] }];
    });
}
function leadsOf(observation) {
    const tree = treeOf(observation);
    const window = boxOf(observation.viewport);
    return observation.nodes.filter(isLabel).flatMap((node) => {
        const parent = tree.get(node.parent);
        const siblings = parent ? tree.children(parent).slice(0, MAX_SIBLINGS).filter(isLabel) : [];
        return [...siblings.flatMap((sibling) => collision(node, sibling)), ...offWindow(node, tree, window)];
    });
}
async function marked({ png, box, scale }, boxes) {
    for (const wanted of boxes) {
        const part = intersect(wanted, box);
        if (!part)
            return false;
        const pixels = roundOut(scaleBox(shift(part, -box.x, -box.y), scale));
        const inside = intersect(pixels, {
            x: 0,
            y: 0,
            width: Math.floor(box.width * scale),
            height: Math.floor(box.height * scale),
        });
        if (!inside || marksIn(await decode(png, inside)) < MIN_MARKS * scale ** 2)
            return false;
    }
    return true;
}
export async function probeTree(driver, observation) {
    const leads = observation.degenerate ? [] : leadsOf(observation);
    const capture = leads.length > 0 ? await driver.capture() : undefined;
    const cases = [];
    for (const { claim, nodes, inked } of leads) {
        if (!capture || capture.unusable || !(await marked(capture, inked)))
            continue;
        const elements = await driver.records(nodes);
        cases.push({ ...claim, ink: NO_INK, elements, alike: [], viewport: observation.viewport });
    }
    return { cases, skipped: SKIPPED };
}
