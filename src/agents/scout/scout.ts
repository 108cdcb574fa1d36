import type { Action } from "../../core/action.js";
import type { Plan, Planner, Turn } from "../../core/planner.js";
import { count } from "../../core/text.js";
import { learn } from "../../run/frontier/learn.js";
import type { Move } from "../../run/frontier/move.js";
import type { MoveRoute } from "../../run/frontier/navigator.js";
import { isOtherOrigin, type MoveMade, type ScreenPosition } from "../../run/frontier/position.js";
import { reachOf } from "../../run/frontier/reach.js";
import type { GraphEdge } from "../../run/graph/graph.js";
import { retest } from "../../run/retest.js";
import type { Run } from "../../run/run.js";
import { pressAll, type Task } from "../../run/task.js";
import { originOf } from "../../snapshot/page/addresses.js";
import { demoLoginOn } from "../../snapshot/page/demo-login.js";
import { keypadOn } from "../../snapshot/page/keypad.js";
import { PageView } from "../../snapshot/page/view.js";
import { type ChangeFocus, RANK } from "../../source/change-focus.js";
import { editRecord } from "./edit-record.js";
import { FormFiller } from "./fill-form.js";
import { isPicker, pick } from "./pick.js";
import type { ScoutGroup } from "./scout-group.js";

/** A goal is given up when the way to it takes this many steps more than twice what was expected. */
const DETOUR = 3;
/** So many native dialogs in a row are a storm. */
const DIALOGS = 6;
/** So many pages that never load end a walk, since each costs half a minute. */
const STALLS = 6;
/** With no more moves left than this, all are made, however little they promise. */
const FEW_LEFT = 10;

const stepOf = (action: Action, intent: string, travel: boolean): Plan => ({
  steps: [{ action, intent, travel, literal: true, madeUp: action.verb === "set" }],
});

const stuck = (why: string): Plan => ({ steps: [], end: { status: "step_limit", reason: `Stuck: ${why}.` } });

/** Accepts a native dialog where the guards would let that pass. */
async function answerTo({ observation: { dialog }, viewer, policy }: Turn, mark: string): Promise<Action | undefined> {
  if (!dialog) return undefined;
  const accept: Action = {
    verb: "dialog",
    answer: "accept",
    ...(dialog.type === "prompt" && { text: `Sample ${mark}` }),
  };
  // What a system alert asks for, such as the use of the camera, is not the scout's to grant.
  const refused =
    dialog.type === "system" || (dialog.type !== "alert" && (await viewer.preview(accept, { policy })).refusal);
  return refused ? { verb: "dialog", answer: "dismiss" } : accept;
}

type RouteFinder = (move: Move) => MoveRoute | undefined;

/** The planner that needs no model. It goes to the most promising move of the frontier by the shortest known route. */
export class Scout implements Planner {
  readonly name = "scout";
  readonly systematic = true;
  private goal?: { move: Move; stepsLeft: number };
  /** The rest of the move under way, such as filling in a form, or the second try of a control that did nothing. */
  private task?: { steps: Task<unknown>; intent: string; travel: boolean; filler?: FormFiller };
  /** The browser tab that the walk began in. */
  private window?: string;
  /** How many native dialogs it has answered in a row. */
  private dialogs = 0;
  private stalls = 0;
  private exhausted = false;
  private summed = false;
  /** How many steps the walk had at its start, and the share of them that it has made. */
  private allowed?: number;
  private spent = 0;
  /** How many moves its last choice passed over, as not worth the way. */
  private passedOver = 0;

  constructor(
    private readonly run: Pick<Run, "navigator" | "graph" | "capabilities" | "options">,
    private readonly group: ScoutGroup,
    private readonly focus?: ChangeFocus,
  ) {}

  async next(turn: Turn): Promise<Plan> {
    const { navigator, graph } = this.run;
    this.group.setWorking(this, true);
    this.allowed ??= turn.stepsLeft;
    this.spent = 1 - turn.stepsLeft / this.allowed;
    if (turn.observation.loading) return this.leaveStalledPage();
    const unfinished = await this.carryOn(turn);
    if (unfinished) return unfinished;
    await navigator.readMenus();
    const made = navigator.current;
    const here = navigator.locate(turn.observation, turn.screen);
    await navigator.readRoutes(here);
    const sequel = this.retestAfter(made, here, turn) ?? this.editAfter(made, here);
    if (sequel) return sequel;
    if (graph.frontier.moves.size === 0 && isOtherOrigin(here.view, turn.policy.origins)) {
      const reason = `The target leads to ${originOf(here.view.address ?? "")}. Add it with --allow-origin.`;
      return { steps: [], end: { status: "step_limit", reason } };
    }
    do {
      const plan = this.choose(here);
      this.group.setWorking(this, plan !== undefined);
      if (plan) return plan;
    } while (await this.group.othersProgress(turn.signal));
    if (this.focus?.isCovered) {
      const reason = "The scout has tried the screens of the changed files, and left the rest of the app.";
      return { steps: [], end: { status: "completed", reason } };
    }
    if (this.passedOver > 0) {
      const reason = `The scout left ${count(this.passedOver, "control")} that promised little. Raise --max-steps to try more.`;
      return { steps: [], end: { status: "step_limit", reason } };
    }
    this.exhausted = true;
    const unseen = [...graph.frontier.stalled].find(({ times }) => times === 0);
    if (unseen) return stuck(`the page behind ${unseen.label} does not load. All else was tried`);
    const lost = graph.frontier.unreached;
    const reason = `The scout could not get back to ${count(lost, "control")}. It has tried all else that it may.`;
    if (lost > 0) return { steps: [], end: { status: "step_limit", reason } };
    return { steps: [], end: { status: "completed", reason: "The scout has tried all that it may." } };
  }

  leave(last?: Turn): void {
    const { navigator } = this.run;
    const { current } = navigator;
    const unmade = current?.outcome === undefined && last?.outcomes.length === 0;
    for (const move of [this.goal?.move, current?.move]) if (move?.state === "taken") move.state = "open";
    if (unmade || this.task?.filler?.sent === false) navigator.current = undefined;
    if (current && last) current.outcome ??= last.outcomes[0];
    if (last && !last.observation.dialog && !last.observation.loading) navigator.locate(last.observation, last.screen);
    this.group.setWorking(this, false);
  }

  leftOver(): ReturnType<NonNullable<Planner["leftOver"]>> {
    const { frontier } = this.run.graph;
    return { untried: frontier.untried(this.exhausted), notes: [...frontier.notes], ...reachOf(frontier) };
  }

  /** A page that never came tells nothing of where a move leads. The move counts as missed. */
  private leaveStalledPage(): Plan {
    const { navigator, graph, capabilities } = this.run;
    for (const move of new Set([navigator.current?.move, this.goal?.move])) {
      if (!move) continue;
      if (move.state === "taken") move.state = "open";
      move.misses++;
      graph.frontier.stalled.add(move);
    }
    navigator.current = navigator.previous = this.goal = this.task = undefined;
    if (++this.stalls === STALLS || !capabilities.verbs.includes("restart")) return stuck("a page does not load");
    return stepOf({ verb: "restart" }, "leave a page that does not load", true);
  }

  /** The next step of what is under way: answering a native dialog, or filling in a form. */
  private async carryOn(turn: Turn): Promise<Plan | undefined> {
    const { navigator, graph, capabilities } = this.run;
    const { current } = navigator;
    const [outcome] = turn.outcomes;
    // The Run has restarted the app after a held write, which ends the move.
    if (outcome?.discard) this.task = undefined;
    if (current && (this.dialogs === 0 || outcome?.discard)) current.outcome = outcome;
    const answer = await answerTo(turn, graph.frontier.mark);
    this.dialogs = answer ? this.dialogs + 1 : 0;
    if (answer && this.dialogs <= DIALOGS) return stepOf(answer, "answer the dialog", true);
    if (answer) {
      const restarts = this.dialogs === DIALOGS + 1 && capabilities.verbs.includes("restart") && turn.screen;
      if (restarts) return stepOf({ verb: "restart" }, "escape from dialogs that do not end", true);
      return stuck("the app opens one dialog after another");
    }
    const opensChooser = turn.observation.chooser && outcome?.action.verb === "press" && !this.task;
    if (opensChooser) return stepOf({ verb: "upload", files: ["sample:png"] }, "choose a file", true);
    return this.task && this.nextOfTask({ view: new PageView(turn.observation), outcome });
  }

  private nextOfTask(...seen: Parameters<Task["next"]>): Plan | undefined {
    const { task } = this;
    const next = task?.steps.next(...seen);
    if (task && next && !next.done) return stepOf(next.value, task.intent, task.travel);
    this.task = undefined;
    return undefined;
  }

  /** Begins the second try of a control that the last move found to do nothing. */
  private retestAfter(made: MoveMade | undefined, here: ScreenPosition, { policy }: Turn): Plan | undefined {
    const control = made?.move && here.available.get(made.move)?.node;
    if (!control || made.travel || made.outcome?.verdict !== "no_effect" || made.outcome.action.verb !== "press")
      return undefined;
    if (made.outcome.events.some(({ type }) => type !== "log") || made.move?.type === "clickable") return undefined;
    // An empty form is filled in next, and a second try has had its experiment.
    if (made.move?.type === "empty form" || (made.move?.times ?? 0) > 1) return undefined;
    const types = !this.run.capabilities.userFiles || policy.allowWrites;
    const steps = retest(control, here.view, { mark: this.run.graph.frontier.mark, types });
    this.task = { steps, intent: `see whether ${made.move?.label} works in another state`, travel: true };
    return this.nextOfTask();
  }

  private editAfter(made: MoveMade | undefined, here: ScreenPosition): Plan | undefined {
    if (!made?.move?.own || made.travel) return undefined;
    const steps = editRecord(made.from.view, here.view, this.run.graph.frontier.mark);
    this.task = { steps, intent: "edit the record that the run made", travel: false };
    return this.nextOfTask();
  }

  /** A calculator's keys mean little one at a time. */
  private sumOn({ view }: ScreenPosition): Plan | undefined {
    const keys = this.summed ? undefined : keypadOn(view.nodes);
    if (!keys) return undefined;
    this.summed = true;
    this.task = { steps: pressAll([keys.seven, keys.plus, keys.five, keys.equals]), intent: "do a sum", travel: false };
    return this.nextOfTask();
  }

  private choose(here: ScreenPosition): Plan | undefined {
    const sum = this.sumOn(here);
    if (sum) return sum;
    const routeTo = this.run.navigator.routesFrom(here);
    const url = this.goal ? undefined : this.changedPage(routeTo);
    if (url) return stepOf({ verb: "open", url }, "go to a page whose source changed", false);
    const move = this.keptGoal(routeTo) ?? this.bestGoal(routeTo);
    const route = move && routeTo(move);
    if (!move || !route) return undefined;
    const edge = (route.first && this.strayWindow(here)) ?? route.first ?? { key: move.key };
    const travel = edge.key !== move.key;
    if (!travel) this.goal = undefined;
    return this.begin(here, edge, `${travel ? "go to" : "try"} ${move.label}`, travel) ?? this.choose(here);
  }

  /** The next changed page, once the changed screens that are known have been tried. */
  private changedPage(routeTo: RouteFinder): string | undefined {
    const { focus, run } = this;
    if (!focus || !run.capabilities.verbs.includes("open")) return undefined;
    const { frontier } = run.graph;
    const isLeft = (move: Move) =>
      frontier.isPending(move) && routeTo(move) && focus.rank(move) === RANK.onChangedScreen;
    return [...frontier.moves.values()].some(isLeft) ? undefined : focus.takePage();
  }

  private keptGoal(routeTo: RouteFinder): Move | undefined {
    const { goal } = this;
    if (!goal) return undefined;
    const route = routeTo(goal.move);
    if (route && (route.cost === 0 || goal.stepsLeft-- > 0)) return goal.move;
    goal.move.state = "open";
    this.run.graph.frontier.ranking.miss(goal.move);
    this.goal = undefined;
    return undefined;
  }

  private bestGoal(routeTo: RouteFinder): Move | undefined {
    const { frontier } = this.run.graph;
    const goals = [...frontier.moves.values()].flatMap((move) => {
      const route = frontier.isPending(move) ? routeTo(move) : undefined;
      const promise = route ? (this.focus?.weightOf(move) ?? 1) * frontier.ranking.score(move) : 0;
      return route && promise > 0
        ? { move, cost: route.cost, rate: promise / (route.cost + Math.sqrt(move.steps)) }
        : [];
    });
    const worthwhile = goals.filter(
      ({ move, rate }) => goals.length <= FEW_LEFT || frontier.ranking.isWorthMaking(move, rate, this.spent),
    );
    this.passedOver = goals.length - worthwhile.length;
    const [best] = worthwhile.sort((a, b) => b.rate - a.rate);
    if (!best) return undefined;
    best.move.state = "taken";
    this.goal = { move: best.move, stepsLeft: 2 * best.cost + DETOUR };
    return best.move;
  }

  /** A tab that the app opened is closed on leaving it, so that tabs do not pile up. */
  private strayWindow({ view }: ScreenPosition): Pick<GraphEdge, "key" | "action"> | undefined {
    const { windows = [] } = view.observation;
    this.window ??= windows[0]?.id;
    const inOther = windows.length > 1 && windows.some(({ id, active }) => active && id !== this.window);
    const isStray = inOther && this.run.capabilities.surface === "browser";
    return isStray ? { key: "close tab", action: { verb: "window", op: "close" } } : undefined;
  }

  /** The first step of a move or an exit. Undefined for a form that has nothing left to do. */
  private begin(from: ScreenPosition, edge: Pick<GraphEdge, "key" | "action">, intent: string, travel: boolean) {
    const { navigator, graph } = this.run;
    const move = graph.frontier.moves.get(edge.key);
    const made = { from, key: edge.key, move, travel };
    const { does = edge.action, node } = (!edge.action && move && from.available.get(move)) || {};
    if (does && "form" in does) {
      const login = this.run.options.policy.signedIn ? undefined : demoLoginOn(from.view);
      const filler = new FormFiller(does.form, from.view, { ...does, login, mark: graph.frontier.mark });
      this.task = { steps: filler.steps(), intent: `fill in ${move?.label}`, travel, filler };
    } else if (node?.role === "combobox" && isPicker(node) && !node.expanded)
      this.task = { steps: pick(node, from.view), intent, travel };
    const plan = does && (this.task || "form" in does ? this.nextOfTask() : stepOf(does, intent, travel));
    if (plan) navigator.current = made;
    else learn(graph, made, from);
    return plan;
  }
}
