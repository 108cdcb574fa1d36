// Matches the arguments of a call to parameters by their labels, before a run and during it.

export interface ParameterSpec {
  label?: string;
  optional?: boolean;
  variadic?: boolean;
}

export interface Labelled {
  label?: string;
  trailing?: boolean;
}

/** The arguments of each parameter, or undefined if the call does not fit. */
export function matchArguments<A extends Labelled>(
  params: readonly ParameterSpec[],
  args: readonly A[],
): A[][] | undefined {
  let next = 0;
  const given: A[][] = [];
  for (const [at, param] of params.entries()) {
    const arg = args[next];
    const lastChance = !param.optional || at === params.length - 1;
    const mine = arg && (arg.trailing ? lastChance : arg.label === param.label) ? [arg] : [];
    next += mine.length;
    if (param.variadic && mine.length > 0) {
      for (let more = args[next]; more && !more.label && !more.trailing; more = args[++next]) mine.push(more);
    }
    if (mine.length === 0 && !param.optional && !param.variadic) return undefined;
    given.push(mine);
  }
  return next === args.length ? given : undefined;
}

/** As Swift spells it: `press(forDuration:)`. */
export const signatureText = (name: string, args: readonly Labelled[]): string =>
  `${name}(${args.map((arg) => `${arg.label ?? "_"}:`).join("")})`;
