/** The items of each key, in the order of their first items. Node 20 has no `Map.groupBy`. */
export function groupsByKey<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const groupBy = <T>(items: readonly T[], keyOf: (item: T) => string): T[][] => [
  ...groupsByKey(items, keyOf).values(),
];

/** The first item of each key. By default, items are the same if their JSON is. */
export const uniqueBy = <T>(items: readonly T[], keyOf: (item: T) => string = JSON.stringify): T[] =>
  groupBy(items, keyOf).flatMap((same) => same.slice(0, 1));
