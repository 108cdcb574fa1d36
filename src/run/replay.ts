import { groupSightings } from "../checks/group.js";
import { judgeScreen } from "../checks/judge.js";
import { findingId } from "../checks/keys.js";
import type { Action } from "../core/action.js";
import type { Driver, Policy } from "../core/driver.js";
import type { AppEvent } from "../core/events.js";
import type { Finding, Picture, Sighting, SkippedCheck } from "../core/finding.js";
import type { Observation } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";
import { probeScreen } from "../gather/screen.js";
import { actionText } from "../snapshot/action-text.js";
import { closeAlerts } from "./alerts.js";
import { lossOf } from "./endings.js";
import { LateEvents } from "./events/late-events.js";
import { awaitPage } from "./loading.js";
import { judgeMasked } from "./record/judge-masked.js";
import { typedBy } from "./record/typed.js";

/** These leave no doubt that the step was not made. */
const NOT_MADE = /^(not_found|stale|ambiguous|intercepted|rejected|not_delivered)$/;

/** Kinds that a step or a load gives away, so that no probe is needed to see them. */
const EVENT_KINDS = new Set<Finding["kind"]>(["dead-control", "page-error", "failed-request", "crash"]);

export interface ReplayOptions {
  /** The probe's pictures go under its `screenshots/`. */
  folder: string;
  /** The permissions of the run that chose the steps. A journey that a user runs has none. */
  policy?: Policy;
  /** Add axe-core's audit to every probe. */
  a11y?: boolean;
  signal?: AbortSignal;
}

export interface Looked {
  /** The ids of all findings that the steps and the last screen show. */
  ids: Set<string>;
  sightings: Sighting[];
  skipped: SkippedCheck[];
  picture?: Picture;
}

/** Performs steps on an app that has just been opened or restarted, and tells what they show to be broken. */
export class Replay {
  /** The steps that were made. */
  readonly steps: Action[] = [];
  readonly outcomes: Outcome[] = [];
  /** All that the app has done since the fresh start. */
  readonly events: AppEvent[] = [];
  /** The screen on which the last step was made. */
  before?: Observation;
  /** A write was held that the page may send again, so no more steps may be made on it. */
  discarded = false;
  private readonly met: Sighting[] = [];
  private probes = 0;
  /** Nothing but answers to dialogs has been done since the page was loaded. */
  private justLoaded = true;

  constructor(
    private readonly driver: Driver,
    private readonly options: ReplayOptions,
    private readonly late = new LateEvents(driver),
  ) {}

  /** Takes the app back to a fresh start. Undefined if it did not come back. */
  static async restart(driver: Driver, options: ReplayOptions, late: LateEvents): Promise<Replay | undefined> {
    await late.take();
    const outcome = await driver.step({ verb: "restart" }, { signal: options.signal });
    const after = await driver.latest();
    if (NOT_MADE.test(outcome.verdict) || (await lossOf(driver, after, outcome))) return undefined;
    late.claim(outcome.events);
    const replay = new Replay(driver, options, late);
    replay.events.push(...outcome.events);
    replay.met.push(...judgeMasked(driver.secrets, { events: outcome.events, after }));
    return replay;
  }

  /** Makes a step, or says why it could not be made. One that a user wrote is not held back by the policy. */
  async step(action: Action, { byUser = false } = {}): Promise<string | undefined> {
    const { driver } = this;
    const answers = action.verb === "dialog";
    // An alert that greets each load comes at a moment of its own.
    if (answers && this.justLoaded && !(await driver.observe()).dialog && (await driver.latest()).url) return undefined;
    const why = await this.attempt(action, byUser);
    const heldUp = why && !answers && !this.discarded && (await closeAlerts(driver, this.options.signal)).length > 0;
    return heldUp ? this.attempt(action, byUser) : why;
  }

  private async attempt(action: Action, byUser: boolean): Promise<string | undefined> {
    const { driver, late } = this;
    const { policy, signal } = this.options;
    signal?.throwIfAborted();
    const before = await driver.latest();
    if (before.presence !== "running") return `${actionText(action)}: the app is no longer running`;
    await this.takeLate(before);
    const outcome = await driver.step(action, { policy: byUser ? undefined : policy, signal });
    late.claim(outcome.events);
    this.discarded ||= outcome.discard === true;
    if (wasNotMade(outcome)) return `${actionText(action)}: ${outcome.verdict}: ${outcome.summary}`;
    if (!(await awaitPage(driver, signal))) return `${actionText(action)}: the next page did not finish loading`;
    this.before = before;
    this.steps.push(action);
    this.outcomes.push(outcome);
    this.events.push(...outcome.events);
    if (action.verb !== "dialog") this.justLoaded = outcome.events.some(({ type }) => type === "navigation");
    this.met.push(
      ...judgeMasked(this.driver.secrets, { outcome, before, after: await driver.latest(), held: late.held }),
    );
    return undefined;
  }

  private async probe(wanted: readonly Pick<Finding, "id" | "kind" | "viewport" | "widths">[]) {
    const { driver } = this;
    const { folder, signal } = this.options;
    await closeAlerts(driver, signal);
    const observation = await driver.latest();
    if (observation.presence !== "running" || observation.dialog) return undefined;
    const sought = wanted.filter((finding) => finding.widths);
    const sweep = sought.length > 0;
    const a11y = this.options.a11y || wanted.some((finding) => finding.kind === "a11y");
    return probeScreen(driver, { folder, name: `replay-${++this.probes}`, observation, sweep, sought, a11y, signal });
  }

  /** Looks as closely as it takes to see these findings, and leaves the screen as it was. */
  async look(wanted: readonly Pick<Finding, "id" | "kind" | "viewport" | "widths">[]): Promise<Looked> {
    const probed = wanted.filter((finding) => !EVENT_KINDS.has(finding.kind));
    const facts = probed.length > 0 ? await this.probe(wanted) : undefined;
    await this.takeLate(await this.driver.latest());
    const judged = facts && judgeScreen(facts, { typed: typedBy(this.steps) });
    const sightings = [...this.met, ...(judged?.sightings ?? [])];
    const groups = groupSightings(sightings.map((sighting) => ({ screen: "replay", sighting })));
    const ids = new Set([...sightings.map(findingId), ...groups.map((group) => group.finding.id)]);
    const skipped = judged?.skipped ?? probed.map(({ kind }) => ({ kind, why: "the screen could not be measured" }));
    return { ids, sightings, skipped, picture: facts?.picture };
  }

  private async takeLate(after: Observation): Promise<void> {
    const events = await this.late.take();
    this.events.push(...events);
    this.met.push(...judgeMasked(this.driver.secrets, { events, after, held: this.late.held }));
  }
}

function wasNotMade({ verdict, action }: Outcome): boolean {
  return NOT_MADE.test(verdict) || (["wait", "gone", "expect"].includes(action.verb) && verdict !== "satisfied");
}
