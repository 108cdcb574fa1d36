import pLimit from "p-limit";
import { messageOf } from "../core/errors.js";
import { oneLine } from "../core/text.js";
import { endpointName } from "../models/catalog.js";
import { ModelFault } from "../models/faults.js";
import { Examination } from "./examination.js";
const AT_A_TIME = 3;
/** After so many screens in a row have failed at the service, the rest are not sent. */
const MOST_FAILURES = 3;
export function visionCritic(model) {
    const limit = pLimit(AT_A_TIME);
    let failures = 0;
    let givenUp;
    async function critique(screen, context) {
        const examination = new Examination(model, screen, context);
        const about = () => ({ screen: screen.id, usage: examination.usage });
        if (givenUp)
            return { ...about(), failure: givenUp };
        try {
            context.signal.throwIfAborted();
            const sightings = await examination.run();
            failures = 0;
            return { ...about(), sightings };
        }
        catch (error) {
            const failure = oneLine(messageOf(error), 600);
            if (error instanceof ModelFault && (error.kind === "setup" || ++failures >= MOST_FAILURES))
                givenUp = failure;
            return { ...about(), failure };
        }
    }
    return {
        name: endpointName(model.endpoint),
        async judge(screens, context) {
            await limit.map(screens, async (screen) => context.onCritique(await critique(screen, context)));
        },
    };
}
