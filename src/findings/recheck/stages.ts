import type { Conditions } from "../../core/conditions.js";
import type { Driver, Policy } from "../../core/driver.js";
import { LateEvents } from "../../run/events/late-events.js";
import { Replay } from "../../run/replay.js";
import { ownOrigins } from "../../run/start/open.js";
import type { Place } from "./places.js";

export interface StageOptions {
  open(target: string, conditions: Conditions | undefined): Promise<{ driver: Driver; release(): Promise<void> }>;
  /** The target's own origin is added to it. */
  policy: Policy;
  /** Where the probes put their pictures. */
  folder: string;
  signal: AbortSignal;
}

interface Open {
  key: string;
  driver: Driver;
  release(): Promise<void>;
  late: LateEvents;
  policy: Policy;
}

/** Keeps one app open at a time, and gives each replay a fresh start on it. */
export class Stages {
  private current?: Open;

  constructor(private readonly options: StageOptions) {}

  async freshStart({ target, conditions, steps }: Place): Promise<{ driver: Driver; replay: Replay }> {
    const { folder, signal } = this.options;
    const key = JSON.stringify([target, conditions]);
    const isNew = this.current?.key !== key;
    const open = this.current && !isNew ? this.current : await this.open(key, target, conditions);
    const { driver, late, policy } = open;
    const { surface, verbs } = driver.executor.capabilities;
    // A page that was just opened is at its start. An app that was running already may be anywhere.
    const mustRestart = surface === "browser" ? !isNew : steps.length > 0 && verbs.includes("restart");
    if (!mustRestart) return { driver, replay: new Replay(driver, { folder, policy, signal }, late) };
    const replay = await Replay.restart(driver, { folder, policy, signal }, late);
    if (replay) return { driver, replay };
    const again = await this.open(key, target, conditions);
    return { driver: again.driver, replay: new Replay(again.driver, { folder, policy, signal }, again.late) };
  }

  async close(): Promise<void> {
    const open = this.current;
    this.current = undefined;
    await open?.release();
  }

  private async open(key: string, target: string, conditions: Conditions | undefined): Promise<Open> {
    await this.close();
    const { driver, release } = await this.options.open(target, conditions);
    const policy = { ...this.options.policy };
    this.current = { key, driver, release, late: new LateEvents(driver), policy };
    const { url } = await driver.observe();
    policy.origins = [...policy.origins, ...ownOrigins(driver.executor.info.startUrl ?? url, url)];
    return this.current;
  }
}
