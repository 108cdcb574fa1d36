// protrusion: content that spills over the drawn edge of the box that it belongs in.
import { grow, intersect, union } from "../../core/geometry.js";
import { blame, NARROWS, SHORTENS, WIDENS } from "./blame.js";
import { isCode, isSliding } from "./scene/intent.js";
import { isOutOfFlow, isText, lineage } from "./scene/layout.js";
import { inkBoxes } from "./scene/neighbours.js";
import { beyond, isAcross, SIDES, sideOf, strip } from "./scene/sides.js";
import { signature } from "./scene/signature.js";
import { called, px, sentence } from "./wording.js";
/** Anything thinner is a rule or a track, which things are meant to sit astride. */
const MIN_CONTAINER = 10;
const MIN_EDGE_CONTRAST = 5;
const drawsEdge = (item, side) => Boolean(item.fill || item.borders?.includes(side) || item.shadow);
const isBounded = (item) => Boolean(item.fill || item.borders || item.shadow) &&
    item.flow !== "inline" &&
    !/^(html|tr|t(head|body|foot))$/.test(item.tag);
/** The nearest box with a drawn edge on this side, unless something on the way places or scrolls the item. */
function containerOf(item, side) {
    for (let at = item; at.parent; at = at.parent) {
        if (isOutOfFlow(at) || at.position === "sticky" || at.parent.scroll)
            return undefined;
        if (isBounded(at.parent) && drawsEdge(at.parent, side))
            return at.parent;
    }
    return undefined;
}
function isMeant(item, container, edge, ink) {
    const line = lineage(item, container);
    if (Math.min(container.box.width, container.box.height) < MIN_CONTAINER || isSliding(container))
        return true;
    if (line.some((at) => isCode(at) && at.tag === "pre" && !isText(item)) || line.some((at) => at.tag === "legend"))
        return true;
    // A lone rule is a separator and not the edge of a box.
    if (!container.fill && !container.shadow && container.borders?.length === 1 && !isText(item))
        return true;
    // Avatars, ribbons and pictures are pulled over an edge on purpose; bare text never is.
    const moved = line.filter((at) => at.shifted && beyond(at.box, edge) > 1);
    const astride = beyond(ink, edge) < (isAcross(edge.side) ? ink.width : ink.height);
    const pulled = moved.some((at) => beyond(at.box, edge) >= beyond(ink, edge) - 16);
    return pulled && !(isText(item) && astride && (item.fontSize ?? 0) < 28);
}
function protrusionOf(item, side) {
    const container = containerOf(item, side);
    if (!container?.seen)
        return undefined;
    const edge = { side, at: sideOf(container.box, side) };
    const least = isText(item) ? Math.max(3, (item.fontSize ?? 0) * 0.2) : 5;
    if (beyond(item.box, edge) < least)
        return undefined;
    const outside = inkBoxes(item).filter((box) => beyond(box, edge) >= least);
    if (outside.length === 0)
        return undefined;
    const ink = outside.reduce(union);
    if (isMeant(item, container, edge, ink))
        return undefined;
    const size = beyond(ink, edge);
    // Along the container only: that is where its edge is drawn.
    const look = intersect(strip(grow(ink, 12), edge, 16, Math.min(size, 200) + 4), strip(container.box, edge, 16, 204));
    if (!look)
        return undefined;
    const line = lineage(item, container);
    const outermost = line.findLast((at) => beyond(at.box, edge) >= size / 2) ?? item;
    const across = isAcross(side);
    return {
        kind: "protrusion",
        variant: isText(item) ? "text" : "box",
        key: signature(container),
        size,
        share: Math.min(1, size / (across ? item.box.width : item.box.height)),
        edge,
        fontSize: item.fontSize,
        subject: item.handle,
        area: look,
        named: [outermost.handle, container.handle],
        blame: across
            ? [...blame(outermost, WIDENS), ...blame(container, NARROWS)]
            : [...blame(container, SHORTENS), ...blame(outermost, ["height", "margin", "float"])],
    };
}
function propose(layout) {
    return layout.shown
        .filter((item) => isText(item) || item.is === "media" || (item.is !== "icon" && (isBounded(item) || item.is === "field")))
        .flatMap((item) => SIDES.flatMap((side) => protrusionOf(item, side) ?? []));
}
export const protrusion = {
    kind: "protrusion",
    propose,
    upheld({ variant }, { past, gap, edgeContrast }) {
        // Light text that leaves a dark box for a light page has no ink out there, which is worse.
        const fadesOut = variant === "text" && gap !== undefined && gap <= 3 && edgeContrast >= 64;
        return edgeContrast >= MIN_EDGE_CONTRAST && (past >= (variant === "text" ? 6 : 16) || fadesOut);
    },
    state({ elements: [content, container], edge, size, variant }) {
        const own = content?.selector === container?.selector;
        return {
            severity: size < (variant === "text" ? 6 : 12) ? "low" : "medium",
            summary: sentence(`${called(content)} sticks out of the ${edge?.side} of ${own ? "its own box" : called(container)}`),
            measured: `${px(size)} past the edge`,
            expected: "content stays inside the box that is drawn around it",
        };
    },
};
