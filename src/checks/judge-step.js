import { isHeld } from "./held-back.js";
import { findingId } from "./keys.js";
import { crash } from "./step/crash.js";
import { deadControl } from "./step/dead-control.js";
import { failedRequest } from "./step/failed-request.js";
import { pageError } from "./step/page-error.js";
/** What a step or the first load shows to be broken. Boxes are in the space of the screen before the step. */
export function judgeStep(facts) {
    const { after, held = [] } = facts;
    const own = "outcome" in facts ? { ...facts, events: facts.outcome.events } : { ...facts, before: after };
    const step = { ...own, held: [...held, ...own.events].filter(isHeld) };
    const sightings = [crash, pageError, failedRequest, deadControl].flatMap((check) => check(step));
    return [...new Map(sightings.map((sighting) => [findingId(sighting), sighting])).values()];
}
