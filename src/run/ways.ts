import type { Action } from "../core/action.js";
import { namesIn, variablesIn } from "../core/template.js";
import { dependsOnHistory, Graph } from "./graph.js";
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

/** A token may be gone or unknown when a way is taken again, unless the walk could not begin without it. */
function needsToken(way: readonly Action[], { target, setup }: Trail): boolean {
  const given = variablesIn([target, setup]);
  return way.some((step) => step.verb === "open" && namesIn(step.url).some((name) => !given.includes(name)));
}

/** A way that presses a link begins by opening the link's page, where the walk may stand already. */
const fromStart = (way: Action[], { start }: Trail): Action[] =>
  way[0]?.verb === "open" && way[0].url === start?.address && way.length > 1 ? way.slice(1) : way;

const pressesLink = (hop: Hop): boolean => hop.steps[0]?.via !== undefined;

const distinct = (ways: (Action[] | undefined)[]): Action[][] => [
  ...new Map(ways.flatMap((way) => (way ? [[JSON.stringify(way), way] as const] : []))).values(),
];

/** Finds short ways to the moments of a run. */
export class WayFinder {
  private readonly graphs = new Map<string | undefined, Graph>();

  constructor(private readonly trails: readonly Trail[]) {}

  /** With `byStep` every way ends with the moment's last step; otherwise it ends on its screen. */
  to(moment: Moment, byStep = false): Ways {
    const { trail } = moment;
    const all = hopsUpTo(moment, byStep);
    const hops = all.slice(all.findLastIndex(isRestart) + 1);
    const history = actionsOf(hops);
    const last = hops.at(-1);
    if (!last) return { guesses: [], known: history, history };

    const graph = this.graphOf(trail);
    const toLast = graph.route(trail.start, last.from);
    const route = byStep || !last.to ? toLast && [...toLast, last] : graph.route(trail.start, last.to);
    const known = route && (route.some(pressesLink) ? fromStart(actionsOf(route), trail) : actionsOf(route));
    const address = byStep ? undefined : last.to?.address;
    const short = distinct([
      known,
      address === undefined ? undefined : opening(address, trail.start?.address),
      ...Array.from({ length: LAST_HOPS }, (_, more) => this.joined(trail, hops.slice(-1 - more))),
      // A form that was filled in had often been sent empty just before.
      route && last.steps.length > 1 ? actionsOf(route.toSpliced(-2, 1)) : undefined,
    ]).sort((a, b) => a.length - b.length);
    const guesses = distinct([...short, ...this.withCauses(trail, hops, byStep)])
      .filter((way) => way.length < history.length && !needsToken(way, trail))
      .map((way) => (hops.some(pressesLink) ? fromStart(way, trail) : way));
    return { guesses, known: known ?? history, history };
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
      if (pressesLink(hop)) actions.push(...actionsOf([hop]));
      else if (dependsOnHistory(hop) || lastOutcome(hop)?.action.verb === "open") {
        actions.push(...(hop.to?.address ? opening(hop.to.address, here?.address) : actionsOf([hop])));
      } else if (hop.from?.address !== undefined) {
        actions.push(...opening(hop.from.address, here?.address), ...actionsOf([hop]));
      } else {
        const lead = this.graphOf(trail).route(here, hop.from);
        if (!lead) return undefined;
        actions.push(...actionsOf([...lead, hop]));
      }
      here = hop.to;
    }
    return end === undefined ? actions : [...actions, ...opening(end, here?.address)];
  }

  /** Walks that began on the same screen know each other's ways. */
  private graphOf({ start }: Trail): Graph {
    const alike = this.trails.filter((trail) => trail.start?.screen === start?.screen);
    const hops = () => alike.flatMap((trail) => hopsUpTo({ trail, taken: trail.steps.length }));
    const graph = this.graphs.get(start?.screen) ?? new Graph(hops());
    this.graphs.set(start?.screen, graph);
    return graph;
  }
}

const opening = (address: string, from: string | undefined): Action[] =>
  address === from ? [] : [{ verb: "open", url: address }];
