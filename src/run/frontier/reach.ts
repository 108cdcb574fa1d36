// How much of the app a walk has covered: its routes and its forms.
import { groupBy } from "../../core/group-by.js";
import type { AppReach } from "../../core/planner.js";
import { isFile } from "../../snapshot/page/addresses.js";
import type { Frontier } from "./frontier.js";

export function reachOf({ moves, visitedRoutes, declared }: Frontier): Required<AppReach> {
  const visited = new Set([...visitedRoutes].map((route) => declared.covering(route)));
  const linked = [...moves.values()].flatMap(({ address, route, skip }) =>
    address && route && !skip && !isFile(address) ? declared.covering(route) : [],
  );
  const all = [...moves.values()].filter((move) => move.type === "form" && !move.searches && !move.unsent);
  // The same form on the pages of several records is one form.
  const forms = groupBy(all, ({ similar }) => similar[0]?.key ?? "").flatMap(
    (alike) => alike.find(({ completed }) => completed) ?? alike[0] ?? [],
  );
  return {
    routes: [...new Set([...visited, ...linked, ...declared.list])].map((route) => ({
      route,
      visited: visited.has(route),
    })),
    forms: forms.map(({ label, screen, completed }) => ({ form: label, screen, completed: completed === true })),
  };
}
