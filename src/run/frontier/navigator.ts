import type { Driver, Policy } from "../../core/driver.js";
import type { Capabilities } from "../../core/executor.js";
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import type { Untried } from "../../core/planner.js";
import type { Answer } from "../../core/queries.js";
import { pageAddress } from "../../snapshot/page/addresses.js";
import { PageView } from "../../snapshot/page/view.js";
import type { GraphEdge, ScreenGraph } from "../graph/graph.js";
import { shortestPaths } from "../graph/shortest-paths.js";
import { exitsBack, jumps, openingCost } from "./exits.js";
import { learn, learnFromStep } from "./learn.js";
import type { Move } from "./move.js";
import { arrive, type MoveMade, type ScreenPosition } from "./position.js";

/** So many screens and steps are noted before they are read. */
const MOST_UNREAD = 50;
const ROUTES_READ_ON = 4;

export interface MoveRoute {
  /** Steps before the move can be made. */
  cost: number;
  /** What to do now. Absent where the move is on the present screen. */
  first?: GraphEdge;
}

/** Something that has been seen and not tried. */
export interface FrontierItem extends Pick<Untried, "screen" | "control"> {
  /** Set where it is on the present screen. */
  ref?: string;
  /** The page that a link leads to. */
  address?: string;
  /** The address of the screen on which it is. */
  page?: string;
}

interface NavigatorHost {
  readonly driver: Driver;
  readonly capabilities: Capabilities;
  readonly options: { policy: Policy };
}

/** Follows one Run through the graph: where it stands, what it has tried, and how far each untried move is. */
export class Navigator {
  /** The move under way, where a planner says which one it makes. Otherwise that is told from each step's element. */
  current?: MoveMade;
  /** The screen that the browser's Back button leads to. */
  previous?: string;
  private menus: Answer<"menus"> = [];
  private routesReadAt = 0;
  private readonly unread: { observation: Observation; screen: string; outcome?: Outcome }[] = [];

  constructor(
    readonly graph: ScreenGraph,
    private readonly run: NavigatorHost,
  ) {}

  async readMenus(): Promise<void> {
    if (!this.run.capabilities.verbs.includes("menu")) return;
    this.menus = (await this.run.driver.query("menus", {}).catch(() => [])) ?? [];
  }

  /** Asks the page's router for its routes, on the first few of them: a login or a lazy module may bring more. */
  async readRoutes({ screen, view }: ScreenPosition): Promise<void> {
    const { frontier } = this.graph;
    const { size } = frontier.visitedRoutes;
    if (size === this.routesReadAt || size > ROUTES_READ_ON) return;
    this.routesReadAt = size;
    const declared = (await this.run.driver.query("routes", {}).catch(() => [])) ?? [];
    for (const option of frontier.declared.declare(declared, this.run.options.policy))
      frontier.enter(option, { screen: screen.id, page: view.page }, () => frontier.mission.match(option.words));
  }

  /** Notes a screen, or a step that was made on it. Reading it is put off, so that a user's steps stay quick. */
  note(observation: Observation, screen = "", outcome?: Outcome): void {
    if (this.current || (outcome && !outcome.element)) return;
    if (this.unread.push({ observation, screen, outcome }) > MOST_UNREAD) this.readNotes();
  }

  private readNotes(): void {
    for (const { observation, screen, outcome } of this.unread.splice(0)) {
      const look = this.lookAt(observation, screen);
      if (outcome) learnFromStep(this.graph, look, outcome);
      else if (arrive(this.graph, look) && look.view.address && !this.graph.addresses.has(look.view.address))
        this.graph.addresses.set(look.view.address, screen);
    }
  }

  private lookAt(observation: Observation, screen: string) {
    const { capabilities, options } = this.run;
    const { mark } = this.graph.frontier;
    return { view: new PageView(observation), screen, menus: this.menus, policy: options.policy, capabilities, mark };
  }

  /** Enters the present screen in the graph, and learns from the move that led to it. */
  locate(observation: Observation, screen: string): ScreenPosition {
    const { graph, current } = this;
    this.readNotes();
    const here = arrive(graph, this.lookAt(observation, screen), current);
    if (!current) return here;
    this.current = undefined;
    learn(graph, current, here);
    const { from, move, outcome } = current;
    if (here.isNew) here.screen.exits = exitsBack(from, move, here, this.run.capabilities);
    const pressed = outcome?.action.verb === "press" && move?.address !== undefined;
    if (from.view.observation.url !== observation.url) this.previous = pressed ? from.screen.id : undefined;
    return here;
  }

  /** Whether a link to this address has been seen. */
  isLinked(url = ""): boolean {
    this.readNotes();
    return this.graph.frontier.moves.has(`link ${pageAddress(url)}`);
  }

  /** Gives the shortest known route from the present screen to a move. */
  routesFrom(here: ScreenPosition): (move: Move) => MoveRoute | undefined {
    const { graph, previous } = this;
    const { capabilities } = this.run;
    const available = [...here.available.keys()];
    const keys = new Set(available.map(({ key }) => key));
    const now = graph.edgesOf(here.screen, available).filter(({ key, action }) => action || keys.has(key));
    if (previous && graph.singlePage) now.push({ key: "back", action: { verb: "back" }, to: previous, cost: 1 });
    const paths = shortestPaths(here.screen.id, (id) => {
      const screen = graph.screens.get(id);
      if (screen === here.screen) return [...now, ...jumps(graph, capabilities)];
      return screen ? graph.edgesOf(screen, screen.moves) : [];
    });
    const routes = new Map<Move, MoveRoute>(available.map((move) => [move, { cost: 0 }]));
    paths.delete(here.screen.id);
    for (const [id, { cost, edges }] of paths) {
      for (const move of graph.screens.get(id)?.added ?? [])
        if (!routes.has(move)) routes.set(move, { cost, first: edges[0] });
    }
    return (move) => {
      const route = routes.get(move);
      if (!move.address || route?.cost === 0 || !capabilities.verbs.includes("open")) return route;
      // Opening a link's address takes the place of pressing it.
      const cost = openingCost(graph, move.address) - 0.9;
      const first: GraphEdge = { key: move.key, action: { verb: "open", url: move.address }, to: "", cost: 1 };
      return route && route.cost <= cost ? route : { cost, first };
    };
  }

  /** The untried moves: those of the present screen first, and the most promising first among those. */
  untriedFrom(observation: Observation, screen: string): FrontierItem[] {
    const { frontier } = this.graph;
    const { available } = this.locate(observation, screen);
    const rank = (move: Move): number => frontier.ranking.score(move) + (available.has(move) ? 1000 : 0);
    const pending = [...frontier.moves.values()].filter((move) => frontier.isPending(move));
    return pending
      .sort((a, b) => rank(b) - rank(a))
      .map((move) => {
        const node = available.get(move)?.node;
        const where = available.has(move) ? screen : move.screen;
        const page = this.graph.firstVisit(where);
        const visit = page && (page.walk.steps[page.taken - 1]?.to ?? page.walk.start);
        return {
          screen: where,
          page: visit?.address,
          control: move.label,
          ref: node && this.run.driver.refOf(node),
          address: move.address,
        };
      });
  }
}
