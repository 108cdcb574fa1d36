import { isRestart, lastOutcome } from "./hops.js";
/** Going back leads elsewhere when the way there was another. */
export const dependsOnHistory = (hop) => isRestart(hop) || ["back", "forward"].includes(lastOutcome(hop)?.action.verb ?? "");
const lengthOf = (hops) => hops?.reduce((sum, hop) => sum + hop.steps.length, 0) ?? Number.POSITIVE_INFINITY;
/** The hops that walks have made, and the fewest steps from one screen to another over them. */
export class Graph {
    leaving = new Map();
    /** An address can be opened from anywhere. */
    openings = [];
    routes = new Map();
    constructor(hops) {
        for (const hop of hops) {
            if (!hop.from || !hop.to || dependsOnHistory(hop))
                continue;
            if (lastOutcome(hop)?.action.verb === "open")
                this.openings.push(hop);
            else
                this.leaving.set(hop.from.screen, [...(this.leaving.get(hop.from.screen) ?? []), hop]);
        }
    }
    route(from, to) {
        if (!from || !to)
            return undefined;
        const routes = this.routes.get(from.screen) ?? this.routesFrom(from.screen);
        this.routes.set(from.screen, routes);
        return routes.get(to.screen);
    }
    routesFrom(start) {
        const routes = new Map([[start, []]]);
        const queue = [start];
        for (const screen of queue) {
            for (const hop of [...(this.leaving.get(screen) ?? []), ...(screen === start ? this.openings : [])]) {
                const route = [...(routes.get(screen) ?? []), hop];
                if (!hop.to || lengthOf(route) >= lengthOf(routes.get(hop.to.screen)))
                    continue;
                routes.set(hop.to.screen, route);
                queue.push(hop.to.screen);
            }
        }
        return routes;
    }
}
