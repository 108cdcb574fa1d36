import { groupSightings, judgeScreen } from "../checks/index.js";
import { messageOf } from "../core/errors.js";
import { withoutEchoes } from "../critic/merge.js";
import { entriesOf } from "../journal/entries.js";
import { latestCritiques } from "./critic.js";
import { readScreen } from "./stored-screen.js";
import { readTrails } from "./trail.js";
import { typedBy } from "./typed.js";
/** Judges a run from its folder alone. One defect on twenty screens is one group. */
export async function judgeRun({ folder, entries }) {
    const { trails, firstVisits, sightings } = readTrails(entries);
    const steps = trails.flatMap((trail) => trail.steps);
    const typed = typedBy([...trails.flatMap((trail) => trail.setup), ...steps.map((step) => step.outcome.action)]);
    const critiques = latestCritiques(entries);
    const seen = [];
    const pictures = new Map();
    const skipped = new Map();
    const notes = [];
    for (const { id } of entriesOf(entries, "screen")) {
        const moment = firstVisits.get(id);
        try {
            const { facts, picture } = await readScreen(folder, id);
            const judged = judgeScreen(facts, { typed });
            const critique = critiques.get(id);
            const all = [...judged.sightings, ...(critique && "sightings" in critique ? critique.sightings : [])];
            if (moment)
                seen.push(...all.map((sighting) => ({ screen: id, sighting, moment })));
            for (const check of judged.skipped)
                skipped.set(`${check.kind} ${check.why}`, check);
            pictures.set(id, facts.picture ?? picture);
        }
        catch (error) {
            notes.push(`Screen ${id} was not judged: ${messageOf(error)}`);
        }
    }
    seen.push(...sightings.map((sighted) => ({ ...sighted, screen: sighted.screen ?? "" })));
    const groups = groupSightings(withoutEchoes(seen), { outcomes: steps.map((step) => step.outcome) });
    return { trails, groups, pictures, skipped: [...skipped.values()], notes };
}
