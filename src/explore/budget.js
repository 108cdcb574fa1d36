import { count } from "../core/text.js";
/** The walks get this much of the time, so that what they find can still be judged and replayed. */
const WALKING_SHARE = 0.8;
/** The time and tokens of a run. Each signal's reason is a sentence for the report. */
export class Budget {
    limits;
    /** Aborted when no more steps may be planned. */
    walking;
    /** Aborted when no model may be asked any more. */
    asking;
    /** Aborted when the time is up. */
    working;
    timers = [];
    tokens = new AbortController();
    used = 0;
    constructor(limits) {
        this.limits = limits;
        this.working = this.after(1);
        this.walking = AbortSignal.any([this.after(WALKING_SHARE), this.tokens.signal]);
        this.asking = AbortSignal.any([this.working, this.tokens.signal]);
    }
    spend({ inputTokens, outputTokens }) {
        this.used += inputTokens + outputTokens;
        const { tokens } = this.limits;
        if (tokens !== undefined && this.used >= tokens) {
            this.tokens.abort(new Error(`Reached the limit of ${count(tokens, "token")} (--max-tokens).`));
        }
    }
    close() {
        for (const timer of this.timers)
            clearTimeout(timer);
    }
    after(share) {
        const { seconds } = this.limits;
        const controller = new AbortController();
        const abort = () => controller.abort(new Error(`Reached the time limit of ${seconds} s (--max-time).`));
        if (seconds !== undefined)
            this.timers.push(setTimeout(abort, seconds * 1000 * share));
        return controller.signal;
    }
}
