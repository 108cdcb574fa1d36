import { actionsOf, isRestart, lastOutcome, type Transition } from "./transitions.js";
import type { ScreenVisit } from "./walks.js";

type Routes = Map<string, Transition[]>;

/** Going back leads elsewhere when the path there was another. */
export const dependsOnHistory = (transition: Transition): boolean =>
  isRestart(transition) || ["back", "forward"].includes(lastOutcome(transition)?.action.verb ?? "");

const lengthOf = (transitions: readonly Transition[] | undefined): number =>
  transitions?.reduce((sum, transition) => sum + actionsOf([transition]).length, 0) ?? Number.POSITIVE_INFINITY;

/** The transitions that walks have made, and the fewest steps from one screen to another over them. */
export class Graph {
  private readonly leaving = new Map<string, Transition[]>();
  /** An address can be opened from anywhere. */
  private readonly openings: Transition[] = [];
  private readonly routes = new Map<string, Routes>();

  constructor(transitions: readonly Transition[]) {
    for (const transition of transitions) {
      if (!transition.from || !transition.to || dependsOnHistory(transition)) continue;
      if (lastOutcome(transition)?.action.verb === "open") this.openings.push(transition);
      else this.leaving.set(transition.from.screen, [...(this.leaving.get(transition.from.screen) ?? []), transition]);
    }
  }

  route(from: ScreenVisit | undefined, to: ScreenVisit | undefined): Transition[] | undefined {
    if (!from || !to) return undefined;
    const routes = this.routes.get(from.screen) ?? this.routesFrom(from.screen);
    this.routes.set(from.screen, routes);
    return routes.get(to.screen);
  }

  private routesFrom(start: string): Routes {
    const routes: Routes = new Map([[start, []]]);
    const queue = [start];
    for (const screen of queue) {
      for (const transition of [...(this.leaving.get(screen) ?? []), ...(screen === start ? this.openings : [])]) {
        const route = [...(routes.get(screen) ?? []), transition];
        if (!transition.to || lengthOf(route) >= lengthOf(routes.get(transition.to.screen))) continue;
        routes.set(transition.to.screen, route);
        queue.push(transition.to.screen);
      }
    }
    return routes;
  }
}
