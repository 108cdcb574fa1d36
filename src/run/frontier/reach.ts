// How much of the app a walk has covered: its routes and its forms.
import type { AppReach } from "../../core/planner.js";
import { isFile, routeOf } from "../../snapshot/page/addresses.js";
import type { Frontier } from "./frontier.js";

export function reachOf({ moves, visitedRoutes }: Frontier): Required<AppReach> {
  const known = [...moves.values()].flatMap(({ address, skip }) =>
    address && !skip && !isFile(address) ? routeOf(address) : [],
  );
  const forms = [...moves.values()].filter((move) => move.type === "form" && !move.searches);
  return {
    routes: [...new Set([...visitedRoutes, ...known])].map((route) => ({ route, visited: visitedRoutes.has(route) })),
    forms: forms.map(({ label, screen, completed }) => ({ form: label, screen, completed: completed === true })),
  };
}
