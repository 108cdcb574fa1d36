export function readTrails(entries) {
    const walks = new Map();
    const firstVisits = new Map();
    const sightings = [];
    let index = 0;
    for (const entry of entries) {
        if (entry.type === "walk")
            walks.set(entry.walk, { trail: { ...entry, steps: [] } });
        const walk = "walk" in entry ? walks.get(entry.walk) : undefined;
        if (!walk)
            continue;
        const { trail } = walk;
        const moment = { trail, taken: trail.steps.length };
        if (entry.type === "step") {
            const { outcome, intent, travel } = entry;
            trail.steps.push({ index: ++index, outcome, intent, travel, from: walk.here });
            walk.here = undefined;
        }
        else if (entry.type === "arrival") {
            const place = { screen: entry.screen, address: entry.address };
            const step = trail.steps.at(-1);
            if (step)
                step.to = place;
            else
                trail.start = place;
            walk.here = walk.last = place;
            if (!firstVisits.has(place.screen))
                firstVisits.set(place.screen, moment);
        }
        else if (entry.type === "sighting") {
            sightings.push({ screen: walk.last?.screen, sighting: entry.sighting, moment, byStep: entry.byStep });
        }
    }
    return { trails: [...walks.values()].map(({ trail }) => trail), firstVisits, sightings };
}
