// The record of a check that acts on the app. It proposes steps and judges what came of them; the Run performs them.
import type { Action } from "../../core/action.js";
import type { AppEvent } from "../../core/events.js";
import type { Capabilities } from "../../core/executor.js";
import type { Kind, Picture } from "../../core/finding.js";
import type { Box } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import type { CheckContext, CheckRecord, CheckResult } from "../check.js";

/** What a walk has seen, with its secrets masked. */
export interface WalkedGraph {
  capabilities: Capabilities;
  /** Each distinct screen by its id, as it was first seen. */
  screens: ReadonlyMap<string, Observation>;
  /** In the order of the walk: a step that led somewhere, with the filling in of fields that came just before it. */
  transitions: readonly { from: string; to: string; steps: readonly Outcome[] }[];
  /** Those of the scenarios that lead, each with the screen on which it began. Empty until they have been tried. */
  traces: readonly { screen: string; trace: ScenarioTrace }[];
}

/** One scenario that is worth trying. */
export interface ScenarioCandidate<Plan = unknown> {
  /** What it tries, such as `leaving the dialog "Settings"`. Of candidates with one name, only the first is tried. */
  name: string;
  /** Stands in for the name in that. */
  id?: string;
  /** It is tried before those that do not lead, and the checks then propose again with its trace. */
  leads?: boolean;
  /** The screen on which it begins. */
  screen: string;
  /** All that `steps` and `evaluate` need to know of the walk. It is stored, so it is plain JSON. */
  plan: Plan;
  /** How likely it is to find a bug, from 0 to 1. The likeliest go first. */
  priority?: number;
  /** Those with the same cause would give the same finding, so none is tried after one of them has failed. */
  cause?: string;
  /** It shares its start with no other scenario, as it needs the app untouched or leaves it changed, such as translated. */
  fresh?: boolean;
}

export interface ScenarioStep {
  /** Its text is taken as it stands. A locator may be the handle of a node on the screen that was last seen. */
  action: Action;
  /** The action is the `replay` of an outcome of the walk, in which `{{NAME}}` is a secret. */
  recorded?: boolean;
  /** The name by which `evaluate` finds this step in the trace. */
  label?: string;
  /** Take a picture after it. The last screen of a scenario that fails always gets one. */
  picture?: boolean;
  /** Take one before it, to be the other side of a finding's picture. */
  pictureBefore?: boolean;
}

export interface TraceStep {
  label?: string;
  outcome: Outcome;
  /** The screen after the step. */
  screen: Observation;
  /** What the app did after the step had settled, as far as that was seen before the next one. */
  late: AppEvent[];
  picture?: Picture;
}

export interface ScenarioStart<Plan = unknown> {
  plan: Plan;
  /** The screen before the first step. */
  start: Observation;
  /** A new word each time that the scenario is performed, to put in the values that it enters. */
  mark: string;
}

/** All that one scenario did and saw, with its secrets masked. */
export interface ScenarioTrace<Plan = unknown> extends ScenarioStart<Plan> {
  steps: TraceStep[];
  /** Why the Run ended it early, as after a lost login. It is then incomplete, and is not evaluated. */
  stopped?: string;
  /** Its steps returned false: they did not come as far as they meant to. */
  unfinished?: boolean;
  /** Of the start. */
  picture?: Picture;
}

export type ScenarioResult = CheckResult & {
  /** That of any other check of the registry. */
  kind?: Kind;
  /** A shorter plan that shows the same. Confirming and `recheck` perform this one. */
  plan?: unknown;
  /** The place in the trace of the step after which a failure shows. By default the last. */
  at?: number;
  /** The steps that go into its journey and its exported test. By default those up to `at`. */
  steps?: readonly TraceStep[];
  /** Ends its journey, and holds once it is mended. */
  assert?: Action;
  /** Another step, or -1 for the start, whose picture is shown beside its own. */
  contrast?: { at: number; boxes: Box[] };
};

/** Each `yield` gives a step to make, and is answered with what came of it. */
export type ScenarioSteps<Result = void> = Generator<ScenarioStep, Result, TraceStep>;

/** All three methods are pure. Confirming and `recheck` run `steps` and `evaluate` again, and `report` runs `evaluate`. */
export interface ScenarioCheck<Plan = unknown> extends CheckRecord {
  sort: "scenario";
  candidates(graph: WalkedGraph): ScenarioCandidate<Plan>[];
  steps(start: ScenarioStart<Plan>): ScenarioSteps<unknown>;
  /** Boxes are those of the failure's `picture`, or else of the last screen. No result is a pass. */
  evaluate(trace: ScenarioTrace<Plan>, context: CheckContext): ScenarioResult[];
}
