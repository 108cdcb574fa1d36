/** The name of the first condition that holds. */
export const firstThatHolds = (conditions: Record<string, unknown>): string | undefined =>
  Object.keys(conditions).find((name) => conditions[name]);
