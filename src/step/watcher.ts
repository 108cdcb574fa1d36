import type { Observation } from "../core/observation.js";
import { signature } from "../snapshot/diff.js";

/** Longer than the tick of a clock. */
export const STEADY_MS = 1300;

/** Learns which nodes change by themselves, for executors that cannot tell what an action caused. */
export class Watcher {
  /** Handles of nodes that changed while no input was being sent. */
  readonly restless = new Set<string>();
  private states = new Map<string, { signature: string; since: number; until: number }>();

  /** `idle` says that nothing was sent since the last observation. */
  note({ nodes }: Observation, idle: boolean, now = Date.now()): void {
    const states: typeof this.states = new Map();
    for (const node of nodes) {
      const [last, present] = [this.states.get(node.handle), signature(node)];
      const since = last?.signature === present ? last.since : now;
      if (idle && last && last.signature !== present && !node.editable) this.restless.add(node.handle);
      // What changed once, as the late effect of a step, and has stood still since is no clock.
      else if (now - since > 3 * STEADY_MS) this.restless.delete(node.handle);
      states.set(node.handle, { signature: present, since, until: now });
    }
    for (const handle of this.restless) if (!states.has(handle)) this.restless.delete(handle);
    this.states = states;
  }

  /** The handles of nodes that have been seen to stand still for longer than a clock does. */
  steady(): Set<string> {
    return new Set(
      [...this.states].filter(([, state]) => state.until - state.since >= STEADY_MS).map(([handle]) => handle),
    );
  }
}
