import { bottom, encloses, right } from "../../../core/geometry.js";
import { floats } from "./intent.js";
import { isAbove } from "./stacking.js";
const FAR = Number.POSITIVE_INFINITY;
export const holds = (outer, inner) => inner.index >= outer.index && inner.index <= outer.last;
export const related = (a, b) => holds(a, b) || holds(b, a);
export const isText = (item) => item.text !== undefined && item.is !== "icon";
export const isControl = (item) => item.is === "control" || item.is === "field";
export const isOutOfFlow = (item) => item.position === "absolute" || item.position === "fixed";
/** The item and its ancestors, nearest first, up to and without `until`. */
export function lineage(item, until) {
    const chain = [];
    for (let at = item; at && at !== until; at = at.parent)
        chain.push(at);
    return chain;
}
/** The lineages of two unrelated items, each up to and without the ancestor that they share. */
export function branches(a, b) {
    const common = lineage(a).find((ancestor) => holds(ancestor, b));
    return [lineage(a, common), lineage(b, common)];
}
export const descendants = (layout, item) => layout.items.slice(item.index + 1, item.last + 1);
export function within(box, limits) {
    const x = Math.max(box.x, limits.left.at);
    const y = Math.max(box.y, limits.top.at);
    const width = Math.min(right(box), limits.right.at) - x;
    const height = Math.min(bottom(box), limits.bottom.at) - y;
    return width > 1.5 && height > 1.5 ? { x, y, width, height } : undefined;
}
function viewportLimits({ view, scroll }, fixed) {
    const { x, y, maxX } = fixed ? { x: 0, y: 0, maxX: 0 } : scroll;
    return {
        left: { at: view.x - x },
        right: { at: right(view) - x + maxX },
        top: { at: view.y - y },
        // A page that does not scroll may only be locked for now, or be moved by a script.
        bottom: { at: fixed ? bottom(view) : FAR },
    };
}
/** The limits of what is laid out in an item. */
function limitsInside(item) {
    const { clip, scroll, limits } = item;
    if (!clip || (scroll && !item.seen))
        return clip ? { ...limits, right: { at: -FAR, by: item } } : limits;
    const inside = { ...limits };
    const narrow = (start, end, from, to, scrolls) => {
        if (scrolls || from >= limits[start].at)
            inside[start] = { at: scrolls ? -FAR : from, by: item };
        if (scrolls || to <= limits[end].at)
            inside[end] = { at: scrolls ? FAR : to, by: item };
    };
    if (clip.x)
        narrow("left", "right", clip.box.x, right(clip.box), Boolean(scroll?.maxX));
    if (clip.y)
        narrow("top", "bottom", clip.box.y, bottom(clip.box), Boolean(scroll?.maxY));
    return inside;
}
/** The ancestor that an item is laid out in, which is the nearest that can cut it off or scroll it. */
function containingBlock(item) {
    if (!isOutOfFlow(item))
        return item.parent;
    return lineage(item.parent).find((at) => at.anchors || (at.position && item.position === "absolute"));
}
/** The topmost sheet over the whole viewport, such as a dialog's backdrop. What is under it is out of use. */
function backdropOf(items, view) {
    const sheets = items.filter((item) => item.position === "fixed" &&
        !item.ghost &&
        (item.tag === "dialog" || ((item.fill ?? 0) > 0.1 && !item.untouchable && encloses(item.box, view, 20))));
    return sheets.reduce((top, sheet) => (top && isAbove(top, sheet) ? top : sheet), undefined);
}
export function readLayout(scene, main) {
    const items = [];
    const insides = [];
    const [page, viewport] = [viewportLimits(scene, false), viewportLimits(scene, true)];
    for (const [index, part] of scene.parts.entries()) {
        const parent = items[part.parent];
        const item = { ...part, index, last: index, parent, children: [], limits: page };
        const block = containingBlock(item);
        const pinned = !block && item.position === "fixed";
        item.limits = (block && insides[block.index]) ?? (pinned ? viewport : page);
        item.plane = pinned || item.position === "sticky" ? item : block?.scroll ? block : block?.plane;
        item.seen = item.clip?.box.width === 0 ? undefined : within(item.box, item.limits);
        item.popup = floats(item, scene.view) ? item : parent?.popup;
        item.control = isControl(item) ? item : parent?.control;
        item.moving ||= parent?.moving;
        parent?.children.push(item);
        items.push(item);
        insides.push(limitsInside(item));
    }
    for (const item of items.toReversed())
        if (item.parent)
            item.parent.last = Math.max(item.parent.last, item.last);
    const backdrop = backdropOf(items, scene.view);
    const buried = (item) => backdrop && !related(backdrop, item) && isAbove(backdrop, item);
    const shown = items.filter((item) => item.seen && !item.ghost && !item.moving && !buried(item));
    return { view: scene.view, scroll: scene.scroll, cut: scene.cut, items, shown, main };
}
