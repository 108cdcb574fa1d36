// Matches the arguments of a call to parameters by their labels, before a run and during it.

export interface Slot {
  label?: string;
  optional?: boolean;
  variadic?: boolean;
}

export interface Labelled {
  label?: string;
  trailing?: boolean;
}

/** The arguments of each parameter, or undefined if the call does not fit. */
export function fit<A extends Labelled>(slots: readonly Slot[], args: readonly A[]): A[][] | undefined {
  let next = 0;
  const given: A[][] = [];
  for (const [at, slot] of slots.entries()) {
    const arg = args[next];
    const lastChance = !slot.optional || at === slots.length - 1;
    const mine = arg && (arg.trailing ? lastChance : arg.label === slot.label) ? [arg] : [];
    next += mine.length;
    for (
      let more = args[next];
      slot.variadic && mine[0] && more && !more.label && !more.trailing;
      more = args[++next]
    ) {
      mine.push(more);
    }
    if (mine.length === 0 && !slot.optional && !slot.variadic) return undefined;
    given.push(mine);
  }
  return next === args.length ? given : undefined;
}

/** As Swift spells it: `press(forDuration:)`. */
export const spelled = (name: string, args: readonly Labelled[]): string =>
  `${name}(${args.map((arg) => `${arg.label ?? "_"}:`).join("")})`;
