import { type CallerPlan, CallerPlanner, type OpenTurn } from "../../agents/caller/planner.js";
import { isAssertion } from "../../core/action.js";
import { usageError } from "../../core/errors.js";
import type { Variables } from "../../core/secrets.js";
import type { OpenOptions } from "../../core/target.js";
import { partsOf, stringsIn, variablesIn } from "../../core/template.js";
import { withTimeout } from "../../run/timeout.js";
import type { Caller, Context, HeldSession, Lease } from "../context.js";
import type { ExploreInput } from "../run/explore-input.js";
import type { RunResult } from "../run/result.js";
import { runExplore } from "../run/run-explore.js";
import type { SessionRecord } from "../session/records.js";

/** Where a mission stands when it needs its caller: at a turn, or at its end. */
type MissionState = { open: OpenTurn } | { result: RunResult };

/** An `explore` that goes on between commands, held as a session. It stands still while its planner waits for a turn. */
export class MissionSession implements HeldSession {
  readonly options: OpenOptions = {};
  readonly behind = false;
  /** The state has not reached the caller, as when their last command was cancelled. */
  unseen = true;
  /** How many steps the last plan asked for. */
  lastSteps = 0;
  private state!: Promise<MissionState>;
  private announce!: (open: OpenTurn) => void;
  private open?: OpenTurn;
  private readonly finished: Promise<MissionState>;
  private readonly stop = new AbortController();
  private progress: Caller["progress"];
  /** Reads the variables that the mission began with, which its set-up needs again after each fresh start. */
  private readonly first: Promise<Variables>;

  constructor(
    readonly record: SessionRecord,
    input: ExploreInput,
    context: Context,
  ) {
    const { signal } = this.stop;
    this.progress = context.progress;
    // The command that begins the mission returns long before it ends, so nothing of that caller is kept.
    const progress: Caller["progress"] = (line, options) => {
      // A turn's reply has its verdicts, so the lines of the planner and of its steps would say nothing new.
      if (!/^(Planner:|Step \d)/.test(line)) this.progress(line, options);
    };
    const open: Context["open"] = (target, options) => context.open(target, { ...options, signal, progress });
    const lasting = { ...context, signal, progress, open, confirm: undefined };
    this.first = context.variables(variablesIn(input));
    this.finished = this.first
      .then(() => runExplore(input, lasting, (run) => new CallerPlanner(run, (turn) => this.announce(turn))))
      .then((result) => ({ result }));
    this.expectTurn();
  }

  private expectTurn(): void {
    this.open = undefined;
    this.unseen = true;
    const turn = new Promise<MissionState>((resolve) => {
      this.announce = (open) => {
        this.open = open;
        resolve({ open });
        // The time limit may end a turn that is still waiting.
        open.turn.signal.addEventListener("abort", () => this.open === open && this.expectTurn());
      };
    });
    this.state = Promise.race([this.finished, turn]);
    this.state.catch(() => {});
  }

  /** Performs a plan, if there is one, and waits until the mission needs its caller again. */
  async advance(plan: CallerPlan | undefined, context: Context): Promise<MissionState> {
    this.progress = context.progress;
    const { open } = this;
    if (plan && open) {
      const [first, now] = await Promise.all([this.first, context.variables([])]);
      const { secrets } = open.run.driver;
      secrets.variables = (name) => now(name) ?? first(name);
      // The replays of a later note, or of the last turn, need them again.
      for (const name of variablesIn(plan.actions)) secrets.keep(name);
      // A missing variable must fail this command, and not end the mission.
      for (const part of stringsIn(plan.actions).flatMap((text) => partsOf(text)))
        if (typeof part !== "string" && part.fallback === undefined) secrets.expand(`{{${part.name}}}`);
      this.lastSteps = plan.actions.length;
      this.expectTurn();
      open.answer(plan);
    }
    return withTimeout(this.state, { what: "The turn", signal: context.signal });
  }

  lease(): Lease {
    const { name } = this.record;
    const run = this.open?.run;
    if (!run) throw usageError(`@${name} is not waiting for a turn. Run \`proofwalk turn @${name}\`.`);
    return {
      run,
      driver: run.driver,
      session: name,
      step: async (action, options) => {
        if (action.verb === "reveal" || isAssertion(action))
          return (await run.step(action, "planner", options)).outcome;
        throw usageError(`@${name} is a mission. Make its steps with \`proofwalk turn @${name} STEP…\`.`);
      },
      release: async () => {},
    };
  }

  async catchUp(): Promise<void> {}

  /** A mission that is not over ends as interrupted, with its report. */
  async close(): Promise<void> {
    this.stop.abort(new Error("The mission was closed, or left idle, before it was done."));
    await this.finished.catch(() => {});
  }
}
