import { FACT_NAMES } from "../checks/facts.js";
import { groupSightings } from "../checks/group.js";
import { type Judgement, judgeScreen } from "../checks/judge.js";
import { findingId } from "../checks/keys.js";
import { CHECKS, type CheckSet, checksOf, isStepKind } from "../checks/registry.js";
import type { Action } from "../core/action.js";
import type { Driver } from "../core/driver.js";
import type { AppEvent } from "../core/events.js";
import type { Finding, Sighting } from "../core/finding.js";
import type { Observation } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";
import { type ProbeOptions, probeScreen } from "../gather/screen.js";
import { actionText } from "../snapshot/action-text.js";
import { lookAlikesOf } from "../snapshot/look-alike.js";
import { type Actor, type RunStepOptions, type StepTaken, wasNotMade } from "./actors.js";
import { closeAlerts } from "./page-state.js";
import { typedBy } from "./record/typed.js";

/** The part of a Run that a replay needs. */
export interface Steppable {
  readonly driver: Driver;
  readonly options: { signal?: AbortSignal; checks?: CheckSet; a11y?: boolean; setup?: { steps: readonly Action[] } };
  step(action: Action, actor: Actor, options?: RunStepOptions): Promise<StepTaken>;
  takeLate(): Promise<{ events: AppEvent[]; sightings: Sighting[] }>;
}

export interface ReplayResult extends Pick<Judgement, "sightings" | "skipped"> {
  /** The ids of all findings that the steps and the last screen show. */
  ids: Set<string>;
}

type WantedFinding = Pick<Finding, "id" | "kind" | "viewport" | "widths">;

let measured = 0;

/** A user's own check may read facts that it does not name. */
function unneededBy(wanted: readonly WantedFinding[], checks?: CheckSet): ProbeOptions["omit"] {
  const own = checksOf("screen", checks).filter((check) => wanted.some(({ kind }) => kind === check.kind));
  const needs = new Set(own.flatMap((check) => (CHECKS.includes(check) ? check.needs : FACT_NAMES)));
  return { picture: !needs.has("picture") && !needs.has("audit"), layout: !needs.has("layout") };
}

/** Makes recorded steps again, and keeps what they show to be broken. */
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
  private readonly sightings: Sighting[] = [];
  /** The handles that were pressed in place of others. */
  private readonly substitutes = new Set<string>();
  /** Nothing but answers to dialogs has been done since the page was loaded. */
  private justLoaded = true;
  private readonly signal?: AbortSignal;

  constructor(
    private readonly run: Steppable,
    private readonly actor: Actor = "replay",
  ) {
    this.signal = run.options.signal;
  }

  /** Makes a step, or says why it could not be made. */
  async step(action: Action, actor = this.actor): Promise<string | undefined> {
    const { driver, options } = this.run;
    const answers = action.verb === "dialog";
    // An alert that greets each load comes at a moment of its own.
    if (answers && this.justLoaded && !(await driver.observe()).dialog && (await driver.latest()).url) return undefined;
    const why = await this.attempt(action, actor);
    const heldUp = why && !answers && !this.discarded && (await closeAlerts(driver, options.signal));
    return heldUp ? this.attempt(action, actor) : why;
  }

  /** Makes a step on the way to a screen. Where the seat or the hour that the walk chose is not free now, another will do. */
  async approach(action: Action): Promise<string | undefined> {
    const why = await this.step(action);
    if (!why || this.discarded) return why;
    const free = lookAlikesOf(action, await this.run.driver.latest());
    const handle = free.findLast((node) => !this.substitutes.has(node.handle))?.handle;
    if (!handle || (await this.step({ verb: "press", target: { handle } }))) return why;
    this.substitutes.add(handle);
    this.steps.splice(-1, 1, ...this.outcomes.slice(-1).map(({ replay }) => replay));
    return undefined;
  }

  private async attempt(action: Action, actor: Actor): Promise<string | undefined> {
    const { run } = this;
    this.signal?.throwIfAborted();
    if ((await run.driver.latest()).presence !== "running")
      return `${actionText(action)}: the app is no longer running`;
    await this.takeLate();
    const { outcome, before, sightings, loaded } = await run.step(action, actor, { travel: true });
    this.discarded ||= outcome.discard === true;
    if (wasNotMade(outcome)) return `${actionText(action)}: ${outcome.verdict}: ${outcome.summary}`;
    if (!loaded) return `${actionText(action)}: the next page did not finish loading`;
    this.before = before;
    this.steps.push(action);
    this.outcomes.push(outcome);
    this.events.push(...outcome.events);
    this.sightings.push(...sightings);
    if (action.verb !== "dialog") this.justLoaded = outcome.events.some(({ type }) => type === "navigation");
    return undefined;
  }

  /**
   * Looks as closely as it takes to see these findings, and leaves the screen as it was. Pictures go under `folder`.
   * A `brief` look takes none that these findings do not need.
   */
  async look(wanted: readonly WantedFinding[], folder: string, { brief = false } = {}): Promise<ReplayResult> {
    const { checks, setup } = this.run.options;
    const onScreen = wanted.filter(({ kind }) => !isStepKind(kind, checks));
    const facts = onScreen.length > 0 ? await this.measure(wanted, folder, brief) : undefined;
    await this.takeLate();
    const judged = facts && judgeScreen(facts, { checks, typed: typedBy([...(setup?.steps ?? []), ...this.steps]) });
    const sightings = [...this.sightings, ...(judged?.sightings ?? [])];
    const groups = groupSightings(sightings.map((sighting) => ({ screen: "replay", sighting })));
    const ids = new Set([...sightings.map(findingId), ...groups.map((group) => group.finding.id)]);
    const skipped = judged?.skipped ?? onScreen.map(({ kind }) => ({ kind, why: "the screen could not be measured" }));
    return { ids, sightings, skipped };
  }

  private async measure(wanted: readonly WantedFinding[], folder: string, brief: boolean) {
    const { driver, options } = this.run;
    const { signal } = options;
    await closeAlerts(driver, signal);
    const observation = await driver.latest();
    if (observation.presence !== "running" || observation.dialog) return undefined;
    const sought = wanted.filter((finding) => finding.widths);
    const sweep = sought.length > 0;
    const a11y = options.a11y || wanted.some((finding) => finding.kind === "a11y");
    return probeScreen(driver, {
      folder,
      name: `replay-${++measured}`,
      observation,
      sweep,
      sought,
      a11y,
      signal,
      checks: options.checks,
      omit: brief ? unneededBy(wanted, options.checks) : undefined,
    });
  }

  private async takeLate(): Promise<void> {
    const { events, sightings } = await this.run.takeLate();
    this.events.push(...events);
    this.sightings.push(...sightings);
  }
}
