import type { Action, ActionOf } from "./action.js";
import type { Driver, Policy, StepOptions } from "./driver.js";
import type { Picture, Sighting } from "./finding.js";
import type { Box } from "./geometry.js";
import type { Observation } from "./observation.js";
import type { Outcome } from "./outcome.js";

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  calls: number;
}

/** A control that the run saw and did not try. */
export interface Untried {
  screen: string;
  /** Such as `button "Delete"`. */
  control: string;
  why:
    | "irreversible"
    | "other origin"
    | "writes"
    | "changes"
    | "excluded"
    | "sampled"
    | "disabled"
    | "unreachable"
    | "budget";
}

/** The routes that a walk knew of, and the forms that it saw, searches aside. Only the scout tells these. */
export interface AppReach {
  routes?: { route: string; visited: boolean }[];
  forms?: { form: string; screen: string; completed: boolean }[];
}

/** A planner looks through this, and cannot act through it. */
export type Viewer = Pick<
  Driver,
  "observe" | "annotate" | "capture" | "query" | "refOf" | "records" | "preview" | "secrets"
> & {
  executor: Pick<Driver["executor"], "info" | "capabilities">;
};

export interface Turn {
  mission: string;
  viewer: Viewer;
  /** Judges an assertion on the present screen. It sends no input. */
  judge(assertion: ActionOf<"expect">): Promise<Outcome>;
  policy: Policy;
  observation: Observation;
  /** The id of the present screen in the journal. */
  screen: string;
  /** What came of the last plan's steps, in order. After a failure the rest were dropped, and are not here. */
  outcomes: Outcome[];
  stepsLeft: number;
  /** The plan will be printed, not performed. */
  dryRun: boolean;
  signal: AbortSignal;
}

export interface PlannedStep extends Pick<StepOptions, "literal" | "madeUp" | "snap"> {
  action: Action;
  intent?: string;
  /** A provider's safety question. The step is performed only after a person's yes, and is else `rejected`. */
  question?: string;
  /** It only retraces a known way, so its verdict says nothing new about the control. */
  travel?: boolean;
}

export interface PlannedNote extends Sighting {
  /** Of its assertion, which does not hold. Without one it is an opinion. */
  failed?: Outcome;
}

export interface Plan {
  /** May be empty, for a turn that only looked or noted something. */
  steps: PlannedStep[];
  /** Ends the run, after `steps`. */
  end?: { status: "completed" | "step_limit"; reason: string; claim?: string };
  /** With `end`: the model leaves the rest of a wide mission to the scout. */
  handOver?: boolean;
  /** Raises the walk's limit by so many steps. */
  moreSteps?: number;
  /** Findings noted on the present screen, with boxes in the viewport's space. */
  notes?: PlannedNote[];
  /** The model's reply as it came. */
  raw?: unknown;
  /** What this turn used. */
  usage?: Usage;
}

/** All that the loop knows of whoever chooses the actions. It throws a ProofwalkError when it cannot go on. */
export interface Planner {
  /** `scout`, or `provider:model`. */
  readonly name: string;
  /** It tries each thing a bounded number of times, so a spell of failures does not mean that it is stuck. */
  readonly systematic?: boolean;
  /** It did one task and did not search the app, so no scenarios follow its walk. Read once the walk is over. */
  readonly narrow?: boolean;
  next(turn: Turn): Promise<Plan>;
  /** Its walk is over. `last` is how things stand, unless a fault ended it. Planners that share its work go on. */
  leave?(last?: Turn): void;
  /** What it saw and left alone. Asked once, however the run ends. */
  leftOver?(): { untried: Untried[]; notes: string[] } & AppReach;
}

/** One distinct screen as the run folder holds it. */
export interface ScreenForCritic {
  id: string;
  /** The whole page where there is one. */
  picture: Picture;
  observation: Observation;
  measured: Sighting[];
  /** The images whose requests proofwalk held back. */
  heldImages?: Box[];
}

export type Critique = { screen: string; usage: Usage } & ({ sightings: Sighting[] } | { failure: string });

export interface Critic {
  /** `provider:model`. */
  readonly name: string;
  /** Judges a few screens at a time, and gives each critique as it is ready. A failure is a critique, not an error. */
  judge(
    screens: readonly ScreenForCritic[],
    context: { folder: string; mission: string; signal: AbortSignal; onCritique: (critique: Critique) => void },
  ): Promise<void>;
}
