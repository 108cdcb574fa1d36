import { nodeLabel } from "../../screen/node-text.js";
/** Such as `Pressing the button "Save"`, to begin a sentence with. Undefined for what no control set off. */
export function trigger({ outcome }) {
    if (!outcome?.element)
        return undefined;
    return `${outcome.action.verb === "press" ? "Pressing" : "Using"} the ${nodeLabel(outcome.element, 50)}`;
}
/** What a check says of a step, as a sighting on the element that was acted on. */
export function sightingOf(step, claim) {
    const acted = step.outcome?.element;
    const elements = acted ? [acted].map(({ ref: _ref, ...element }) => element) : [];
    return { ...claim, source: "measured", elements, viewport: step.before.viewport };
}
