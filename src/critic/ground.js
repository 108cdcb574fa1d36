import { area, centre, distanceTo, intersect, overlapArea, roundOut } from "../core/geometry.js";
import { oneLine } from "../core/text.js";
import { missingQuote, nodesShowing } from "./quotes.js";
const MOST_ELEMENTS = 3;
/** A box is tied to an element around it only if it fills this much of it. */
const LEAST_FILL = 0.1;
/** How far, in points, a box may be from the text that it quotes. */
const NEAR = 120;
export const likeness = (a, b) => overlapArea(a, b) / (area(a) + area(b) - overlapArea(a, b) || 1);
export const shareIn = (part, other) => overlapArea(part, other) / (area(part) || 1);
/** A saved screen cannot be asked for CSS selectors, so this is the locator that steps take. */
function recordOf(node, box = node.box) {
    const [name, text] = [oneLine(node.name), oneLine(node.text ?? node.value ?? node.name)];
    return { role: node.role, name, text, selector: node.id ? `id:${node.id}` : `${node.role}:${name}`, box };
}
function nodesIn(box, { nodes }) {
    const touching = nodes.filter((node) => node.visibility !== "hidden" && intersect(node.box, box));
    const fitting = touching.filter((node) => shareIn(node.box, box) >= 0.5 || (shareIn(box, node.box) >= 0.5 && shareIn(node.box, box) >= LEAST_FILL));
    const inFront = fitting.filter((node) => node.visibility !== "blocked");
    return (inFront.length > 0 ? inFront : fitting).sort((a, b) => likeness(b.box, box) - likeness(a.box, box));
}
function nearestShowing(quote, box, { observation, picture }) {
    const showing = nodesShowing(quote, observation).filter((node) => intersect(node.box, picture.box));
    const away = (node) => distanceTo(box, centre(node.box)) - 100 * likeness(node.box, box);
    const near = showing.filter((node) => intersect(node.box, box) || away(node) <= NEAR);
    // Models read better than they measure, so text that stands in one place only is believed over the box.
    return near.sort((a, b) => away(a) - away(b))[0] ?? (showing.length === 1 ? showing[0] : undefined);
}
/** Ties a lead to the elements in its box. Undefined for one that points at nothing, or quotes what is not there. */
export function ground(lead, box, screen, mission) {
    const { observation } = screen;
    const missing = missingQuote(lead, observation, mission);
    const canvas = observation.nodes.find((node) => node.role === "canvas" && node.visibility !== "hidden" && shareIn(box, node.box) > 0.9);
    const region = { role: "region", name: "", text: "", selector: "", box: roundOut(box) };
    const pixelsOnly = canvas ? recordOf(canvas, region.box) : observation.degenerate ? region : undefined;
    if (missing !== undefined)
        return pixelsOnly && { elements: [pixelsOnly], toRead: missing };
    const quoted = nearestShowing(lead.quote, box, screen);
    if (lead.quote && !quoted)
        return undefined;
    const inBox = quoted && !intersect(quoted.box, box) ? [] : nodesIn(box, observation);
    const nodes = [...new Set([...(quoted ? [quoted] : []), ...inBox])].slice(0, MOST_ELEMENTS);
    if (nodes.length > 0)
        return { elements: nodes.map((node) => recordOf(node)) };
    const place = pixelsOnly ?? (lead.kind === "blank-screen" ? region : undefined);
    return place && { elements: [place] };
}
