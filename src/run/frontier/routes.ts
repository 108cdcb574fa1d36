import type { Atlas, Exit, Screen } from "./frontier.js";
import type { Move } from "./move.js";

export interface Route {
  /** Steps before the move can be made. */
  cost: number;
  /** What to do now. Absent where the move is on the present screen. */
  first?: Exit;
}

function exitsOf(atlas: Atlas, screen: Screen, moves: Iterable<Move>): Exit[] {
  const exits: Exit[] = [];
  for (const { key, address, leadsTo, steps, skip } of moves) {
    // What a control did on one screen it will likely do on another, until it is seen not to.
    const to = screen.edges.get(key) ?? (address === undefined ? leadsTo : atlas.addresses.get(address));
    if (to !== undefined && !skip) exits.push({ key, to, cost: steps });
  }
  return [...exits, ...screen.exits.map((exit) => ({ ...exit, to: screen.edges.get(exit.key) ?? exit.to }))];
}

/**
 * The shortest known way from the present screen to each move. `offered` are the moves that can be made now, and
 * `jumps` the exits that only hold now, or that hold everywhere.
 */
export function routesFrom(atlas: Atlas, here: Screen, offered: ReadonlySet<Move>, jumps: Exit[]): Map<Move, Route> {
  const routes = new Map<Move, Route>([...offered].map((move) => [move, { cost: 0 }]));
  const settled = new Set([here.id]);
  const possible = ({ key, action }: Exit) => action !== undefined || offered.has(atlas.moves.get(key) as Move);
  // Costs are whole and small, so a list of screens for each cost is all the queue that is needed.
  const queue: { to: string; first: Exit }[][] = [];
  const push = (cost: number, to: string, first: Exit): void => {
    if (settled.has(to)) return;
    queue[cost] ??= [];
    queue[cost].push({ to, first });
  };
  for (const exit of [...exitsOf(atlas, here, offered).filter(possible), ...jumps]) push(exit.cost, exit.to, exit);
  for (let cost = 1; cost < queue.length; cost++) {
    for (const { to, first } of queue[cost] ?? []) {
      const screen = atlas.screens.get(to);
      if (!screen || settled.has(to)) continue;
      settled.add(to);
      for (const move of screen.added) if (!routes.has(move)) routes.set(move, { cost, first });
      for (const exit of exitsOf(atlas, screen, screen.moves)) push(cost + exit.cost, exit.to, first);
    }
  }
  return routes;
}
