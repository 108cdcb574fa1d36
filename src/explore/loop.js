import { messageOf } from "../core/errors.js";
import { succeeded } from "../core/outcome.js";
import { count, quote } from "../core/text.js";
import { actionText } from "../screen/action-text.js";
import { bounded } from "./bounded.js";
import { lossOf, serverGone } from "./endings.js";
import { StuckWatch } from "./stuck.js";
const EMPTY_TURNS = 5;
/** In seconds, far beyond the bounds that executors keep themselves. */
const LONGEST = { step: 300, look: 900 };
const limit = (reason) => ({ status: "step_limit", reason });
/** One planner walking one open app: observe, plan, step, journal, until something ends it. */
export class Loop {
    on;
    outcomes = [];
    stuck;
    constructor(on) {
        this.on = on;
    }
    /** Returns how the walk ended. It throws for faults, and when it is told to stop. */
    async run() {
        let last;
        try {
            const ending = await this.walk();
            last = await this.turn(this.on.signal);
            return ending;
        }
        finally {
            this.on.planner.leave?.(last);
        }
    }
    async walk() {
        const { driver, recorder } = this.on;
        const lost = lossOf(driver, await driver.latest());
        await this.look();
        if (lost)
            return lost;
        this.stuck = new StuckWatch(await driver.latest(), recorder.screen);
        for (let empty = 0; empty < EMPTY_TURNS;) {
            const spent = this.spent();
            if (spent)
                return spent;
            const plan = await this.plan();
            if (!plan)
                continue;
            const ending = (await this.follow(plan)) ?? plan.end;
            if (ending)
                return ending;
            empty = plan.steps.length > 0 ? 0 : empty + 1;
        }
        return limit(`Stuck: the planner chose no action in ${EMPTY_TURNS} turns.`);
    }
    spent() {
        const { steps, budget, signal, onPreview } = this.on;
        if (budget.walking.aborted)
            return limit(messageOf(budget.walking.reason));
        signal.throwIfAborted();
        if (steps.taken < steps.limit || onPreview)
            return undefined;
        if (steps.limit === 0)
            return limit("Inspected the first screen only (--max-steps 0).");
        return limit(`Reached the limit of ${count(steps.limit, "step")} (--max-steps).`);
    }
    async turn(signal) {
        const { driver, viewer, recorder, policy, mission, steps, onPreview } = this.on;
        const place = { observation: await driver.latest(), screen: recorder.screen ?? "", outcomes: this.outcomes };
        return {
            mission,
            viewer,
            policy,
            signal,
            ...place,
            stepsLeft: steps.limit - steps.taken,
            dryRun: Boolean(onPreview),
        };
    }
    /** Undefined where the budget ran out while the planner was thinking. */
    async plan() {
        const { planner, recorder, budget } = this.on;
        const signal = AbortSignal.any([this.on.signal, budget.walking]);
        const plan = await bounded(planner.next(await this.turn(signal)), { what: "Planning", signal }).catch((error) => {
            if (!budget.walking.aborted)
                throw error;
        });
        if (!plan)
            return undefined;
        this.outcomes = [];
        recorder.plan(plan);
        if (plan.usage)
            budget.spend(plan.usage);
        for (const note of plan.notes ?? [])
            await recorder.note(note);
        return plan;
    }
    /** Performs a plan's steps up to the first that fails. */
    async follow({ steps }) {
        for (const planned of steps) {
            if (this.on.onPreview)
                return this.preview(planned);
            const ending = this.spent() ?? (await this.perform(planned));
            if (ending)
                return ending;
            if (!this.outcomes.every(({ verdict }) => succeeded(verdict)))
                break;
        }
        return undefined;
    }
    async perform(planned) {
        const { driver, recorder, policy, signal } = this.on;
        const { action, literal, madeUp, snap } = planned;
        this.on.steps.taken++;
        const before = await driver.latest();
        const outcome = (await this.refusal(planned)) ??
            (await bounded(driver.step(action, { policy, literal, madeUp, snap, signal }), {
                what: "A step",
                seconds: LONGEST.step + ("seconds" in action ? (action.seconds ?? 0) : 0),
                signal,
            }));
        recorder.record(outcome, planned);
        this.outcomes.push(outcome);
        this.on.onStep(outcome);
        signal.throwIfAborted();
        // What follows from a server that is gone is no finding.
        const gone = serverGone(driver, outcome.events);
        if (gone)
            return gone;
        await recorder.judge(outcome, before, planned);
        const lost = lossOf(driver, await driver.latest());
        if (lost)
            return lost;
        if (action.verb === "restart")
            await this.on.setUp();
        await this.look();
        const stuck = !planned.travel && this.stuck?.after(outcome, await driver.latest(), recorder.screen);
        return stuck
            ? limit(`Stuck: steps were repeated without progress, last ${actionText(outcome.replay)}.`)
            : undefined;
    }
    /** A provider's safety question is answered by a person, or the step is not made. */
    async refusal({ action, question, snap }) {
        if (question === undefined)
            return undefined;
        const { driver, policy } = this.on;
        const { element, action: replay } = await driver.preview(action, { policy, snap });
        const asked = driver.secrets.redact(quote(question, 400));
        if (await policy.confirm?.(`Before it would ${actionText(replay)}, the provider asks: ${asked} Go on?`))
            return undefined;
        const answer = policy.confirm ? "the answer was no" : "there is no terminal on which a person could say yes";
        const summary = `the provider asked ${asked}, and ${answer}`;
        return { action, replay, element, verdict: "rejected", guard: "safety", summary, events: [], ms: 0 };
    }
    async preview({ action, intent, question, literal, madeUp, snap }) {
        const preview = await this.on.driver.preview(action, { policy: this.on.policy, literal, madeUp, snap });
        const summary = `the provider asks ${quote(question ?? "", 400)}, which needs a person's yes`;
        const asked = question === undefined ? undefined : { verdict: "rejected", guard: "safety", summary };
        this.on.onPreview?.({ ...preview, refusal: preview.refusal ?? asked }, intent);
        return { status: "completed", reason: "A dry run: the first action was planned, and nothing was performed." };
    }
    look() {
        const { recorder, signal } = this.on;
        return bounded(recorder.look({ signal }), { what: "Looking at a screen", seconds: LONGEST.look, signal });
    }
}
