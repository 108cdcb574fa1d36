/** What a check says of a place, as a sighting. One that no picture shows never serves as the evidence. */
export function sightingAt(facts, place, harm, claim) {
    const { element, more } = place;
    const picture = place.picture ?? facts.picture;
    const shown = !element || place.picture;
    const elements = element ? [element] : [];
    return { ...claim, source: "measured", elements, viewport: facts.viewport, picture, more, harm: shown ? harm : 0 };
}
