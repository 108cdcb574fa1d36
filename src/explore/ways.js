import { dependsOnHistory, Graph } from "./graph.js";
import { actionsOf, hopsUpTo, isRestart, lastingness, lastOutcome } from "./hops.js";
/** How many of the last hops are tried alone, and how many earlier ones as what made them possible. */
const LAST_HOPS = 3;
const CAUSES = { alone: 3, together: 6 };
const distinct = (ways) => [
    ...new Map(ways.flatMap((way) => (way ? [[JSON.stringify(way), way]] : []))).values(),
];
/** Finds short ways to the moments of a run. */
export class WayFinder {
    trails;
    graphs = new Map();
    constructor(trails) {
        this.trails = trails;
    }
    /** With `byStep` every way ends with the moment's last step; otherwise it ends on its screen. */
    to(moment, byStep = false) {
        const { trail } = moment;
        const all = hopsUpTo(moment, byStep);
        const hops = all.slice(all.findLastIndex(isRestart) + 1);
        const history = actionsOf(hops);
        const last = hops.at(-1);
        if (!last)
            return { guesses: [], known: history, history };
        const graph = this.graphOf(trail);
        const toLast = graph.route(trail.start, last.from);
        const route = byStep || !last.to ? toLast && [...toLast, last] : graph.route(trail.start, last.to);
        const known = route && actionsOf(route);
        const address = byStep ? undefined : last.to?.address;
        const short = distinct([
            known,
            address === undefined ? undefined : opening(address, trail.start?.address),
            ...Array.from({ length: LAST_HOPS }, (_, more) => this.joined(trail, hops.slice(-1 - more))),
            // A form that was filled in had often been sent empty just before.
            route && last.steps.length > 1 ? actionsOf(route.toSpliced(-2, 1)) : undefined,
        ]).sort((a, b) => a.length - b.length);
        const guesses = distinct([...short, ...this.withCauses(trail, hops, byStep)]);
        return { guesses: guesses.filter((way) => way.length < history.length), known: known ?? history, history };
    }
    /** Ways that first repeat an earlier hop that left something behind, such as an item in a cart. */
    withCauses(trail, hops, byStep) {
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
        return [...causes.slice(0, CAUSES.alone).map((cause) => [cause]), together].flatMap((first) => ends.map((end) => this.joined(trail, [...first, ...end], end.length === 0 ? address : undefined)));
    }
    /** These hops in order, each begun on its own page, and then the page at `end`. */
    joined(trail, hops, end) {
        const actions = [];
        let here = trail.start;
        for (const hop of hops) {
            if (dependsOnHistory(hop) && !hop.to?.address)
                return undefined;
            if (dependsOnHistory(hop) || lastOutcome(hop)?.action.verb === "open") {
                actions.push(...(hop.to?.address ? opening(hop.to.address, here?.address) : actionsOf([hop])));
            }
            else if (hop.from?.address !== undefined) {
                actions.push(...opening(hop.from.address, here?.address), ...actionsOf([hop]));
            }
            else {
                const lead = this.graphOf(trail).route(here, hop.from);
                if (!lead)
                    return undefined;
                actions.push(...actionsOf([...lead, hop]));
            }
            here = hop.to;
        }
        return end === undefined ? actions : [...actions, ...opening(end, here?.address)];
    }
    /** Walks that began on the same screen know each other's ways. */
    graphOf({ start }) {
        const alike = this.trails.filter((trail) => trail.start?.screen === start?.screen);
        const hops = () => alike.flatMap((trail) => hopsUpTo({ trail, taken: trail.steps.length }));
        const graph = this.graphs.get(start?.screen) ?? new Graph(hops());
        this.graphs.set(start?.screen, graph);
        return graph;
    }
}
const opening = (address, from) => address === from ? [] : [{ verb: "open", url: address }];
