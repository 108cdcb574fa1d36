import type { Ignore } from "../checks/ignore.js";
import type { Action } from "../core/action.js";
import type { Requirement } from "../core/cases.js";
import type { Conditions } from "../core/conditions.js";
import type { Policy } from "../core/driver.js";
import type { Critic, Planner } from "../core/planner.js";
import type { Baseline } from "../core/report.js";
import type { Limits } from "../run/budget.js";
import type { Run } from "../run/run.js";
import type { OpenRunOptions } from "../run/start/open.js";
import type { SpecTestOptions } from "./model/spec-test.js";

/** What one walk covers. Walks know nothing of each other, so they can be spread over machines. */
export interface WalkPlan {
  conditions: Conditions;
  /** Where it begins, if not on the target's first page. */
  start?: string;
}

/** Whoever plans and judges. */
export interface Agents {
  /** The name of the planner. */
  name: string;
  /** One planner for each worker of a walk. */
  planners(runs: readonly Run[]): Promise<Planner[]>;
  critic?: Critic;
  /** Writes and runs cases for the requirements, once the walks are over. */
  testSpec?(run: Run, options: Omit<SpecTestOptions, "model" | "parseSteps">): Promise<void>;
}

export interface ExploreOptions
  extends Pick<OpenRunOptions, "open" | "loginFlag" | "checks" | "sources" | "sweep" | "a11y"> {
  /** A folder that has been claimed. */
  folder: string;
  target: string;
  mission: string;
  agents: Agents;
  walks: readonly WalkPlan[];
  /** All starting points, those of other shards too. */
  starts: readonly string[];
  /** Steps that the user wrote, made after every fresh start. */
  setup: readonly Action[];
  /** The target's own origin is added to it. */
  policy: Policy;
  limits: Limits;
  workers: number;
  dryRun?: boolean;
  /** False leaves the findings unreplayed. */
  confirm: boolean;
  ignores: readonly Ignore[];
  requirements?: Requirement[];
  baseline?: Baseline;
  signal: AbortSignal;
  progress(line: string, options?: { passing?: boolean }): void;
}
