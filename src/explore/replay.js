import { findingId, groupSightings, judgeScreen, judgeStep, probeScreen } from "../checks/index.js";
import { actionText } from "../screen/action-text.js";
import { lossOf } from "./endings.js";
import { LateEvents } from "./late-events.js";
import { typedBy } from "./typed.js";
/** These leave no doubt that the step was not made. */
const NOT_MADE = /^(not_found|stale|ambiguous|intercepted|rejected|not_delivered)$/;
/** Kinds that a step or a load gives away, so that no probe is needed to see them. */
const EVENT_KINDS = new Set(["dead-control", "page-error", "failed-request", "crash"]);
/** Performs steps on an app that has just been opened or restarted, and tells what they show to be broken. */
export class Replay {
    driver;
    options;
    late;
    /** The steps that were made. */
    steps = [];
    met = [];
    probes = 0;
    constructor(driver, options, late = new LateEvents(driver)) {
        this.driver = driver;
        this.options = options;
        this.late = late;
    }
    /** Takes the app back to a fresh start. Undefined if it did not come back. */
    static async restart(driver, options, late) {
        await late.take();
        const outcome = await driver.step({ verb: "restart" }, { signal: options.signal });
        const after = await driver.latest();
        if (NOT_MADE.test(outcome.verdict) || lossOf(driver, after, outcome))
            return undefined;
        late.claim(outcome.events);
        const replay = new Replay(driver, options, late);
        replay.met.push(...judgeStep({ events: outcome.events, after }));
        return replay;
    }
    /** Makes a step, or says why it could not be made. One that a user wrote is not held back by the policy. */
    async step(action, { byUser = false } = {}) {
        const { driver, late } = this;
        this.options.signal?.throwIfAborted();
        const before = await driver.latest();
        if (before.presence !== "running")
            return `${actionText(action)}: the app is no longer running`;
        this.met.push(...judgeStep({ events: await late.take(), after: before, held: late.held }));
        const outcome = await driver.step(action, {
            policy: byUser ? undefined : this.options.policy,
            signal: this.options.signal,
        });
        late.claim(outcome.events);
        if (wasNotMade(outcome))
            return `${actionText(action)}: ${outcome.verdict}: ${outcome.summary}`;
        this.steps.push(action);
        this.met.push(...judgeStep({ outcome, before, after: await driver.latest(), held: late.held }));
        return undefined;
    }
    /** Looks as closely as it takes to see these findings, and leaves the screen as it was. */
    async look(wanted) {
        const { driver } = this;
        const { folder, signal } = this.options;
        const observation = await driver.latest();
        this.met.push(...judgeStep({ events: await this.late.take(), after: observation, held: this.late.held }));
        const canProbe = observation.presence === "running" && !observation.dialog;
        const sweep = wanted.some((finding) => finding.widths);
        const a11y = this.options.a11y || wanted.some((finding) => finding.kind === "a11y");
        const name = `replay-${++this.probes}`;
        const facts = canProbe && wanted.some((finding) => !EVENT_KINDS.has(finding.kind))
            ? await probeScreen(driver, { folder, name, observation, sweep, a11y, signal })
            : undefined;
        const judged = facts && judgeScreen(facts, { typed: typedBy(this.steps) });
        const sightings = [...this.met, ...(judged?.sightings ?? [])];
        const groups = groupSightings(sightings.map((sighting) => ({ screen: name, sighting })));
        const ids = new Set([...sightings.map(findingId), ...groups.map((group) => group.finding.id)]);
        return { ids, sightings, skipped: judged?.skipped ?? [], picture: facts?.picture };
    }
}
function wasNotMade({ verdict, action }) {
    return NOT_MADE.test(verdict) || (["wait", "gone", "expect"].includes(action.verb) && verdict !== "satisfied");
}
/** Replays a finding's journey on a freshly opened app, and says whether the finding is there. */
export async function replayFinding(driver, finding, steps, options) {
    const replay = new Replay(driver, options);
    for (const action of steps) {
        const why = await replay.step(action);
        if (why)
            return { result: "not_reached", why };
    }
    const looked = await replay.look([finding]);
    if (looked.ids.has(finding.id))
        return { result: "present", ...looked };
    const why = lossOf(driver, await driver.latest())?.reason ?? looked.skipped.find(({ kind }) => kind === finding.kind)?.why;
    return why ? { result: "not_reached", why } : { result: "absent", ...looked };
}
