import type { Usage } from "../core/planner.js";

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, calls: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    calls: a.calls + b.calls,
  };
}

type TokenCount = number | null | undefined;
const sum = (counts: TokenCount[]): number => counts.reduce<number>((total, count) => total + (count ?? 0), 0);

/** One call's usage, from the counts that its provider gives apart or leaves out. */
export const usageOf = (input: TokenCount[], output: TokenCount[]): Usage => ({
  inputTokens: sum(input),
  outputTokens: sum(output),
  calls: 1,
});
