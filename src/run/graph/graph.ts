import type { Action } from "../../core/action.js";
import { Frontier, type FrontierOptions } from "../frontier/frontier.js";
import type { Move } from "../frontier/move.js";
import { shortestPaths } from "./shortest-paths.js";
import { actionsOf, dependsOnHistory, lastOutcome, type Transition, transitionsUpTo } from "./transitions.js";
import type { Moment, Walk } from "./walks.js";

/** Sending a form again makes one more record. */
const RESENDING_COST = 30;

/** A way from one screen to another. */
export interface GraphEdge {
  key: string;
  /** Such as Back, Escape, opening an address or a restart. Without one, `key` is that of a move. */
  action?: Action;
  to: string;
  cost: number;
}

export interface GraphScreen {
  id: string;
  moves: Set<Move>;
  /** The moves that appeared on coming here. The others were there already, and another path here may not have them. */
  added: Set<Move>;
  /** Where each move or exit really led from here, by its key. */
  ledTo: Map<string, string>;
  /** Guesses at how to get back to the screen from which it was first entered. */
  exits: GraphEdge[];
}

/** The screens of an app, the steps that have led between them, and the frontier of moves that are yet to be tried. */
export class ScreenGraph {
  readonly screens = new Map<string, GraphScreen>();
  /** The screen that each address shows when it is opened. Only the start, and addresses that links lead to. */
  readonly addresses = new Map<string, string>();
  /** The steps that have been seen to lead from a fresh start to a screen. */
  readonly provenPaths = new Map<string, Action[]>();
  /** The controls of each screen, as far as `readControls` has read them. */
  readonly controls = new Map<string, Set<string>>();
  /** The screens to which no path has led from a fresh start. */
  readonly unreached = new Set<string>();
  readonly frontier: Frontier;
  /** The first screen. */
  root?: string;
  /** The app changes its address without loading, so opening one may cost it what it holds in memory. */
  singlePage = false;
  private readonly known = new Map<Walk, { taken: number; transitions: Transition[] }>();

  /** A Run adds to `walks` as it goes. Those of a stored run give its paths, and no frontier. */
  constructor(
    readonly walks: Walk[] = [],
    options: FrontierOptions = {},
  ) {
    this.frontier = new Frontier(this.addresses, options);
  }

  screen(id: string): GraphScreen {
    const screen = this.screens.get(id) ?? { id, moves: new Set(), added: new Set(), ledTo: new Map(), exits: [] };
    this.screens.set(id, screen);
    return screen;
  }

  /** The ids of the screens that the walks have come to, in that order. */
  visited(): Set<string> {
    const visits = this.walks.flatMap(({ start, steps }) => [start, ...steps.map(({ to }) => to)]);
    return new Set(visits.flatMap((visit) => visit?.screen ?? []));
  }

  firstVisit(screen: string): Moment | undefined {
    for (const walk of this.walks) {
      const taken = [walk.start, ...walk.steps.map(({ to }) => to)].findIndex((visit) => visit?.screen === screen);
      if (taken >= 0) return { walk, taken };
    }
    return undefined;
  }

  transitionsOf(walk: Walk): Transition[] {
    const taken = walk.steps.length;
    const known = this.known.get(walk);
    const transitions = known?.taken === taken ? known.transitions : transitionsUpTo({ walk, taken });
    // The last step is given its screen after it is added.
    if (walk.steps.at(-1)?.to) this.known.set(walk, { taken, transitions });
    return transitions;
  }

  /** The fewest recorded steps from one screen to another. Walks that began on the same screen know each other's. */
  route({ start }: Walk, from: string | undefined, to: string | undefined): Transition[] | undefined {
    if (from === undefined || to === undefined) return undefined;
    const leaving = new Map<string, { to: string; cost: number; transition: Transition }[]>();
    const alike = this.walks.filter((walk) => walk.start?.screen === start?.screen);
    for (const transition of alike.flatMap((walk) => this.transitionsOf(walk))) {
      if (!transition.from || !transition.to || dependsOnHistory(transition)) continue;
      // An address can be opened from anywhere.
      const screen = lastOutcome(transition)?.action.verb === "open" ? from : transition.from.screen;
      const edge = { to: transition.to.screen, cost: actionsOf([transition]).length, transition };
      leaving.set(screen, [...(leaving.get(screen) ?? []), edge]);
    }
    const path = shortestPaths(from, (screen) => leaving.get(screen) ?? []).get(to);
    return path?.edges.map(({ transition }) => transition);
  }

  /** Where these moves and a screen's exits lead. What a control did on one screen it will likely do on another. */
  edgesOf({ ledTo, exits }: GraphScreen, moves: Iterable<Move>): GraphEdge[] {
    const edges: GraphEdge[] = [];
    for (const { key, address, leadsTo, steps, skip, completed, signsIn } of moves) {
      const to = ledTo.get(key) ?? (address === undefined ? leadsTo : this.addresses.get(address));
      if (to !== undefined && !skip)
        edges.push({ key, to, cost: completed && !signsIn ? steps + RESENDING_COST : steps });
    }
    return [...edges, ...exits.map((exit) => ({ ...exit, to: ledTo.get(exit.key) ?? exit.to }))];
  }
}
