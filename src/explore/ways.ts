import type { Action } from "../core/action.js";
import { actionsOf, type Hop, hopsUpTo, isRestart, lastingness, lastOutcome } from "./hops.js";
import type { Moment, Trail } from "./trail.js";

/** How many of the last hops are tried alone, and how many earlier ones as what made them possible. */
const LAST_HOPS = 3;
const CAUSES = { alone: 3, together: 6 };

/** Ways from where a walk began to one moment of it. Only a replay can tell which of the guesses hold. */
export interface Ways {
  /** Shortest first. */
  guesses: Action[][];
  /** The shortest way whose every hop the run has really made. */
  known: Action[];
  /** All that the walk did since its last fresh start. */
  history: Action[];
}

type Routes = Map<string, Action[]>;

/** Going back leads elsewhere when the way there was another. */
const dependsOnHistory = (hop: Hop): boolean =>
  isRestart(hop) || ["back", "forward"].includes(lastOutcome(hop)?.action.verb ?? "");

/** The fewest steps from one screen to each other. */
function shortestRoutes(start: string, hops: readonly Hop[]): Routes {
  const leaving = new Map<string, Hop[]>();
  for (const hop of hops) {
    if (!hop.from || !hop.to || dependsOnHistory(hop)) continue;
    const from = lastOutcome(hop)?.action.verb === "open" ? start : hop.from.screen;
    leaving.set(from, [...(leaving.get(from) ?? []), hop]);
  }
  const routes: Routes = new Map([[start, []]]);
  const queue = [start];
  for (const screen of queue) {
    for (const hop of leaving.get(screen) ?? []) {
      const route = [...(routes.get(screen) ?? []), ...actionsOf([hop])];
      if (!hop.to || route.length >= (routes.get(hop.to.screen)?.length ?? Number.POSITIVE_INFINITY)) continue;
      routes.set(hop.to.screen, route);
      queue.push(hop.to.screen);
    }
  }
  return routes;
}

const distinct = (ways: (Action[] | undefined)[]): Action[][] => [
  ...new Map(ways.flatMap((way) => (way ? [[JSON.stringify(way), way] as const] : []))).values(),
];

/** Finds short ways to the moments of a run. */
export class WayFinder {
  private readonly routes = new Map<Trail, Routes>();

  constructor(private readonly trails: readonly Trail[]) {}

  /** With `byStep` every way ends with the moment's last step; otherwise it ends on its screen. */
  to(moment: Moment, byStep = false): Ways {
    const { trail } = moment;
    const all = hopsUpTo(moment, byStep);
    const hops = all.slice(all.findLastIndex(isRestart) + 1);
    const history = actionsOf(hops);
    const last = hops.at(-1);
    if (!last) return { guesses: [], known: history, history };

    const routes = this.routesOf(trail);
    const lastHops = (count: number) => this.joined(trail, hops.slice(-count));
    const toLast = last.from && routes.get(last.from.screen);
    const byGraph = byStep || !last.to ? toLast && [...toLast, ...actionsOf([last])] : routes.get(last.to.screen);
    const address = byStep ? undefined : last.to?.address;
    const byAddress = address === undefined ? undefined : opening(address, trail.start?.address);
    const short = distinct([byGraph, byAddress, ...Array.from({ length: LAST_HOPS }, (_, n) => lastHops(n + 1))]);
    short.sort((a, b) => a.length - b.length);
    const guesses = distinct([...short, ...this.withCauses(trail, hops, byStep)]);
    return { guesses: guesses.filter((way) => way.length < history.length), known: byGraph ?? history, history };
  }

  /** Ways that first repeat an earlier hop that left something behind, such as an item in a cart. */
  private withCauses(trail: Trail, hops: Hop[], byStep: boolean): (Action[] | undefined)[] {
    const last = hops.at(-1);
    const address = (byStep ? last?.from : last?.to)?.address;
    const entered = hops.findLastIndex((hop) => hop.from?.address !== address);
    const earlier = hops.slice(0, address === undefined || entered < 0 ? -1 : entered + 1);
    const unique = new Map(earlier.map((hop) => [JSON.stringify(actionsOf([hop])), hop]));
    const causes = [...unique.values()].filter(lastingness).reverse();
    causes.sort((a, b) => lastingness(b) - lastingness(a));
    const stay = hops.slice(earlier.length);
    const ends = stay.length > 1 ? [stay.slice(-1), stay.slice(-LAST_HOPS)] : [stay];
    const together = earlier.filter((hop) => causes.slice(0, CAUSES.together).includes(hop));
    return [...causes.slice(0, CAUSES.alone).map((cause) => [cause]), together].flatMap((first) =>
      ends.map((end) => this.joined(trail, [...first, ...end], end.length === 0 ? address : undefined)),
    );
  }

  /** These hops in order, each begun on its own page, and then the page at `end`. */
  private joined(trail: Trail, hops: readonly Hop[], end?: string): Action[] | undefined {
    const actions: Action[] = [];
    let here = trail.start;
    for (const hop of hops) {
      if (dependsOnHistory(hop) && !hop.to?.address) return undefined;
      if (dependsOnHistory(hop) || lastOutcome(hop)?.action.verb === "open") {
        actions.push(...(hop.to?.address ? opening(hop.to.address, here?.address) : actionsOf([hop])));
      } else if (hop.from?.address !== undefined) {
        actions.push(...opening(hop.from.address, here?.address), ...actionsOf([hop]));
      } else {
        const lead = actions.length === 0 ? hop.from && this.routesOf(trail).get(hop.from.screen) : [];
        if (!lead) return undefined;
        actions.push(...lead, ...actionsOf([hop]));
      }
      here = hop.to;
    }
    return end === undefined ? actions : [...actions, ...opening(end, here?.address)];
  }

  /** Walks that began on the same screen know each other's ways. */
  private routesOf(trail: Trail): Routes {
    const start = trail.start?.screen;
    const alike = this.trails.filter((other) => other.start?.screen === start);
    const hops = () => alike.flatMap((other) => hopsUpTo({ trail: other, taken: other.steps.length }));
    const routes = this.routes.get(trail) ?? (start === undefined ? new Map() : shortestRoutes(start, hops()));
    this.routes.set(trail, routes);
    return routes;
  }
}

const opening = (address: string, from: string | undefined): Action[] =>
  address === from ? [] : [{ verb: "open", url: address }];
