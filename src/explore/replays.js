import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { count } from "../core/text.js";
import { readJournal } from "../journal/read.js";
import { resembles } from "../screen/identity.js";
import { confirmGroups } from "./confirm.js";
import { Replay } from "./replay.js";
import { judgeRun } from "./sightings.js";
import { readScreen } from "./stored-screen.js";
import { WayFinder } from "./ways.js";
/** Guesses at shorter ways may take twice the steps of the walk, and this many more. */
const SPARE_STEPS = 100;
/** Groups by where their walk began, the last walk first, since its app is still open. */
function byBeginning(groups) {
    const parts = new Map();
    for (const group of groups) {
        const { trail } = group.worst.moment;
        const key = JSON.stringify([trail.conditions, trail.setup]);
        parts.set(key, { trail, groups: [...(parts.get(key)?.groups ?? []), group] });
    }
    return [...parts.values()].sort((a, b) => b.trail.walk - a.trail.walk);
}
/** Replays every measured finding of a run, and journals whether it came back. */
export async function replayFindings(context) {
    const { journal, signal, a11y, progress } = context;
    const { groups, trails } = await judgeRun(readJournal(journal.folder));
    const measured = groups.filter((group) => group.finding.source === "measured");
    const ways = new WayFinder(trails);
    const folder = await mkdtemp(join(tmpdir(), "proofwalk-replay-"));
    let done = 0;
    try {
        for (const { trail, groups } of byBeginning(measured)) {
            const stage = await context.stageFor(trail.conditions ?? {});
            await stage.closeTwins();
            const seat = stage.replaySeat;
            // Relaunching a user's app is too much for a run that only looked at it.
            if (!seat || (trail.steps.length === 0 && !trail.start?.address)) {
                journal.note("Findings were not replayed, since this app was not to be started afresh.");
                continue;
            }
            const freshStart = async () => {
                const replay = await Replay.restart(seat.driver, { folder, policy: stage.policy, a11y, signal }, seat.late);
                for (const action of context.setups.get(trail.walk) ?? [])
                    if (await replay?.step(action, { byUser: true }))
                        return undefined;
                if (!trail.start || trail.start.address)
                    return replay;
                const first = await readScreen(journal.folder, trail.start.screen);
                return resembles(await seat.driver.latest(), first.observation) ? replay : undefined;
            };
            progress(`Replaying ${count(measured.length, "finding")}`, { passing: true });
            const finished = await confirmGroups(groups, {
                ways,
                freshStart,
                spareSteps: SPARE_STEPS + 2 * trail.steps.length,
                onResult(result) {
                    journal.append("replay", seat.driver.secrets.redactDeep(result));
                    progress(`Replayed ${++done} of ${count(measured.length, "finding")}`, { passing: true });
                },
            });
            if (!finished)
                journal.note("Some findings were not replayed: a fresh start did not lead to the first screen.");
        }
    }
    finally {
        await rm(folder, { recursive: true, force: true });
    }
}
