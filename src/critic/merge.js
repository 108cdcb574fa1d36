import { likeness, shareIn } from "./ground.js";
import { isLead } from "./lead.js";
/** Kinds that are names for one another, to someone who only looks. */
const FAMILIES = [
    ["overlap", "clipped-text", "overflow", "protrusion", "stray-wrap", "obscured-control", "unsafe-area"],
    ["broken-image", "distorted-image"],
    ["blank-screen", "stuck-loading"],
];
/** No picture shows these, so whatever a model saw on the same element is something else. */
const UNSEEN = ["unnamed-control", "dead-control", "page-error", "failed-request", "crash", "a11y"];
/** Whether a lead tells the same defect as a sighting that a check made on its screen. */
export function tellsTheSame(lead, known) {
    const alike = lead.kind === known.kind || FAMILIES.some((kinds) => [lead, known].every(({ kind }) => kinds.includes(kind)));
    if (!alike && (lead.kind !== "visual" || UNSEEN.includes(known.kind)))
        return false;
    const [subject] = lead.elements;
    if (!subject || known.elements.length === 0)
        return alike;
    const samePlace = ({ selector, box }) => {
        // A planner's note may be from another scroll position, but it has a real selector.
        if (selector && selector === subject.selector)
            return true;
        if (lead.kind === known.kind)
            return Math.max(shareIn(box, subject.box), shareIn(subject.box, box)) >= 0.5;
        return likeness(box, subject.box) >= (alike ? 0.25 : 0.5);
    };
    return known.elements.some(samePlace);
}
/** Leaves out each note of a model's that a check also found on that screen. */
export function withoutEchoes(seen) {
    const measured = seen.filter(({ sighting }) => sighting.source === "measured");
    const echoes = ({ screen, sighting }) => measured.some((known) => known.screen === screen && tellsTheSame(sighting, known.sighting));
    return seen.filter((one) => !isLead(one.sighting) || !echoes(one));
}
