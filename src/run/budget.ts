import type { Usage } from "../core/planner.js";
import { count } from "../core/text.js";

export interface Limits {
  /** For each walk. Its workers share it. */
  steps: number;
  /** For the whole run. */
  seconds?: number;
  /** The user gave no time limit, so `seconds` does not bound a critic. */
  byDefault?: boolean;
  tokens?: number;
}

/** The walks and their scenarios get this much of the time, so that what they find can still be replayed. */
const WALKING_SHARE = 0.8;
/** Of a walk's own time, this much is kept for its scenarios. */
const SCENARIO_SHARE = 0.3;

/** The time and tokens of a run. Each signal's reason is a sentence for the report. */
export class Budget {
  /** Aborted when no more walks may begin. */
  readonly walks: AbortSignal;
  /** Aborted when the present walk may plan no more steps. */
  walking: AbortSignal;
  /** Aborted when the present walk may begin no more scenarios. */
  scenarios: AbortSignal;
  /** Aborted when no model may be asked any more. */
  readonly asking: AbortSignal;
  /** Aborted when the time is up. */
  readonly working: AbortSignal;
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly tokens = new AbortController();
  private readonly began = Date.now();
  private used = 0;

  constructor(private readonly limits: Limits) {
    this.working = this.after(1);
    this.walks = this.walking = this.scenarios = AbortSignal.any([this.after(WALKING_SHARE), this.tokens.signal]);
    this.asking = limits.byDefault ? this.tokens.signal : AbortSignal.any([this.working, this.tokens.signal]);
  }

  /** Gives the next walk its part of the time that is left, so that the first does not use up that of the others. */
  beginWalk(walksLeft: number): void {
    const gone = (Date.now() - this.began) / 1000 / (this.limits.seconds ?? 1);
    const share = Math.max(0, WALKING_SHARE - gone) / walksLeft;
    this.walking = AbortSignal.any([this.walks, this.after(share * (1 - SCENARIO_SHARE))]);
    this.scenarios = this.after(share);
  }

  /** For a progress line, such as `, 4:05 left`. Empty without a time limit. */
  get timeLeft(): string {
    const { seconds } = this.limits;
    if (seconds === undefined) return "";
    const left = Math.max(0, Math.round(seconds - (Date.now() - this.began) / 1000));
    return `, ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
  }

  spend({ inputTokens, outputTokens }: Usage): void {
    this.used += inputTokens + outputTokens;
    const { tokens } = this.limits;
    if (tokens !== undefined && this.used >= tokens) {
      this.tokens.abort(new Error(`Reached the limit of ${count(tokens, "token")} (--max-tokens).`));
    }
  }

  close(): void {
    for (const timer of this.timers) clearTimeout(timer);
  }

  private after(share: number): AbortSignal {
    const { seconds } = this.limits;
    const controller = new AbortController();
    const abort = () => controller.abort(new Error(`Reached the time limit of ${seconds} s (--max-time).`));
    if (seconds !== undefined) this.timers.push(setTimeout(abort, seconds * 1000 * share));
    return controller.signal;
  }
}
