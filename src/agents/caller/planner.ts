import { type Action, isAssertion } from "../../core/action.js";
import type { Observation } from "../../core/observation.js";
import { type Outcome, succeeded } from "../../core/outcome.js";
import type { Plan, Planner, Turn } from "../../core/planner.js";
import { count } from "../../core/text.js";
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

/** Where no control is known, input often shows nothing and is right all the same, as on the cell that is selected. */
export const letsTurnGoOn = ({ verdict, rawPoint }: Outcome, { degenerate }: Observation): boolean =>
  succeeded(verdict) || (verdict === "no_effect" && Boolean(rawPoint || degenerate));

/** A planner that hands each turn to whoever runs the `turn` command, and waits for their answer. */
export class CallerPlanner implements Planner {
  readonly name = "caller";
  readonly narrow = true;
  private refused = 0;
  private last?: CallerPlan;
  /** The outcomes of the last plan's first steps, while its other steps are being made. */
  private earlier: Outcome[] = [];

  constructor(
    private readonly run: Run,
    private readonly onTurn: (open: OpenTurn) => void,
  ) {}

  async next(turn: Turn): Promise<Plan> {
    const { actions = [], done } = this.last ?? {};
    this.refused += turn.outcomes.filter(({ verdict, guard }) => verdict === "rejected" && guard !== "disabled").length;
    const outcomes = [...this.earlier, ...turn.outcomes];
    const wentOn = outcomes.every((outcome) => letsTurnGoOn(outcome, turn.observation));
    const isCutShort = wentOn && turn.outcomes.length > 0 && outcomes.length < actions.length;
    this.earlier = isCutShort ? outcomes : [];
    if (isCutShort) return this.stepsFrom(outcomes.length, turn);
    if (done !== undefined && wentOn && outcomes.length >= actions.length) return this.end(done, outcomes.at(-1));
    turn.signal.throwIfAborted();
    this.last = await new Promise<CallerPlan>((resolve, reject) => {
      turn.signal.addEventListener("abort", () => reject(turn.signal.reason), { once: true });
      this.onTurn({ run: this.run, turn: { ...turn, outcomes }, answer: resolve });
    });
    return this.last.actions.length === 0 ? this.end(this.last.done ?? "") : this.stepsFrom(0, turn);
  }

  leftOver(): ReturnType<NonNullable<Planner["leftOver"]>> {
    return { untried: this.run.graph.frontier.untried(false), notes: [] };
  }

  private stepsFrom(index: number, turn: Turn): Plan {
    const { actions = [], intent } = this.last ?? {};
    return { steps: actions.slice(index).map((action) => withCursor({ action, intent }, turn)) };
  }

  private end(claim: string, last?: Outcome): Plan {
    const refused = this.refused > 0 ? ` The guards refused ${count(this.refused, "step")} of it.` : "";
    const reason = `The caller ended the mission.${refused}`;
    const end = { status: "completed", reason, claim: claim || undefined } as const;
    return { steps: [], end: checkedEnd(end, last && isAssertion(last.action) ? last : undefined) };
  }
}
