import { type Action, isAssertion } from "../../core/action.js";
import { type Outcome, succeeded } from "../../core/outcome.js";
import type { Plan, Planner, Turn } from "../../core/planner.js";
import type { Run } from "../../run/run.js";
import { withCursor } from "../model/aim.js";
import { checkedEnd } from "../model/proof.js";

/** What the caller of `turn` asks for. */
export interface CallerPlan {
  actions: readonly Action[];
  intent?: string;
  /** Ends the mission with this claim, if all the actions succeed. */
  done?: string;
}

/** A turn that waits for the caller's plan. */
export interface OpenTurn {
  run: Run;
  turn: Turn;
  answer(plan: CallerPlan): void;
}

/** A planner that hands each turn to whoever runs the `turn` command, and waits for their answer. */
export class CallerPlanner implements Planner {
  readonly name = "caller";
  readonly narrow = true;
  private last?: CallerPlan;

  constructor(
    private readonly run: Run,
    private readonly onTurn: (open: OpenTurn) => void,
  ) {}

  async next(turn: Turn): Promise<Plan> {
    const { actions = [], done } = this.last ?? {};
    const made = turn.outcomes.filter(({ verdict }) => succeeded(verdict));
    if (done !== undefined && made.length === actions.length) return this.end(done, made.at(-1));
    turn.signal.throwIfAborted();
    const plan = await new Promise<CallerPlan>((resolve, reject) => {
      turn.signal.addEventListener("abort", () => reject(turn.signal.reason), { once: true });
      this.onTurn({ run: this.run, turn, answer: resolve });
    });
    this.last = plan;
    if (plan.actions.length === 0) return this.end(plan.done ?? "");
    return { steps: plan.actions.map((action) => withCursor({ action, intent: plan.intent }, turn)) };
  }

  leftOver(): ReturnType<NonNullable<Planner["leftOver"]>> {
    return { untried: this.run.graph.frontier.untried(false), notes: [] };
  }

  private end(claim: string, last?: Outcome): Plan {
    const end = { status: "completed", reason: "The caller ended the mission.", claim: claim || undefined } as const;
    return { steps: [], end: checkedEnd(end, last && isAssertion(last.action) ? last : undefined) };
  }
}
