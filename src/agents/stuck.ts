import type { Observation } from "../core/observation.js";
import { type Outcome, succeeded } from "../core/outcome.js";
import { digest } from "../snapshot/identity.js";

/** Pressing a dead button ends after four steps, and opening and closing one menu after five. */
const IDLE_STEPS = 4;
const REPEATS = 2;

function stateOf({ url, scroll, nodes }: Observation, screen: string | undefined): string {
  const lines = nodes.map((node) => [node.name, node.value, node.checked, node.focused, node.scroll?.y].join());
  return digest([screen, url, scroll?.x, scroll?.y, ...lines].join("\n"));
}

/** Tells when a walk repeats itself without getting anywhere. */
export class StuckWatch {
  private readonly states = new Set<string>();
  private readonly idleActions = new Set<string>();
  private idle = 0;
  private repeats = 0;

  constructor(start: Observation, screen: string | undefined) {
    this.states.add(stateOf(start, screen));
  }

  /** Takes note of a step and of where it ended, and says whether the walk is stuck. */
  after(outcome: Outcome, observation: Observation, screen: string | undefined): boolean {
    const state = stateOf(observation, screen);
    const progress = succeeded(outcome.verdict) && outcome.action.verb !== "pause" && !this.states.has(state);
    this.states.add(state);
    if (progress) {
      this.idleActions.clear();
      this.idle = this.repeats = 0;
      return false;
    }
    const { element, replay } = outcome;
    const key = JSON.stringify([element?.ref, replay]);
    if (this.idleActions.has(key)) this.repeats++;
    this.idleActions.add(key);
    return ++this.idle >= IDLE_STEPS && this.repeats >= REPEATS;
  }
}
