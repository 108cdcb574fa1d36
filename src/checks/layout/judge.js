import { findingId } from "../keys.js";
import { checkOf } from "./checks.js";
import { gravity } from "./probe/survey.js";
/** The gravity at which harm is one half. */
const NOTABLE = 30;
const involves = (found, other) => found.elements.some(({ selector }) => selector === other.elements[0]?.selector);
/** Whether `other` is the same fault told less well, and shows at no width at which `found` does not. */
function tells(found, other) {
    const same = (found.kind === "overflow" &&
        other.kind === "protrusion" &&
        other.edge?.side === found.edge?.side &&
        involves(found, other)) ||
        (found.kind === "obscured-control" && other.kind === "overlap" && found.key === other.key);
    const inside = ([min, max]) => found.widths?.some(([from, to]) => from <= min && max <= to);
    return same && (other.widths?.every(inside) ?? true);
}
function sightingsOf(found, all) {
    const statement = checkOf(found.kind)?.state(found);
    if (!statement)
        return [];
    const { kind, key, cause, elements, viewport, widths, picture } = found;
    const harm = gravity(found) / (gravity(found) + NOTABLE);
    const covers = all.filter((other) => tells(found, other)).map(findingId);
    const sighting = {
        kind,
        source: "measured",
        ...statement,
        key,
        cause,
        elements,
        viewport,
        widths,
        picture,
        harm,
    };
    if (covers.length > 0)
        sighting.covers = covers;
    return [sighting, ...found.alike.map((element) => ({ ...sighting, elements: [element], harm: harm / 2 }))];
}
export function judgeLayout({ cases, skipped }) {
    return { sightings: cases.flatMap((found) => sightingsOf(found, cases)), skipped };
}
