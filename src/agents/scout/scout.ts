import type { Action } from "../../core/action.js";
import type { Capabilities } from "../../core/executor.js";
import type { Plan, Planner, Turn } from "../../core/planner.js";
import type { Answer } from "../../core/queries.js";
import { answerTo, exitsBack, jumps, openingCost } from "../../run/frontier/exits.js";
import type { Atlas, Exit } from "../../run/frontier/frontier.js";
import { learn, type MoveMade } from "../../run/frontier/learn.js";
import { MissionMatcher } from "../../run/frontier/mission.js";
import type { Move } from "../../run/frontier/move.js";
import { arrive, isOtherOrigin, type ScreenPosition } from "../../run/frontier/position.js";
import { type Route, routesFrom } from "../../run/frontier/routes.js";
import { originOf } from "../../snapshot/page/addresses.js";
import { FormFiller, formSignature, formsOn } from "../../snapshot/page/forms.js";
import { PageView } from "../../snapshot/page/view.js";

/** A goal is given up when the way to it takes this many steps more than twice what was expected. */
const DETOUR = 3;
/** So many native dialogs in a row are a storm. */
const DIALOGS = 6;
/** So many pages that never load end a walk, since each costs half a minute. */
const STALLS = 6;

const stepOf = (action: Action, intent: string, travel: boolean): Plan => ({
  steps: [{ action, intent, travel, literal: true, madeUp: action.verb === "set" }],
});

const stuck = (why: string): Plan => ({ steps: [], end: { status: "step_limit", reason: `Stuck: ${why}.` } });

/** The planner that needs no model. It goes to the most promising untried move by the shortest known way. */
export class Scout implements Planner {
  readonly name = "scout";
  readonly systematic = true;
  private mission?: MissionMatcher;
  private menus: Answer<"menus"> = [];
  private making?: MoveMade & { filling?: { form: string; steps: FormFiller }; answering?: boolean };
  private goal?: { move: Move; stepsLeft: number };
  /** The browser tab that the walk began in, and the screen that its Back button leads to. */
  private window?: string;
  private previous?: string;
  private dialogs = 0;
  private stalls = 0;
  private exhausted = false;

  constructor(private readonly atlas: Atlas) {}

  async next(turn: Turn): Promise<Plan> {
    const { atlas } = this;
    const { capabilities } = turn.viewer.executor;
    atlas.setWorking(this, true);
    if (turn.observation.loading) return this.leaveStalledPage(capabilities);
    const unfinished = await this.carryOn(turn, capabilities);
    if (unfinished) return unfinished;
    if (capabilities.verbs.includes("menu")) this.menus = (await turn.viewer.query("menus", {}).catch(() => [])) ?? [];
    const here = this.locate(turn);
    if (atlas.moves.size === 0 && isOtherOrigin(here.view, turn.policy.origins)) {
      const origin = originOf(here.view.address ?? "");
      return {
        steps: [],
        end: { status: "step_limit", reason: `The target leads to ${origin}. Add it with --allow-origin.` },
      };
    }
    for (;;) {
      const plan = this.choose(here, capabilities);
      atlas.setWorking(this, plan !== undefined);
      if (plan) return plan;
      if (!(await atlas.othersProgress(turn.signal))) break;
    }
    this.exhausted = true;
    const unseen = [...atlas.stalled].find(({ times }) => times === 0);
    if (unseen) return stuck(`the page behind ${unseen.label} does not load. All else was tried`);
    return { steps: [], end: { status: "completed", reason: "The scout has tried all that it may and can reach." } };
  }

  leave(last?: Turn): void {
    const unmade = this.making?.outcome === undefined && last?.outcomes.length === 0;
    for (const move of [this.goal?.move, this.making?.move]) if (move?.state === "taken") move.state = "open";
    if (unmade || this.making?.filling?.steps.sent === false) this.making = undefined;
    if (this.making && last) this.making.outcome ??= last.outcomes[0];
    if (last && !last.observation.dialog && !last.observation.loading) this.locate(last);
    this.atlas.setWorking(this, false);
  }

  leftOver(): ReturnType<NonNullable<Planner["leftOver"]>> {
    const untried = this.atlas.untried(this.exhausted);
    return { untried, notes: [...this.atlas.notes] };
  }

  /** A page that never came teaches nothing of where a move leads. The move counts as missed. */
  private leaveStalledPage({ verbs }: Capabilities): Plan {
    for (const move of new Set([this.making?.move, this.goal?.move])) {
      if (!move) continue;
      if (move.state === "taken") move.state = "open";
      move.misses++;
      this.atlas.stalled.add(move);
    }
    this.making = this.goal = this.previous = undefined;
    if (++this.stalls === STALLS || !verbs.includes("restart")) return stuck("a page does not load");
    return stepOf({ verb: "restart" }, "leave a page that does not load", true);
  }

  /** The next step of what is under way: answering a native dialog, or filling in a form. */
  private async carryOn(turn: Turn, capabilities: Capabilities): Promise<Plan | undefined> {
    const { observation, outcomes } = turn;
    const { making } = this;
    if (making && !making.answering) making.outcome = outcomes[0];
    // The run has restarted the app after a held write, which ends the move.
    if (making && outcomes[0]?.discard) Object.assign(making, { outcome: outcomes[0], filling: undefined });
    const answer = await answerTo(turn, this.atlas.mark);
    this.dialogs = answer ? this.dialogs + 1 : 0;
    if (making) making.answering = answer !== undefined;
    if (answer && this.dialogs <= DIALOGS) return stepOf(answer, "answer the dialog", true);
    if (answer) {
      const restarts = this.dialogs === DIALOGS + 1 && capabilities.verbs.includes("restart") && this.atlas.root;
      if (restarts) return stepOf({ verb: "restart" }, "escape from dialogs that do not end", true);
      return stuck("the app opens one dialog after another");
    }
    if (!making?.filling) return undefined;
    const form = formsOn(new PageView(observation)).find((one) => formSignature(one) === making.filling?.form);
    const action = form && making.filling.steps.next(form);
    return action && stepOf(action, `fill in ${making.move?.label}`, making.travel);
  }

  /** Reads the present screen, and learns from the move that led to it. */
  private locate({ observation, screen, policy, viewer, mission }: Turn): ScreenPosition {
    const { atlas, making, menus } = this;
    const { capabilities } = viewer.executor;
    const view = new PageView(observation);
    this.mission ??= new MissionMatcher(mission);
    const context = { policy, capabilities, menus, mission: this.mission, inherited: making?.move?.mission ?? 0 };
    const here = arrive(atlas, { view, screen, from: making?.from, ...context });
    if (atlas.root === undefined) {
      atlas.root = screen;
      if (view.address && !isOtherOrigin(view, policy.origins)) atlas.addresses.set(view.address, screen);
    }
    if (!making) return here;
    learn(atlas, making, here);
    const { from, move, outcome } = making;
    if (here.isNew) {
      const stayed = from.view.page === view.page && from.screen.exits.length > 0 && move?.type !== "blind scroll";
      const inherited = stayed || move?.type === "blind scroll" ? from.screen.exits : [];
      const own = move ? exitsBack(from, move, here, capabilities) : [];
      here.screen.exits = [...own, ...inherited.filter(({ key }) => !own.some((exit) => exit.key === key))];
    }
    const pressed = outcome?.action.verb === "press" && move?.address !== undefined;
    if (from.view.observation.url !== observation.url) this.previous = pressed ? from.screen.id : undefined;
    this.making = undefined;
    return here;
  }

  private choose(here: ScreenPosition, capabilities: Capabilities): Plan | undefined {
    const { atlas } = this;
    const back: Exit[] =
      this.previous && atlas.singlePage ? [{ key: "back", action: { verb: "back" }, to: this.previous, cost: 1 }] : [];
    const routes = routesFrom(atlas, here.screen, new Set(here.offers.keys()), [
      ...back,
      ...jumps(atlas, capabilities),
    ]);
    const routeTo = (move: Move): Route | undefined => {
      const route = routes.get(move);
      if (!move.address || route?.cost === 0 || !capabilities.verbs.includes("open")) return route;
      // Opening a link's address takes the place of pressing it.
      const cost = openingCost(atlas, move.address) - 0.9;
      const first: Exit = { key: move.key, action: { verb: "open", url: move.address }, to: "", cost: 1 };
      return route && route.cost <= cost ? route : { cost, first };
    };
    const move = this.keptGoal(routeTo) ?? this.bestGoal(routeTo);
    const route = move && routeTo(move);
    if (!move || !route) return undefined;
    const closing = route.first && this.strayWindow(here, capabilities);
    const exit = closing ?? route.first ?? { key: move.key };
    const travel = exit.key !== move.key;
    if (!travel) this.goal = undefined;
    return (
      this.begin(here, exit, travel ? `go to ${move.label}` : `try ${move.label}`, travel) ??
      this.choose(here, capabilities)
    );
  }

  private keptGoal(routeTo: (move: Move) => Route | undefined): Move | undefined {
    const { goal } = this;
    if (!goal) return undefined;
    const route = routeTo(goal.move);
    if (route && (route.cost === 0 || goal.stepsLeft-- > 0)) return goal.move;
    goal.move.state = "open";
    goal.move.misses++;
    this.goal = undefined;
    return undefined;
  }

  private bestGoal(routeTo: (move: Move) => Route | undefined): Move | undefined {
    const { atlas } = this;
    let best: { move: Move; score: number; cost: number } | undefined;
    for (const move of atlas.moves.values()) {
      const route = atlas.isPending(move) ? routeTo(move) : undefined;
      const score = route ? atlas.ranking.score(move) / (route.cost + Math.sqrt(move.steps)) : 0;
      if (route && score > (best?.score ?? 0)) best = { move, score, cost: route.cost };
    }
    if (!best) return undefined;
    best.move.state = "taken";
    this.goal = { move: best.move, stepsLeft: 2 * best.cost + DETOUR };
    return best.move;
  }

  /** A tab that the app opened is closed on leaving it, so that tabs do not pile up. */
  private strayWindow({ view }: ScreenPosition, { surface }: Capabilities): Pick<Exit, "key" | "action"> | undefined {
    const { windows = [] } = view.observation;
    this.window ??= windows[0]?.id;
    const stray =
      surface === "browser" && windows.length > 1 && windows.some(({ id, active }) => active && id !== this.window);
    return stray ? { key: "close tab", action: { verb: "window", op: "close" } } : undefined;
  }

  /** The first step of a move or an exit. Undefined for a form that has nothing left to do. */
  private begin(
    here: ScreenPosition,
    exit: Pick<Exit, "key" | "action">,
    intent: string,
    travel: boolean,
  ): Plan | undefined {
    const move = this.atlas.moves.get(exit.key);
    const does = exit.action ?? (move && here.offers.get(move)?.does);
    const making = { from: here, key: exit.key, move, travel };
    const filling =
      does && "form" in does
        ? { form: formSignature(does.form), steps: new FormFiller(does, this.atlas.mark) }
        : undefined;
    const action = does && "form" in does ? filling?.steps.next(does.form) : does;
    if (!action) {
      learn(this.atlas, making, here);
      return undefined;
    }
    this.making = { ...making, filling };
    return stepOf(action, intent, travel);
  }
}
