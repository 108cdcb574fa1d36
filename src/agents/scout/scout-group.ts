import { EventEmitter, once } from "node:events";

/** Lets a scout with nothing to do wait for the others, whose steps may turn up more. */
export class ScoutGroup {
  private readonly working = new Set<object>();
  private readonly changes = new EventEmitter().setMaxListeners(0);

  setWorking(scout: object, working: boolean): void {
    if (working) this.working.add(scout);
    if (working || this.working.delete(scout)) this.changes.emit("change");
  }

  /** Waits until another scout has made a step. False at once if none is at work. */
  async othersProgress(signal: AbortSignal): Promise<boolean> {
    if (this.working.size === 0) return false;
    await once(this.changes, "change", { signal }).catch(() => signal.throwIfAborted());
    return true;
  }
}
