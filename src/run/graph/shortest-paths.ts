interface ShortestPath<E> {
  cost: number;
  edges: E[];
}

/** The cheapest path from `start` to each screen that can be reached, the nearest first. Costs are whole numbers from 1. */
export function shortestPaths<E extends { to: string; cost: number }>(
  start: string,
  edgesFrom: (screen: string) => readonly E[],
): Map<string, ShortestPath<E>> {
  const paths = new Map<string, ShortestPath<E>>();
  // Costs are small, so a list of screens for each cost is all the queue that is needed.
  const queue: { screen: string; edges: E[] }[][] = [[{ screen: start, edges: [] }]];
  for (let cost = 0; cost < queue.length; cost++) {
    for (const { screen, edges } of queue[cost] ?? []) {
      if (paths.has(screen)) continue;
      paths.set(screen, { cost, edges });
      for (const edge of edgesFrom(screen).filter(({ to }) => !paths.has(to))) {
        queue[cost + edge.cost] ??= [];
        queue[cost + edge.cost]?.push({ screen: edge.to, edges: [...edges, edge] });
      }
    }
  }
  return paths;
}
