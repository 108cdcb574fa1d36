import { actionsOf, type Hop, isRestart, lastOutcome } from "./hops.js";
import type { Place } from "./trail.js";

type Routes = Map<string, Hop[]>;

/** Going back leads elsewhere when the way there was another. */
export const dependsOnHistory = (hop: Hop): boolean =>
  isRestart(hop) || ["back", "forward"].includes(lastOutcome(hop)?.action.verb ?? "");

const lengthOf = (hops: readonly Hop[] | undefined): number =>
  hops?.reduce((sum, hop) => sum + actionsOf([hop]).length, 0) ?? Number.POSITIVE_INFINITY;

/** The hops that walks have made, and the fewest steps from one screen to another over them. */
export class Graph {
  private readonly leaving = new Map<string, Hop[]>();
  /** An address can be opened from anywhere. */
  private readonly openings: Hop[] = [];
  private readonly routes = new Map<string, Routes>();

  constructor(hops: readonly Hop[]) {
    for (const hop of hops) {
      if (!hop.from || !hop.to || dependsOnHistory(hop)) continue;
      if (lastOutcome(hop)?.action.verb === "open") this.openings.push(hop);
      else this.leaving.set(hop.from.screen, [...(this.leaving.get(hop.from.screen) ?? []), hop]);
    }
  }

  route(from: Place | undefined, to: Place | undefined): Hop[] | undefined {
    if (!from || !to) return undefined;
    const routes = this.routes.get(from.screen) ?? this.routesFrom(from.screen);
    this.routes.set(from.screen, routes);
    return routes.get(to.screen);
  }

  private routesFrom(start: string): Routes {
    const routes: Routes = new Map([[start, []]]);
    const queue = [start];
    for (const screen of queue) {
      for (const hop of [...(this.leaving.get(screen) ?? []), ...(screen === start ? this.openings : [])]) {
        const route = [...(routes.get(screen) ?? []), hop];
        if (!hop.to || lengthOf(route) >= lengthOf(routes.get(hop.to.screen))) continue;
        routes.set(hop.to.screen, route);
        queue.push(hop.to.screen);
      }
    }
    return routes;
  }
}
