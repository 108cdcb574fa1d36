import type { Plan, Planner, Turn } from "../../core/planner.js";
import { prompt } from "../../models/prompt.js";
import type { Run } from "../../run/run.js";
import { createScouts } from "../scout/index.js";
import { whyFormStuck, whyUnreadable } from "./scout-stuck.js";

/** How often in one walk the scout may ask a model for help, and how many turns the model then gets. */
const MAX_ASSISTS = 5;
const ASSIST_TURNS = 8;
/** In a wide mission the model's own part ends after this share of the walk's steps, if they are not added to. */
const MODEL_SHARE = 0.5;

interface WithScoutOptions {
  /** A model that has had no turn yet. */
  newModel(): Promise<Planner | undefined>;
  /** Steps that the walk gains when the scout takes over. 0 where the user set the limit. */
  scoutSteps: number;
  /** The mission is wide whatever it says, as with a specification. */
  wide?: boolean;
}

/**
 * A model begins, and does what the mission names. In a narrow mission that is all. In a wide one the scout then does
 * the walking, which costs no tokens, and a model is asked only where the scout is stuck.
 */
export class ModelAndScout implements Planner {
  readonly name: string;
  private model?: { planner: Planner; turnsLeft: number; mission?: string };
  private scout?: Planner;
  private wide = false;
  private begun = false;
  /** The outcomes of the next turn are those of another planner's steps. */
  private switched = false;
  private moreSteps: number;
  private claim?: string;
  private readonly assisted = new Set<string>();

  constructor(
    private readonly run: Run,
    first: Planner,
    private readonly options: WithScoutOptions,
  ) {
    this.name = first.name;
    this.model = { planner: first, turnsLeft: Number.POSITIVE_INFINITY };
    this.moreSteps = options.scoutSteps;
  }

  get narrow(): boolean {
    return !this.wide;
  }

  /** In a wide mission a model's turns are bounded here, and one that repeats itself must not end the scout's walk. */
  get systematic(): boolean {
    return this.wide;
  }

  async next(given: Turn): Promise<Plan> {
    if (!this.begun) this.begin(given);
    const turn = this.switched ? { ...given, outcomes: [] } : given;
    this.switched = false;
    const asksNow = !this.model && (await this.askForHelp(turn));
    const plan = await (this.model
      ? this.modelTurn(this.model, asksNow ? { ...turn, outcomes: [] } : turn)
      : this.scoutTurn(turn));
    if (!this.wide) return plan;
    const { moreSteps } = this;
    this.moreSteps = 0;
    return { ...plan, moreSteps };
  }

  leave(last?: Turn): void {
    if (!this.model) this.scout?.leave?.(last);
  }

  leftOver(): ReturnType<NonNullable<Planner["leftOver"]>> {
    return this.scout?.leftOver?.() ?? { untried: [], notes: [] };
  }

  /** A mission that names nothing is wide from the start. Any other becomes wide if the model hands it over. */
  private begin({ dryRun, stepsLeft }: Turn): void {
    this.begun = true;
    this.wide = !dryRun && (Boolean(this.options.wide) || this.run.graph.frontier.mission.words.length === 0);
    if (this.wide && this.model) this.model.turnsLeft = Math.ceil(stepsLeft * (this.moreSteps > 0 ? 1 : MODEL_SHARE));
  }

  private async modelTurn(model: NonNullable<ModelAndScout["model"]>, turn: Turn): Promise<Plan> {
    const { mission = turn.mission } = model;
    const plan = await model.planner.next({ ...turn, mission, stepsLeft: Math.min(turn.stepsLeft, model.turnsLeft) });
    this.wide ||= Boolean(plan.handOver) && !turn.dryRun;
    // A provider's safety question that got no yes ends the run, as it does in a narrow mission.
    if (!this.wide || plan.end?.status === "step_limit") return plan;
    if (!plan.end && --model.turnsLeft > 0) return plan;
    if (!this.scout) this.claim = plan.end?.claim?.replace(/\W*HANDOVER\W*$/, "") || undefined;
    this.model = undefined;
    this.switched = true;
    [this.scout] = createScouts([this.run]);
    return { ...plan, end: undefined };
  }

  private async scoutTurn(turn: Turn): Promise<Plan> {
    const plan = (await this.scout?.next(turn)) ?? { steps: [] };
    return plan.end ? { ...plan, end: { ...plan.end, claim: this.claim } } : plan;
  }

  /** Gives the next turns to a model if the scout is stuck here, and says whether it did. */
  private async askForHelp(turn: Turn): Promise<boolean> {
    const { observation, outcomes } = turn;
    const { current } = this.run.navigator;
    const [outcome] = outcomes;
    // Only after a step of the scout's own, and not in the middle of a form or of its way to somewhere else.
    if (!outcome || !current || current.travel || observation.dialog || this.assisted.size >= MAX_ASSISTS) return false;
    const why = current.move?.type === "form" ? whyFormStuck(observation, outcome) : whyUnreadable(observation);
    const place = `${why} ${observation.url?.replace(/\d+/g, "") ?? observation.title}`;
    const planner = why && !this.assisted.has(place) && (await this.options.newModel());
    if (!why || !planner) return false;
    this.assisted.add(place);
    this.scout?.leave?.(turn);
    const mission = prompt("assist", { why, mission: turn.mission || prompt("default-mission") });
    this.model = { planner, turnsLeft: ASSIST_TURNS, mission };
    return true;
  }
}
