import type { Ignore } from "../checks/ignore.js";
import type { Action } from "../core/action.js";
import type { Conditions } from "../core/conditions.js";
import type { Driver, Policy } from "../core/driver.js";
import type { Critic, Planner } from "../core/planner.js";
import type { Baseline } from "../core/report.js";
import type { OpenOptions } from "../core/target.js";
import type { Limits } from "./budget.js";

/** What one walk covers. Walks know nothing of each other, so they can be spread over machines. */
export interface WalkPlan {
  conditions: Conditions;
  /** Where it begins, if not on the target's first page. */
  start?: string;
}

export interface Opened {
  driver: Driver;
  /** Set where a session holds the app. It is then explored as it stands, and never restarted. */
  session?: string;
  /** A session's own journal. */
  recorder?: { folder: string };
  release(): Promise<void>;
}

/** Whoever plans and judges. */
export interface Agents {
  /** The name of the planner. */
  name: string;
  /** One planner for each worker of a walk. They keep off the `elsewhere` addresses, which other walks start from. */
  planners(workers: number, elsewhere: readonly string[]): Promise<Planner[]>;
  critic?: Critic;
}

export interface ExploreOptions {
  /** A folder that has been claimed. */
  folder: string;
  target: string;
  mission: string;
  agents: Agents;
  walks: readonly WalkPlan[];
  /** All starting points, those of other shards too. */
  starts: readonly string[];
  open(conditions: Conditions, overrides?: Pick<OpenOptions, "profile" | "storageState">): Promise<Opened>;
  /** The flag that gives the target, or its session, a saved login. */
  savedLogin?: string;
  /** Steps that the user wrote, made after every fresh start. */
  setup: readonly Action[];
  /** The target's own origin is added to it. */
  policy: Policy;
  limits: Limits;
  workers: number;
  dryRun?: boolean;
  sweep?: boolean;
  a11y?: boolean;
  /** False leaves the findings unreplayed. */
  confirm: boolean;
  ignores: readonly Ignore[];
  baseline?: Baseline;
  signal: AbortSignal;
  progress(line: string, options?: { passing?: boolean }): void;
}
