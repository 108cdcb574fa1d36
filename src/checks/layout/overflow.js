// overflow: content that is wider than the viewport, so that the page scrolls sideways or a part is out of reach.
import { area, grow, right } from "../../core/geometry.js";
import { blame, MOVES, WIDENS } from "./blame.js";
import { reachesEdge } from "./clipped-text.js";
import { cutsOf } from "./scene/cuts.js";
import { descendants, isOutOfFlow, lineage } from "./scene/layout.js";
import { beyond, strip } from "./scene/sides.js";
import { signature } from "./scene/signature.js";
import { called, percent, px, sentence } from "./wording.js";
/** A page that scrolls less than this with nothing to show is not worth a finding. */
const MIN_BLANK = 8;
const MIN_INKED = 3;
/** Of an item and its ancestors, the one that adds most to how far it reaches past the edge. */
function culpritOf(item, edge) {
    const past = (one) => (one ? Math.max(0, beyond(one.box, edge)) : 0);
    const added = (one) => past(one) - past(one.parent);
    const culprit = lineage(item).reduce((worst, one) => (added(one) >= added(worst) ? one : worst));
    return culprit.text !== undefined && culprit.parent?.flow === "inline" ? culprit.parent : culprit;
}
function suspect(variant, subject, culprit, edge, look) {
    const size = beyond(subject.box, edge);
    return {
        kind: "overflow",
        variant,
        key: signature(culprit),
        size,
        share: Math.min(1, size / subject.box.width),
        edge,
        fontSize: subject.fontSize,
        subject: subject.handle,
        area: look,
        named: [culprit.handle],
        blame: blame(culprit, isOutOfFlow(culprit) ? [...WIDENS, ...MOVES] : WIDENS),
    };
}
/** The scroller that stands in for the page in an app whose page does not scroll. */
function mainScroller(layout) {
    const { view } = layout;
    return layout.shown.find((item) => item.scroll?.maxX &&
        !item.popup &&
        item.box.height <= view.height + 1 &&
        area(item.box) >= area(view) * 0.6 &&
        (item.tag === "body" || descendants(layout, item).some(({ tag }) => tag === "h1")));
}
function sideways(layout) {
    const plane = layout.scroll.maxX >= MIN_INKED ? undefined : mainScroller(layout);
    const { x, maxX } = plane?.scroll ?? layout.scroll;
    if (maxX < MIN_INKED)
        return [];
    const view = plane?.clip?.box ?? layout.view;
    const root = (plane?.children[0] ?? layout.items[0])?.box ?? view;
    // A right-to-left page starts at its right end, and grows to the left.
    const leftwards = root.x - (view.x - x) > maxX / 2 && x > 0;
    const edge = leftwards ? { side: "left", at: view.x - x + maxX } : { side: "right", at: right(view) - x };
    const inPage = (item) => (item.plane?.position === "sticky" ? item.plane.parent?.plane : item.plane) === plane;
    const sticksOut = (item) => item.seen && inPage(item) && beyond(item.seen, edge) >= MIN_INKED;
    const inked = layout.shown.filter((item) => sticksOut(item) && (item.text || item.is || item.fill || item.borders));
    // Things that end at one line have one cause, such as a page of fixed width.
    const byEnd = new Map();
    const suspects = inked.map((item) => {
        const own = culpritOf(item, edge);
        const end = Math.round(beyond(own.box, edge));
        const culprit = byEnd.get(end) ?? own;
        byEnd.set(end, culprit);
        const seen = item.seen;
        const look = strip(seen, edge, 0, Math.min(beyond(seen, edge), 400));
        return { ...suspect(plane ? "scrolls-inside" : "scrolls", item, culprit, edge, look), size: beyond(seen, edge) };
    });
    if (maxX < MIN_BLANK || suspects.some(({ size }) => size >= maxX / 2))
        return suspects;
    const widest = layout.items.filter(sticksOut).sort((a, b) => beyond(b.box, edge) - beyond(a.box, edge))[0];
    if (!widest || !layout.shown.some((item) => item.text && inPage(item)))
        return suspects;
    const look = strip({ ...widest.box, height: Math.min(widest.box.height, 100) }, edge, 20, 0);
    return [...suspects, { ...suspect("blank", widest, culpritOf(widest, edge), edge, look), size: maxX }];
}
function cutOff(layout) {
    return cutsOf(layout)
        .filter((cut) => cut.atViewport && cut.through)
        .map(({ item, edge, stump }) => suspect("cut", item, culpritOf(item, edge), edge, grow(stump, 3)));
}
export const overflow = {
    kind: "overflow",
    propose: (layout) => (layout.main ? [...sideways(layout), ...cutOff(layout)] : []),
    upheld(claim, ink) {
        if (claim.variant === "cut")
            return ink.shown >= 6 && reachesEdge(claim, ink);
        // That the page scrolls is a fact of its own, whatever is drawn out there.
        return claim.size >= MIN_BLANK || ink.shown >= 3;
    },
    state({ variant, elements: [culprit], edge, size, share, viewport, ink }) {
        const measured = `${px(size)} past the ${edge?.side} edge of a ${px(viewport.width)} viewport`;
        const expected = "content fits the width of the viewport, or scrolls in a region of its own";
        if (variant === "cut") {
            const summary = sentence(`${called(culprit)} runs off the ${edge?.side} of the screen, where it cannot be scrolled to`);
            const severity = share >= 0.3 ? "high" : size < 10 ? "low" : "medium";
            return { severity, summary, measured: `${measured}; ${percent(share)} of it is lost`, expected };
        }
        const blank = variant === "blank" || ink.shown < 3;
        return {
            severity: blank || size < 16 ? "low" : size >= viewport.width * 0.25 ? "high" : "medium",
            summary: sentence(`${called(culprit)} reaches past the viewport, so the page scrolls sideways`),
            measured: blank ? `${measured}, with only empty space out there` : measured,
            expected,
        };
    },
};
